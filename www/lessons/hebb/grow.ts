// Learning with no teacher: food fires the neuron, and whatever comes with the food gains weight.
import { canvas, chart, formatFixed, html, type Painter, panel, type Plan } from "#kit";
import type { CoactivationInspection } from "../../api/models/linear.ts";
import { disc, wire } from "../../views/unit-parts.ts";
import { equation, products, putIn, tuple, working } from "../../views/working.ts";
import { drawSense, senseColour, senseIcon } from "./senses.ts";
import { type HebbStage, SENSES, THRESHOLD } from "./settings.ts";

const START = [1, 0, 0];

export const growPlan = ({ trials, learningRate, decay, epochs }: HebbStage["settings"]): Plan => ({
  simulation: "coactivation",
  options: { patterns: trials, weights: START, activation: "step", threshold: THRESHOLD },
  train: { learningRate, decay, epochs },
});

function stateOf(stage: HebbStage) {
  const state = stage.probe<CoactivationInspection>("inspect");
  return state?.trace ? state : undefined;
}

function neuronPanel(stage: HebbStage, state?: CoactivationInspection) {
  const { t } = stage;
  const { weights = START, step } = state ?? {};
  const draw = (painter: Painter) => {
    const { width, height, palette } = painter;
    const soma = [width * 0.8, height / 2];
    SENSES.forEach((sense, index) => {
      const from = [76, height * (0.16 + 0.34 * index)];
      wire(painter, from, soma, weights[index] * 1.2, width * 0.5, senseColour(palette, index));
      drawSense(painter, index, from, !!step?.inputs[index]);
      painter.text([41, from[1]], t(`sense.${sense}`), { align: "right", size: 14 });
      const grew = step && step.change[index] > 0;
      painter.text([112, from[1] - 20], `w = ${formatFixed(weights[index])}${grew ? " ↑" : ""}`, {
        align: "left",
        size: 15,
        bold: true,
        colour: grew ? palette.good : palette.ink,
      });
    });
    painter.arrow(soma, [width - 3, soma[1]], { width: 2.5 });
    if (step?.output) painter.circle(soma, 44, { fill: palette.positive, width: 0, opacity: 0.2 });
    disc(painter, soma, 34, `y = ${step?.output ?? 0}`, step?.output, 16);
    painter.text(soma, `θ = ${THRESHOLD}`, { offset: [0, 58], colour: palette.muted });
  };
  const label = t("grow.label", { weights: tuple(weights) });
  return panel(
    stage,
    { name: "neuron", title: t("grow.title") },
    canvas({ label, height: stage.width < 620 ? 220 : 260, draw }),
  );
}

function trialsPanel(stage: HebbStage, state?: CoactivationInspection) {
  const { t } = stage;
  const { trials } = stage.settings;
  const flip = (trial: number, sense: number) =>
    stage.set({
      trials: trials.map((inputs, row) => inputs.map((on, place) => (row === trial && place === sense ? 1 - on : on))),
    });
  const current = (trial: number) => (trial === state?.step?.row ? "hebb-current" : "");
  const senseRow = (sense: string, place: number) =>
    html`<span>${t(`sense.${sense}`)}</span> ${trials.map(
        (inputs, trial) =>
          html`<button
            class=${current(trial)}
            .style=${`--sense:${senseColour(stage.palette, place)}`}
            aria-label=${t("trials.cell", { sense: t(`sense.${sense}`), trial: trial + 1 })}
            aria-pressed=${!!inputs[place]}
            @click=${() => flip(trial, place)}
          >
            ${senseIcon(place)}
          </button>`,
      )}`;
  return panel(
    stage,
    { name: "trials", title: t("trials.title") },
    html`<div class="hebb-trials">
      ${SENSES.map(senseRow)} <span>${t("trials.output")}</span>
      ${trials.map((_, trial) => html`<b class=${state?.outputs[trial] ? "hebb-fires" : ""}>${state?.outputs[trial]}</b>`)}
    </div>`,
  );
}

function weightsPanel(stage: HebbStage, state?: CoactivationInspection) {
  const { t, palette, shown } = stage;
  const [trace, steps] = [state?.trace ?? [START], stage.status()!.steps];
  const series = SENSES.map((sense, place) => ({
    x: trace.map((_, index) => steps + 1 - trace.length + index),
    y: trace.map((weights) => weights[place]),
    name: t(`sense.${sense}`),
    colour: senseColour(palette, place),
    dash: place === 2 ? [6, 5] : undefined,
    width: place === 1 ? 3.5 : 2,
  }));
  const figure = chart({
    label: t("grow.label", { weights: tuple(trace.at(-1)!) }),
    height: 225,
    series,
    rules: [{ axis: "y", at: THRESHOLD, label: t("weights.threshold"), colour: palette.muted }],
    x: { title: t("weights.trial"), include: [0, shown.epochs * shown.trials.length] },
    y: { include: [-0.1, 1.5] },
  });
  return panel(stage, { name: "weights", title: t("weights.title") }, figure);
}

function workingPanel(stage: HebbStage, state?: CoactivationInspection) {
  const { t } = stage;
  const { learningRate, decay } = stage.shown;
  const step = state?.step;
  const [rule, fading] = decay ? ["Δw = η y x − γ w", step && putIn` − ${decay}×${step.before}`] : ["Δw = η y x", ""];
  const net = step && putIn`${products(step.before, step.inputs)} − ${THRESHOLD}`;
  const change = step && putIn`${learningRate}×${step.output}×${step.inputs}${fading!}`;
  const lines = [
    { says: t("step.net"), sum: equation("net = w·x − θ", net, step?.net) },
    { says: t(step?.output === 0 ? "step.silent" : "step.fires"), sum: equation(rule, change, step?.change) },
  ];
  return panel(stage, { name: "working", title: t("step.title") }, working(lines, "", 3));
}

export function growFigure(stage: HebbStage) {
  const state = stateOf(stage);
  return html`<div class="columns">
    <div class="stack">${neuronPanel(stage, state)} ${trialsPanel(stage, state)}</div>
    <div class="stack">${weightsPanel(stage, state)} ${workingPanel(stage, state)}</div>
  </div>`;
}

export function growVerdict(stage: HebbStage): string | undefined {
  const { t } = stage;
  const weights = stateOf(stage)?.weights;
  if (!weights || stage.state !== "done") return undefined;
  const [enough, idle] = [true, false].map((fires) =>
    SENSES.filter((_, place) => weights[place] >= THRESHOLD === fires),
  );
  const names = (senses: string[]) =>
    senses.map((sense) => t(`sense.${sense}`)).join(t("verdict.and")) || t("verdict.none");
  return t("verdict.grown", { enough: names(enough), idle: names(idle) });
}
