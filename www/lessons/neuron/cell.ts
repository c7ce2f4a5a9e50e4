// The neuron itself. Its inputs, weights and threshold are beads, and each has an unseen slider over it.
import { canvas, formatFixed, formatNumber, html, live, type Painter, panel, type Range, subscript } from "#kit";
import type { NeuronInspection } from "../../api/models/linear.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { disc, wire } from "../../views/unit-parts.ts";
import { INPUT_REACH, type NeuronStage, THRESHOLD_REACH, WEIGHT_REACH } from "./settings.ts";

/** Shares of the figure's width. */
const INPUT_TRACK: Range = [0, 0.29];
const WEIGHT_TRACK: Range = [0.29, 0.62];
const THRESHOLD_TRACK: Range = [0.62, 1];
const SOMA = 0.76;
/** Half a slider's thumb, which is how far short of its ends the bead stops. */
const INSET = 22;

interface Bead {
  name: string;
  label: string;
  value: number;
  reach: number;
  track: Range;
  y: number;
  onChange(value: number): unknown;
}

function beadsOf(stage: NeuronStage, rowAt: (row: number) => number, bottom: number) {
  const { inputs, weights, productWeight, threshold, netInput, kind } = stage.settings;
  const bead = (role: string, name: string, value: number, y: number, onChange: Bead["onChange"]) => ({
    name,
    label: `${stage.t(role)} ${name}`,
    value,
    y,
    onChange,
  });
  const column = (field: "inputs" | "weights", values: number[], letter: string) =>
    values.map((value, row) =>
      bead(`cell.${field}`, subscript(letter, row + 1), value, rowAt(row), (next) =>
        setAndFinish(stage, { [field]: stage.settings[field].map((old, place) => (place === row ? next : old)) }),
      ),
    );
  const single = (field: string) => (next: number) => setAndFinish(stage, { [field]: next });
  const product =
    netInput === "sum" ? [] : [bead("cell.weights", "w₁₂", productWeight, rowAt(3), single("productWeight"))];
  const level = kind === "dynamic" ? [] : [bead("setting.threshold", "θ", threshold, bottom, single("threshold"))];
  return [
    column("inputs", inputs, "x").map((one) => ({ ...one, reach: INPUT_REACH, track: INPUT_TRACK })),
    [...column("weights", weights, "w"), ...product].map((one) => ({
      ...one,
      reach: WEIGHT_REACH,
      track: WEIGHT_TRACK,
    })),
    level.map((one) => ({ ...one, reach: THRESHOLD_REACH, track: THRESHOLD_TRACK })),
  ] satisfies Bead[][];
}

function placeOf({ track, reach, value }: Bead, width: number, at = value): number {
  const [from, to] = [track[0] * width + INSET, track[1] * width - INSET];
  return from + ((to - from) * (at + reach)) / (2 * reach);
}

function drawTrack(painter: Painter, bead: Bead): void {
  const { well, line, muted } = painter.palette;
  const at = (value: number, down = 0) => [placeOf(bead, painter.width, value), bead.y + down];
  const groove = [at(-bead.reach), at(bead.reach)];
  painter.line(groove, { colour: line, width: 30 });
  painter.line(groove, { colour: well, width: 28 });
  painter.line([at(0, -13), at(0, 13)], { colour: muted, width: 1, opacity: 0.6 });
}

function drawBead(painter: Painter, bead: Bead, tinted: boolean): void {
  const at = [placeOf(bead, painter.width), bead.y];
  // The shadow says that it can be held, as a plane's grip does.
  painter.circle([at[0], at[1] + 2], 20.5, { fill: "#000", width: 0, opacity: 0.16 });
  disc(painter, at, 18, formatFixed(bead.value, 1), tinted ? bead.value : 0);
  painter.text(at, bead.name, { offset: [0, bead.name === "θ" ? 31 : -29], size: 15 });
}

const sliderOver = (bead: Bead) =>
  html`<input
    type="range"
    aria-label=${bead.label}
    min=${-bead.reach}
    max=${bead.reach}
    step="0.1"
    .value=${live(String(bead.value))}
    .style=${`left:${bead.track[0] * 100}%;width:${(bead.track[1] - bead.track[0]) * 100}%;top:${bead.y - INSET}px`}
    @input=${(event: Event) => bead.onChange((event.target as HTMLInputElement).valueAsNumber)}
  />`;

export function cellPanel(stage: NeuronStage, state?: NeuronInspection) {
  const { t, palette, settings } = stage;
  const height = stage.width < 620 ? 290 : 340;
  const rows = settings.netInput === "sum" ? 3 : 4;
  const rowAt = (row: number) => 44 + (row * (height - 86)) / (rows - 1);
  const [inputs, weights, level] = beadsOf(stage, rowAt, height - 42);
  const draw = (painter: Painter) => {
    const { width } = painter;
    const [soma, radius] = [[SOMA * width, height / 2], Math.min(44, width * 0.085)];
    const [outputRadius, productAt] = [Math.min(26, width * 0.055), [(INPUT_TRACK[1] * width) / 2, rowAt(3)]];
    const output = [width - outputRadius - 2, soma[1]];
    [...inputs, ...weights, ...level].forEach((bead) => drawTrack(painter, bead));
    for (const [row, bead] of weights.entries()) {
      const from = inputs[row] ? placeOf(inputs[row], width) : productAt[0];
      wire(painter, [from, bead.y], [soma[0] - radius / 2, soma[1]], bead.value, WEIGHT_TRACK[1] * width - INSET);
    }
    for (const bead of level) {
      const dashed = { colour: palette.muted, width: 1.5, dash: [3, 5] };
      painter.line([[placeOf(bead, width), bead.y], soma], dashed);
    }
    inputs.forEach((bead) => drawBead(painter, bead, true));
    [...weights, ...level].forEach((bead) => drawBead(painter, bead, false));
    if (rows === 4) {
      disc(painter, productAt, 18, "Π", settings.inputs[0] * settings.inputs[1], 16);
      painter.text(productAt, "x₁x₂", { offset: [0, -29], size: 15 });
    }
    if (!state) return;
    const [name, value] = settings.kind === "dynamic" ? ["s", state.sum] : ["net", state.net];
    painter.arrow(soma, [output[0] - outputRadius - 2, soma[1]]);
    disc(painter, soma, radius, formatFixed(value), value / 2, radius / 2.3);
    painter.text(soma, name, { offset: [0, -radius - 13], size: 15 });
    disc(
      painter,
      output,
      outputRadius,
      formatNumber(Number(state.output.toFixed(2))),
      state.output,
      outputRadius / 1.6,
    );
    painter.text(output, "y", { offset: [0, -outputRadius - 14], size: 15 });
  };
  const label = t("cell.label", { sum: formatNumber(state?.sum), output: formatNumber(state?.output) });
  return panel(
    stage,
    { name: "neuron", title: t("cell.title") },
    html`<div class="neuron-cell">
      ${canvas({ label, height, draw })} ${[...inputs, ...weights, ...level].map(sliderOver)}
    </div>`,
  );
}
