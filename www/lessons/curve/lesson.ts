import {
  defineLesson,
  errorChart,
  formatNumber,
  html,
  inspector,
  networkPanel,
  setting,
  type StageOf,
  training,
  isLike,
} from "#kit";
import { COURSE_POINTS } from "../../views/course-curve.ts";
import { EARLIER_EPOCHS, fitPanel, X_RANGE } from "./figure.ts";

const MAX_POINTS = 200;
const MAX_UNITS = 20;
/** So few neurons, ending above this error, are said to underfit. */
const FEW_UNITS = 2;
const POOR_FIT = 0.5;

const isPoints = (value: unknown) =>
  isLike(value, [[0]]) &&
  (value as number[][]).length <= MAX_POINTS &&
  (value as number[][]).every((point) => point.length === 2);

const settings = {
  points: setting.data(COURSE_POINTS, isPoints),
  hiddenUnits: setting.slider(5, 1, MAX_UNITS),
  learningRate: training.learningRate(0.01),
  method: training.method("gd"),
  momentum: training.momentum(),
  start: training.start("nguyen-widrow"),
  activation: training.activation(),
  mode: setting.choice("batch", ["batch", "pattern"]),
  goal: training.goal(0.02),
  epochs: training.epochs(8000),
  overlay: setting.choice("earlier", ["earlier", "shares", "none"]),
  seed: setting.seed(2),
};

export type CurveStage = StageOf<typeof settings>;

export default defineLesson({
  settings,
  pace: 100,
  instant: true,
  controls: ["hiddenUnits", "learningRate", "method", "start"],
  more: ["momentum", "activation", "mode", "goal", "epochs"],

  plan({ points, hiddenUnits, activation, start, seed, mode, method, learningRate, momentum, goal, epochs }) {
    const until = (limit: number) => ({
      network: {
        model: "bp",
        layers: [1, hiddenUnits, 1],
        activations: [activation, "linear"],
        start,
        scaling: "none",
        seed,
      },
      data: [{ make: "rows", inputs: points.map(([x]) => [x]), targets: points.map(([, y]) => [y]) }],
      train: {
        method,
        learningRate,
        momentum,
        goal: goal || null,
        epochs: Math.min(limit, epochs),
        loss: "sse",
        batchSize: mode === "batch" ? MAX_POINTS : 1,
      },
    });
    // The same run, stopped early, shows how the fit looked on its way.
    return {
      main: until(epochs),
      ...Object.fromEntries(EARLIER_EPOCHS.map((epoch) => [`after-${epoch}`, until(epoch)])),
    };
  },

  figure: (stage) =>
    html`<div class="columns wide-first">
        ${fitPanel(stage, MAX_POINTS)}
        <div class="stack">
          ${networkPanel(stage, { x: X_RANGE, inputNames: ["x"], height: 230 })}
          ${errorChart(stage, { goal: stage.settings.goal, height: 110 })}
        </div>
      </div>
      ${inspector(stage)}`,

  verdict(stage) {
    const { stopped, measures } = stage.status()!;
    const { hiddenUnits, goal } = stage.shown;
    const underfits = stopped === "epochs" && hiddenUnits <= FEW_UNITS && measures[0]! > Math.max(goal, POOR_FIT);
    return underfits ? stage.t("underfit", { loss: formatNumber(measures[0]) }) : undefined;
  },

  tries: {
    underfit: { settings: { hiddenUnits: 1, overlay: "none" }, pace: 10_000 },
    shares: { settings: { overlay: "shares" } },
    zigzag: {
      settings: {
        points: COURSE_POINTS.map(([x], index) => [x, [-0.6, 0, 0.6, 0][index % 4] * (index > 10 ? 1 : 0.5)]),
        hiddenUnits: 16,
        method: "levenberg-marquardt",
        overlay: "none",
      },
      pace: 10,
    },
    "too-fast": { settings: { learningRate: 0.1, overlay: "none" }, pace: 100 },
  },
});
