// The two phases of learning, and the distribution that they shape.
import {
  canvas,
  clamp,
  errorChart,
  formatFixed,
  formatPercent,
  html,
  type Layer,
  legend,
  nothing,
  type Painter,
  panel,
  plane,
  range,
  subscript,
} from "#kit";
import type { BoltzmannDistribution, BoltzmannInspection } from "../../api/models/memory.ts";
import { box } from "../../views/marks.ts";
import { drawGraph } from "./graph.ts";
import { bitsOf, type BoltzmannStage, ENCODER, MAX_COUNT, VISIBLE } from "./settings.ts";

const RUN = { run: "learn" };
const onArc = (count: number, place: (share: number) => number[]) =>
  range(count).map((unit) => place(count > 1 ? (2 * unit) / (count - 1) - 1 : 0));

/** Each group is bowed, so that the links within it do not hide each other. */
function layout({ task, hidden }: BoltzmannStage["shown"]) {
  const encodes = task === "encoder";
  const side = (sign: number) => onArc(4, (at) => [0.5 + sign * (0.41 - 0.16 * at * at), 0.5 - 0.39 * at]);
  const visible = encodes
    ? [...side(-1), ...side(1)]
    : onArc(VISIBLE, (at) => [0.5 + 0.36 * at, hidden ? 0.12 + 0.16 * at * at : 0.2 + 0.56 * at * at]);
  const inner = encodes
    ? onArc(2, (at) => [0.5, 0.5 - 0.16 * at])
    : onArc(hidden, (at) => [0.5 + 0.09 * hidden * at, 0.88 - 0.16 * at * at]);
  const names = [
    ...visible.map((_, unit) => subscript("v", unit + 1)),
    ...inner.map((_, unit) => subscript("h", unit + 1)),
  ];
  return { places: [...visible, ...inner], names, visible: visible.length };
}

/** The arithmetic for one link: the one whose units the data has on together most often. */
function weightChange(stage: BoltzmannStage, names: string[], phases?: BoltzmannInspection, weights?: number[][]) {
  const links = weights?.flatMap((row, unit) => range(unit).flatMap((other) => (row[other] ? [[unit, other]] : [])));
  if (!phases || !links?.length) {
    const both = html`⟨<i>s<sub>i</sub>s<sub>j</sub></i
      >⟩`;
    return html`Δ<i>w<sub>ij</sub></i> = <i>η</i> (${both}<sup>+</sup> − ${both}<sup>−</sup>)<br />
      <span class="note">${stage.t("step.hint")}</span>`;
  }
  const often = ([unit, other]: number[]) => phases.clamped.together[unit][other];
  const [unit, other] = links.reduce((best, link) => (often(link) > often(best) + 0.01 ? link : best));
  const [clamped, free] = [phases.clamped, phases.free].map(({ together }) => together[unit][other]);
  const gap = phases.rough && Math.abs(clamped - free) > 1e-12 ? Math.sign(clamped - free) : clamped - free;
  const [pair, plus, minus] = [names[other] + names[unit], formatFixed(clamped, 3), formatFixed(free, 3)];
  return html`⟨${pair}⟩<sup>+</sup> = ${plus},&emsp;⟨${pair}⟩<sup>−</sup> = ${minus}<br />
    Δ<i>w</i> = ${formatFixed(phases.rate)} × ${phases.rough ? "sign" : nothing}(${plus} − ${minus}) =
    <b>${formatFixed(phases.rate * gap, 3)}</b>`;
}

function phasesPanel(stage: BoltzmannStage) {
  const { t } = stage;
  const now = stage.probe<BoltzmannInspection | null>("inspect", undefined, RUN);
  const { places, names, visible } = layout(stage.shown);
  const found = stage.probe<Layer[]>("weights", undefined, RUN)?.[0].w;
  const weights = found?.length === places.length ? found : undefined;
  const phases = now?.free.state.length === places.length ? now : undefined;
  const largest = Math.max(2, ...(weights?.flat().map(Math.abs) ?? []));
  const picture = (name: "clamped" | "free" | "weights") => {
    const phase = name === "weights" ? undefined : phases?.[name];
    const strength = (unit: number, earlier: number) => {
      if (!weights?.[unit][earlier]) return undefined;
      return name === "weights" ? weights[unit][earlier] / largest : (phase?.together[unit][earlier] ?? 0);
    };
    const draw = (painter: Painter) =>
      drawGraph(painter, {
        places,
        names,
        strength,
        state: phase?.state,
        radius: clamp(painter.width / 17, 9, 15),
        clamped: name === "clamped" ? visible : 0,
      });
    return html`<div>
      ${canvas({ label: t(`phases.${name}`), aspect: 1.05, x: [0, 1], y: [0, 1], draw })}
      <p class="note">${t(`phases.${name}`)}</p>
    </div>`;
  };

  return panel(
    stage,
    { name: "phases", title: t("phases.title") },
    html`<div class="boltzmann-phases">
      ${picture("clamped")} ${picture("free")} ${picture("weights")}
      <div class="formula">
        ${weightChange(stage, names, phases, weights)}
        <p class="note">${t("phases.key")}</p>
      </div>
    </div>`,
  );
}

