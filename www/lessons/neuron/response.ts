// What the unit makes of its net input: a curve, a train of spikes, or a run of coin tosses.
import {
  canvas,
  clamp,
  formatNumber,
  html,
  legend,
  mix,
  type Painter,
  type Range,
  range,
  roundTicks,
  subscript,
  type Tick,
  withAxes,
} from "#kit";
import type { NeuronInspection } from "../../api/models/linear.ts";
import { MILLISECONDS, type NeuronStage, TRIALS } from "./settings.ts";

const NETS: Range = [-4, 4];
/** Milliseconds of rest drawn before the input starts. */
const QUIET_TIME = 16;
const POTENTIALS: Range = [-90, 20];
const [REST, FIRING_LEVEL, SPIKE_PEAK] = [-70, -55, 12];

/** Pixels for each term of the net input, under the curve. */
const LANE = 19;

const heightOf = (stage: NeuronStage) => (stage.width < 620 ? 250 : 290);

interface Plot {
  label: string;
  x: Range;
  y: Range;
  titles: [string, string];
  /** The values to number on the upright axis. */
  levels: number[];
  height: number;
  draw(painter: Painter): void;
}

function plot({ titles, levels, ...options }: Plot) {
  const [low, high] = options.y;
  const tickAt = (level: number): Tick => ({ share: (level - low) / (high - low), text: formatNumber(level) });
  return html`<div class="neuron-plot">
    ${withAxes(canvas(options), { ticks: roundTicks(options.x), title: titles[0] }, { ticks: levels.map(tickAt), title: titles[1] })}
  </div>`;
}

/** What the net input adds up, by name. */
const termsOf = ({ shown }: NeuronStage, state?: NeuronInspection) => [
  ...range(3, 1).map((input) => [subscript("w", input) + subscript("x", input), state?.terms[input - 1] ?? 0] as const),
  ...(shown.netInput === "sum" ? [] : [["w₁₂x₁x₂", state?.terms[3] ?? 0] as const]),
  ["−θ", -shown.threshold] as const,
];

/** The terms laid head to tail along the axis, from the bottom lane up, so that the last ends at the net input. */
function drawTerms(painter: Painter, terms: ReturnType<typeof termsOf>, laneAt: (lane: number) => number): void {
  const { positive, negative, muted } = painter.palette;
  let sum = 0;
  terms.forEach(([name, term], lane) => {
    const [from, to, y] = [sum, (sum += term), laneAt(lane)];
    if (lane)
      painter.line(
        [
          [from, laneAt(lane - 1)],
          [from, y],
        ],
        { colour: muted, width: 1 },
      );
    painter.arrow([from, y], [to, y], { colour: term < 0 ? negative : positive, width: 3 });
    const [left, right] = [Math.min(from, to), Math.max(from, to)].map((end) => clamp(end, ...NETS));
    const onLeft = left + right > 0;
    painter.text([onLeft ? left : right, y], `${name} = ${formatNumber(Number(term.toFixed(2)))}`, {
      align: onLeft ? "right" : "left",
      offset: [onLeft ? -8 : 8, 0],
      size: 12,
    });
  });
}

function curvePlot(stage: NeuronStage, state: NeuronInspection | undefined, height = heightOf(stage)) {
  const { t, palette } = stage;
  const { kind, activation } = stage.shown;
  const curve = stage.probe<{ outputs: number[]; slopes: number[] }>("curve", undefined, { refresh: "edit" });
  const ranges: Record<string, Range> = { linear: [-4, 4], relu: [-1, 4], sign: [-1.4, 1.4], tanh: [-1.4, 1.4] };
  const y = (kind === "static" && ranges[activation]) || ([-0.2, 1.2] as const);
  const terms = termsOf(stage, state);
  const lane = ((y[1] - y[0]) * LANE) / (height - LANE * (terms.length + 0.5));
  const floor = y[0] - lane * (terms.length + 0.5);
  const laneAt = (place: number) => floor + lane * (place + 0.75);
  const draw = (painter: Painter) => {
    const faint = { colour: palette.line, width: 1.5 };
    painter.boundary([1, 0], 0, faint);
    painter.boundary([0, 1], 0, faint);
    if (!curve || state?.slope === undefined) return;
    if (kind === "static") painter.curve(curve.slopes, { colour: palette.negative, dash: [5, 5] });
    painter.curve(curve.outputs, { colour: palette.positive, width: 3.5 });
    const [net, output] = [clamp(state.net, ...NETS), clamp(state.probability ?? state.output, ...y)];
    const guide = { colour: palette.muted, width: 1.5, dash: [2, 4] };
    const lanes = (context: CanvasRenderingContext2D) => context.rect(0, painter.y(y[0]), painter.width, height);
    painter.path(lanes, { fill: palette.well, width: 0 });
    drawTerms(painter, terms, laneAt);
    painter.line(
      [
        [net, laneAt(terms.length - 1)],
        [net, output],
        [NETS[0], output],
      ],
      guide,
    );
    if (kind === "static") {
      painter.line(
        [-1, 1].map((side) => [net + side, output + side * state.slope!]),
        { width: 1.5 },
      );
      painter.mark([net, state.slope], { colour: palette.negative, size: 5 });
    }
    painter.mark([net, output], { colour: palette.ink, size: 8 });
  };
  return plot({
    label: t("curve.label"),
    x: NETS,
    y: [floor, y[1]],
    titles: ["net", kind === "static" ? "y" : "P(y = 1)"],
    levels: (y[1] > 2 ? [-2, 0, 2] : [-1, 0, 1]).filter((level) => level > y[0]),
    height,
    draw,
  });
}

