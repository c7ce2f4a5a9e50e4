import { defineLesson, formatCount, html, type Layer, nothing, panel, same } from "#kit";
import type { SingleLayerInspection } from "../../api/models/linear.ts";
import { tabs } from "../../views/tabs.ts";
import { equation, products, putIn, working } from "../../views/working.ts";
import { boardPanel } from "./board.ts";
import styles from "./lesson.css";
import { mistakesPanel } from "./mistakes.ts";
import { proofPanel } from "./proof.ts";
import { type PerceptronStage, PRESETS, proofOf, settings, startsFromZero } from "./settings.ts";

const dots = (...places: string[]) => places.map((place) => `M${place}m-1 0a1 1 0 1 0 2 0 1 1 0 1 0-2 0`).join("");
const SKETCHES = {
  apart: `M5 20 31 4${dots("8 10", "13 4", "19 5", "17 20", "24 16", "29 20")}`,
  outlier: `M18 22 27 7${dots("4 3", "15 17", "20 11", "26 19", "31 13")}`,
  xor: `M9 3h5v5H9zM22 16h5v5h-5z${dots("24.5 5.5", "11.5 18.5")}`,
};

/** Without the rounding errors that sums of tenths pick up. */
const tidy = (value: number) => Number(value.toFixed(9));
const numbersOf = ([{ w, b }]: Layer[]) => [...w[0], b[0]].map(tidy);

function workingPanel(stage: PerceptronStage) {
  const { t, shown } = stage;
  const step = stage.probe<SingleLayerInspection>("inspect")?.step;
  const isPlain = shown.rule === "plain";
  const [before, change, after] = step ? [step.before, step.change, step.after].map(numbersOf) : [];
  const [net, error] = [step?.nets[0], step?.errors[0]];
  const weighed = step && putIn`${products(before.slice(0, 2), step.inputs)} + ${before[2]}`;
  const pull = step && putIn`${step.rate}×${error!}×${[...step.inputs, 1]}${isPlain ? "" : putIn` / ${step.length}`}`;
  const lines = [
    { says: t("step.net"), sum: equation("net = w·x + b", weighed, net && tidy(net)) },
    { says: t("step.error"), sum: equation("e = t − y", step && `${step.targets[0]} − ${step.outputs[0]}`, error) },
    { says: t("step.change"), sum: equation(`Δ(w, b) = η e (x, 1)${isPlain ? "" : " / ‖(x, 1)‖"}`, pull) },
    { says: t("step.weights"), sum: equation("(w, b)", error ? putIn`${before} + ${change}` : null, after) },
  ];
  const tools = step
    ? html`<b class=${error ? "bad" : "good"}>${t(error ? "step.wrong" : "step.right", { number: step.row + 1 })}</b>`
    : nothing;
  return panel(
    stage,
    { name: "working", title: t("step.title"), tools },
    working(lines, "", stage.width < 900 ? 5 : 4.2),
  );
}

function presets(stage: PerceptronStage) {
  const { t } = stage;
  if (stage.hides("presets", t("presets"))) return nothing;
  const names = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
  const chosen = names.find((name) => same(PRESETS[name], stage.settings.points) && startsFromZero(stage));
  const all = names.map((value) => ({ value, label: t(`preset.${value}`), sketch: SKETCHES[value] }));
  return tabs(t("presets"), chosen, all, (name) => stage.set({ points: PRESETS[name!], startingWeights: [0, 0, 0] }));
}

export default defineLesson({
  settings,
  styles,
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
    html`<div class="stack">
      ${presets(stage)}
      <div class="columns perceptron">
        ${boardPanel(stage)}
        <div class="stack">${workingPanel(stage)} ${proofPanel(stage)}</div>
        ${mistakesPanel(stage)}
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