function distributionPanel(stage: BoltzmannStage) {
  const { t, palette } = stage;
  const { counts } = stage.settings;
  const learned = stage.probe<BoltzmannDistribution>("distribution", undefined, RUN)?.visible;
  const total = counts.reduce((sum, count) => sum + count);
  const nameOf = (number: number) => bitsOf(number, VISIBLE).reverse().join("");
  const draw = (painter: Painter) =>
    counts.forEach((count, number) => {
      const share = learned?.length === counts.length ? learned[number] : 0;
      const [left, right, height] = [number - 0.3, number + 0.3, share * total];
      painter.line(box(left, right, 0, MAX_COUNT), { fill: palette.well, width: 0 });
      painter.line(box(left, right, 0, Math.min(height, MAX_COUNT + 0.5)), { fill: palette.positive, width: 0 });
      painter.line(box(left - 0.1, right + 0.1, count, count), { width: 2.5 });
      painter.text([number, 0], nameOf(number), { offset: [0, 22], bold: true });
      painter.text([number, 0], formatPercent(share, 0), { offset: [0, 38], size: 12, colour: palette.accent });
    });
  const handle = (count: number, number: number) => ({
    at: [number, count],
    label: t("distribution.handle", { pattern: nameOf(number) }),
    grip: true,
    onMove([x, y]: readonly number[]) {
      // An arrow key moves a handle by far less than one row.
      const rows =
        Math.abs(x - number) < 1e-9 && Math.abs(y - count) < 0.5 ? count + Math.sign(y - count) : Math.round(y);
      const next = counts.map((old, own) => (own === number ? clamp(rows, 0, MAX_COUNT) : old));
      if (next[number] !== count && next.some(Boolean)) void stage.set({ counts: next });
    },
  });
  return panel(
    stage,
    { name: "distribution", title: t("distribution.title") },
    plane({
      label: t("distribution.label"),
      x: [-0.6, 7.6],
      y: [-2.6, MAX_COUNT + 0.9],
      aspect: stage.width < 900 ? 1.5 : 2.2,
      axes: false,
      draw,
      handles: counts.map(handle),
    }),
    legend([
      { label: t("distribution.target"), line: true, colour: palette.ink },
      { label: t("distribution.learned"), class: 0, colour: palette.positive },
    ]),
  );
}

function codesPanel(stage: BoltzmannStage) {
  const { t } = stage;
  const lamps = (chances: readonly number[]) =>
    html`<span class="boltzmann-lamps" role="img" aria-label=${chances.map((chance) => formatFixed(chance)).join(", ")}>
      ${chances.map((chance) => html`<span><span .style=${`height:${100 * chance}%`}></span></span>`)}
    </span>`;
  const row = (pattern: number[], index: number) => {
    const clamp = pattern.slice(0, 4);
    const on = stage.probe<BoltzmannDistribution>("distribution", { clamp }, RUN)?.on ?? [];
    return html`<tr>
      <td>${lamps(clamp)}</td>
      <td>${lamps(on.slice(8))}</td>
      <td>${lamps(on.slice(4, 8))}</td>
      <td class=${on[4 + index] > 0.8 ? "good" : ""}>${formatPercent(on[4 + index], 0)}</td>
    </tr>`;
  };
  return panel(
    stage,
    { name: "distribution", title: t("codes.title") },
    html`<table class="data">
        <tr>
          ${["given", "code", "answer", "right"].map((name) => html`<th>${t(`codes.${name}`)}</th>`)}
        </tr>
        ${ENCODER.map(row)}
      </table>
      <p class="note">${t("codes.key")}</p>`,
  );
}

export const learningFigure = (stage: BoltzmannStage) =>
  html`${phasesPanel(stage)}
    <div class="columns">
      ${stage.shown.task === "encoder" ? codesPanel(stage) : distributionPanel(stage)}
      ${errorChart(stage, { ...RUN, title: stage.t("divergence.title"), names: ["KL"], height: 190 })}
    </div>`;