function staticResponse(stage: NeuronStage, state?: NeuronInspection) {
  const { t, palette } = stage;
  return html`${curvePlot(stage, state)}
  ${legend([
    { label: t("curve.output", { number: formatNumber(state?.output) }), colour: palette.positive, line: true },
    {
      label: t("curve.slope", { number: formatNumber(state?.slope) }),
      colour: palette.negative,
      line: true,
      hollow: true,
    },
  ])}`;
}

function stochasticResponse(stage: NeuronStage, state?: NeuronInspection) {
  const { t, palette } = stage;
  const across = 40;
  const draw = (painter: Painter) => {
    const pitch = painter.width / across;
    for (const trial of range(TRIALS)) {
      const output = state?.outputs?.[trial];
      const fill = output ? palette.positive : output === 0 ? palette.line : palette.well;
      const centre = [((trial % across) + 0.5) * pitch, (Math.floor(trial / across) + 0.5) * pitch];
      painter.circle(centre, pitch * (output ? 0.42 : 0.26), { fill, width: 0 });
    }
  };
  const label = t("trials.label", { fired: state?.spikes ?? 0, trials: state?.outputs?.length ?? 0 });
  return html`${curvePlot(stage, state, heightOf(stage) - 40)} ${canvas({ label, aspect: across ** 2 / TRIALS, draw })}
    <p class="note">${label}</p>`;
}

function dynamicResponse(stage: NeuronStage, state?: NeuronInspection) {
  const { t, palette } = stage;
  const { absoluteRefractory, relativeRefractory } = stage.shown;
  const [absolute, relative] = [0.4, 0.13].map((share) => mix(palette.paper, palette.negative, share));
  const { outputs = [], potentials = [], levels = [] } = state ?? {};
  const timeOf = (step: number) => (step + 1) / 10;
  const draw = (painter: Painter) => {
    const band = (from: number, to: number, fill: string) =>
      painter.line(
        [
          [from, -200],
          [to, -200],
          [to, 200],
          [from, 200],
        ],
        { fill, width: 0 },
      );
    for (const time of outputs.flatMap((output, step) => (output ? [timeOf(step)] : []))) {
      band(time, time + absoluteRefractory + relativeRefractory, relative);
      band(time, time + absoluteRefractory, absolute);
    }
    for (const level of [REST, FIRING_LEVEL]) painter.boundary([0, 1], -level, { colour: palette.line, width: 1.5 });
    const firingLevel = (context: CanvasRenderingContext2D) =>
      levels.forEach((level, step) => {
        if (level === null) return;
        context[levels[step - 1] === null ? "moveTo" : "lineTo"](painter.x(timeOf(step)), painter.y(level));
      });
    painter.path(firingLevel, { width: 1.5, dash: [4, 4] });
    const trace = potentials.flatMap((potential, step) =>
      (outputs[step] ? [potential, SPIKE_PEAK] : [potential]).map((value) => [
        timeOf(step),
        Math.max(value, POTENTIALS[0]),
      ]),
    );
    painter.line([[-QUIET_TIME, REST], [0, REST], ...trace], { colour: palette.positive, width: 2.5 });
    painter.text([-QUIET_TIME, FIRING_LEVEL], t("potential.fires"), { align: "left", offset: [4, -11], size: 12 });
    painter.text([-QUIET_TIME, REST], t("potential.rests"), { align: "left", offset: [4, 12], size: 12 });
  };
  const label = t("potential.label", { spikes: state?.spikes ?? 0 });
  return html`${plot({ label, x: [-QUIET_TIME, MILLISECONDS], y: POTENTIALS, titles: ["ms", "V (mV)"], levels: [REST, FIRING_LEVEL, 0], height: heightOf(stage), draw })}
  ${legend([
    { label: t("potential.level"), colour: palette.ink, line: true, hollow: true },
    { label: t("potential.absolute"), class: 0, colour: absolute },
    { label: t("potential.relative"), class: 0, colour: relative },
  ])}`;
}

export const RESPONSES = { static: staticResponse, dynamic: dynamicResponse, stochastic: stochasticResponse };
