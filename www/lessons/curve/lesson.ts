import { defineLesson, errorChart, formatNumber, html, inspector, networkPanel } from "#kit";
import { COURSE_POINTS } from "../../views/course-curve.ts";
import { EARLIER_EPOCHS, fitPanel } from "./figure.ts";
import styles from "./lesson.css";
import { MAX_POINTS, settings } from "./settings.ts";
import { sumPanel, X_RANGE } from "./shares.ts";

/** So few neurons, ending above this error, are said to underfit. */
const FEW_UNITS = 2;
const POOR_FIT = 0.5;

export default defineLesson({
  settings,
  styles,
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
      ${sumPanel(stage)} ${inspector(stage)}`,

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
