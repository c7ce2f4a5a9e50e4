import { button, defineLesson, formatCount, formatNumber, html, type Layer, nothing, panel, same } from "#kit";
import type { SingleLayerInspection } from "../../api/models/linear.ts";
import { equation, operand, products, sums, tuple } from "../../views/sums.ts";
import { boardPanel } from "./board.ts";
import { proofPanel } from "./proof.ts";
import { type PerceptronStage, PRESETS, proofOf, settings, startsFromZero } from "./settings.ts";

const LINES = [5, 7] as const;

/** Without the rounding errors that sums of tenths pick up. */
const tidy = (value: number) => Number(value.toFixed(9));
const numbersOf = ([{ w, b }]: Layer[]) => [...w[0], b[0]].map(tidy);

function working(stage: PerceptronStage) {
  const { t, shown } = stage;
  const step = stage.probe<SingleLayerInspection>("inspect")?.step;
  const rule = shown.rule === "plain" ? "Δ(w, b) = η e (x, 1)" : "Δ(w, b) = η e (x, 1) / ‖(x, 1)‖";
  if (!step)
    return sums(
      LINES,
      html`<p>${t("step.none")}</p>`,
      ["net = w·x + b", "e = t − y", rule].map((line) => equation(line)),
    );
  const { row, inputs, nets, outputs, targets, errors, rate, length } = step;
  const before = numbersOf(step.before);
  const change = `${rate}×${operand(errors[0])}×${tuple([...inputs, 1])}${shown.rule === "plain" ? "" : ` / ${formatNumber(length)}`}`;
  return sums(
    LINES,
    html`<p class=${errors[0] ? "bad" : "good"}>
      <b>${t(errors[0] ? "step.wrong" : "step.right", { number: row + 1 })}</b>
    </p>`,
    equation("net = w·x + b", `${products(before.slice(0, 2), inputs)} + ${operand(before[2])}`, formatNumber(nets[0])),
    equation("e = t − y", `${targets[0]} − ${outputs[0]}`, formatNumber(errors[0])),
    equation(rule, change),
    equation(
      "(w, b)",
      errors[0] ? `${tuple(before)} + ${tuple(numbersOf(step.change))}` : "",
      tuple(numbersOf(step.after)),
    ),
  );
}

function presets(stage: PerceptronStage) {
  const { t } = stage;
  if (stage.hides("presets", t("presets"))) return nothing;
  const choice = ([name, points]: [string, number[][]]) =>
    button({
      label: t(`preset.${name}`),
      pressed: same(points, stage.settings.points) && startsFromZero(stage),
      onClick: () => stage.set({ points, startingWeights: [0, 0, 0] }),
    });
  return html`<div class="segments" role="group" aria-label=${t("presets")}>
    ${Object.entries(PRESETS).map(choice)}
  </div>`;
}

export default defineLesson({
  settings,
  pace: 10,
  controls: ["rule", "learningRate", "showBest"],
  more: ["outputAtZero", "epochs"],

  plan: ({ points, startingWeights: [first, second, bias], rule, learningRate, outputAtZero, epochs }) => ({
    main: {
      // The rule and the rate belong to the start: the proof does not allow them to change on the way.
      network: {
        model: "perceptron",
        seed: 1,
        weights: [{ w: [[first, second]], b: [bias] }],
        rule,
        learningRate,
        outputAtZero,
      },
      data: [{ make: "rows", inputs: points.map(([x, y]) => [x, y]), targets: points.map((point) => [point[2]]) }],
      train: { epochs },
    },
  }),

  figure: (stage) =>
    html`<div class="columns">
      ${boardPanel(stage)}
      <div class="stack">
        ${presets(stage)} ${panel(stage, { name: "working", title: stage.t("step.title") }, working(stage))}
        ${proofPanel(stage)}
      </div>
    </div>`,

  verdict(stage) {
    const { t } = stage;
    const [proof, { stopped, epoch }] = [proofOf(stage), stage.status()!];
    if (!proof) return undefined;
    if (!proof.separable)
      return proof.cycle
        ? t("verdict.cycle", { first: proof.cycle[0], second: proof.cycle[1] })
        : t("verdict.inseparable");
    const facts = {
      epoch,
      mistakes: formatCount(proof.mistakes.at(-1)!),
      bound: formatCount(Math.floor(proof.bound + 1e-6)),
    };
    if (stopped === "goal") return t(startsFromZero(stage) ? "verdict.within" : "verdict.separated", facts);
    return stopped ? t("verdict.unfinished", facts) : undefined;
  },

  tries: {
    outlier: { settings: { points: PRESETS.outlier }, pace: 100 },
    normalised: { settings: { points: PRESETS.outlier, rule: "normalised" } },
    xor: { settings: { points: PRESETS.xor, epochs: 10 } },
  },
});
