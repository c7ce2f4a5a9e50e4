// The convergence proof as a chart; or, where no line exists, the weights going round.
import { chart, formatCount, formatNumber, html, panel, range } from "#kit";
import type { PerceptronProof, WeightTrail } from "../../api/models/linear.ts";
import { type PerceptronStage, proofOf, startsFromZero } from "./settings.ts";

const HEIGHT = 150;
const RECENT_MISTAKES = 24;

function cosineChart(stage: PerceptronStage, proof: PerceptronProof & { separable: true }) {
  const { t, palette } = stage;
  const { mistakes, cosines, bound, radius, margin } = proof;
  const applies = startsFromZero(stage);
  // The floor √k·γ/R, sampled evenly along the logarithmic axis.
  const counts = range(41).map((part) => bound ** (part / 40));
  const floor = {
    x: counts,
    y: counts.map((count) => Math.sqrt(count / bound)),
    colour: palette.negative,
    dash: [5, 5],
  };
  const facts = {
    radius: formatNumber(radius),
    margin: formatNumber(margin),
    bound: formatCount(Math.floor(bound + 1e-6)),
  };
  return html`${chart({
      label: t("proof.label", { cosine: formatNumber(cosines.at(-1)) }),
      height: HEIGHT,
      series: [
        {
          // The stub at the end lets a first mistake show.
          x: mistakes.length > 1 ? [...mistakes.slice(1), mistakes.at(-1)! * 1.05] : [],
          y: cosines.length > 1 ? [...cosines.slice(1), cosines.at(-1)!] : [],
          colour: palette.positive,
          width: 3,
          name: t("proof.cosine", { cosine: formatNumber(cosines.at(-1)) }),
        },
        ...(applies ? [{ ...floor, name: t("proof.floor") }] : []),
      ],
      rules: applies ? [{ axis: "x", at: bound, label: `(R/γ)² = ${facts.bound}`, colour: palette.muted }] : [],
      x: { log: true, title: t("proof.mistakes"), min: 1, include: [10, bound * 1.2] },
      y: { include: [0, 1.08] },
    })}
    <p class="note">${applies ? t("proof.facts", facts) : t("proof.not-from-zero")}</p>`;
}

function weightsChart(stage: PerceptronStage, trail?: WeightTrail) {
  const { t, palette } = stage;
  const [x, rows] = [trail?.updates.slice(-RECENT_MISTAKES) ?? [], trail?.weights.slice(-RECENT_MISTAKES) ?? []];
  const series = ["w₁", "w₂", "b"].map((name, place) => ({
    x,
    y: rows.map((row) => row[place]),
    name,
    colour: [palette.positive, palette.negative, palette.ink][place],
    dash: [undefined, [6, 4], [2, 4]][place],
  }));
  return html`${chart({ label: t("cycle.title"), height: HEIGHT, series, x: { title: t("proof.mistakes") }, y: { include: [-1, 1] } })}
    <p class="note">${t("cycle.note")}</p>`;
}

export function proofPanel(stage: PerceptronStage) {
  const [proof, trail] = [proofOf(stage), stage.probe<WeightTrail>("trail")];
  return panel(
    stage,
    { name: "proof", title: stage.t(proof?.separable === false ? "cycle.title" : "proof.title") },
    proof && (proof.separable ? cosineChart(stage, proof) : weightsChart(stage, trail)),
  );
}
