import { defineLesson, formatPercent, html } from "#kit";
import { momentPanel } from "./moment.ts";
import { accuracies, scorePanel } from "./score.ts";
import { settings } from "./settings.ts";
import { readTape, tapePanel } from "./tape.ts";
import { updatePanel } from "./update.ts";

const BATCH = 8;
const SOLVED = 0.97;

export default defineLesson({
  settings,
  pace: 300,
  instant: true,
  controls: ({ model, task }) => [
    "model",
    "task",
    ...(task === "echo" ? (["delay"] as const) : []),
    model === "jordan" ? "teacherForcing" : "gradient",
  ],
  more: ({ model, teacherForcing }) => [
    ...(model === "jordan" && !teacherForcing ? (["gradient"] as const) : []),
    "hiddenUnits",
    "learningRate",
    "epochs",
  ],

  plan({ model, task, delay, gradient, teacherForcing, hiddenUnits, learningRate, epochs, seed }) {
    const rows = (length: number, seed: number) => [{ make: "sequence", task, delay, length, seed }];
    const run = (model: string, own: object) => ({
      network: { model, layers: [1, hiddenUnits, 1], activations: ["tanh", "tanh"], scaling: "none", seed },
      data: rows(256, seed),
      test: rows(500, seed ? seed - 1 : 1),
      train: { method: "gd", loss: "half-sse", batchSize: BATCH, shuffle: false, learningRate, epochs, ...own },
    });
    return { main: run(model, { gradient, ...(model === "jordan" && { teacherForcing }) }), plain: run("bp", {}) };
  },

  figure(stage) {
    const tape = readTape(stage);
    return html`${tapePanel(stage, tape)}
      <div class="columns">
        ${momentPanel(stage, tape)}
        <div class="stack">${scorePanel(stage)}${updatePanel(stage, tape)}</div>
      </div>`;
  },

  verdict(stage) {
    const [own, plain] = accuracies(stage);
    if (stage.state !== "done" || own === undefined || plain === undefined) return undefined;
    const { model, task, gradient } = stage.shown;
    const reason =
      model === "jordan" && task === "echo"
        ? "jordan-echo"
        : task === "toggle"
          ? "toggle"
          : model === "elman" && gradient === "one-step"
            ? "one-step"
            : "unsolved";
    const scores = stage.t("verdict.scores", { own: formatPercent(own, 0), plain: formatPercent(plain, 0) });
    return `${scores} ${stage.t(`verdict.${own >= SOLVED ? "solved" : reason}`)}`;
  },

  tries: {
    wipe: { settings: { task: "latch", wiped: 5 }, pace: 1000 },
    "one-step": { settings: { delay: 4, gradient: "one-step" }, pace: 1000 },
    "jordan-toggle": { settings: { model: "jordan", task: "toggle", learningRate: 0.05 } },
    "jordan-echo": { settings: { model: "jordan" }, pace: 1000 },
  },
});
