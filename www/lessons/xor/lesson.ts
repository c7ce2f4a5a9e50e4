import { defineLesson, errorChart, html, inspector, networkPanel } from "#kit";
import { hiddenSpace, INPUTS, outputSurface, SQUARE, TARGETS, truthTable } from "./figure.ts";
import styles from "./lesson.css";
import { settings } from "./settings.ts";

/** A loss this high means that at least one row is still plainly wrong. */
const STUCK_LOSS = 0.1;

export default defineLesson({
  settings,
  styles,
  pace: 3000,
  instant: true,
  controls: ["learningRate", "hiddenUnits", "method", "mode"],
  more: ["momentum", "activation", "start", "goal", "epochs"],

  plan: ({ hiddenUnits, activation, start, seed, mode, goal, ...train }) => ({
    main: {
      network: {
        model: "bp",
        layers: [2, hiddenUnits, 1],
        activations: [activation, activation === "relu" ? "linear" : activation],
        start,
        scaling: "none",
        seed,
      },
      data: [{ make: "rows", inputs: INPUTS, targets: TARGETS }],
      train: {
        ...train,
        goal: goal || null,
        loss: "half-sse",
        batchSize: mode === "batch" ? INPUTS.length : 1,
        shuffle: false,
      },
    },
  }),

  figure: (stage) =>
    html`<div class="xor">
        ${networkPanel(stage, { x: SQUARE, y: SQUARE, outputRange: [0, 1] })} ${outputSurface(stage)}
        ${hiddenSpace(stage)} ${errorChart(stage, { goal: stage.settings.goal, height: 130 })} ${truthTable(stage)}
      </div>
      ${inspector(stage)}`,

  verdict(stage) {
    const { stopped, measures } = stage.status()!;
    if (stopped !== "epochs" || measures[0]! < STUCK_LOSS) return undefined;
    return stage.t(stage.shown.hiddenUnits === 1 || stage.shown.activation === "linear" ? "one-line" : "stuck");
  },

  tries: {
    stuck: { settings: { seed: 4 }, pace: 10_000 },
    "one-unit": { settings: { hiddenUnits: 1 }, pace: 10_000 },
    momentum: { settings: { method: "momentum", learningRate: 0.1 }, pace: 300 },
  },
});
