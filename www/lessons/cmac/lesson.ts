import { defineLesson, errorChart, formatNumber, html, type Plan } from "#kit";
import { curvePanel } from "./curve.ts";
import { settings } from "./settings.ts";
import { stepPanel } from "./step.ts";
import { surfacePanel } from "./surface.ts";

export default defineLesson({
  settings,
  pace: ({ target }) => (target === "hills" ? 1000 : 30),
  passingEdits: ["present", "forget"],
  instant: true,
  controls: ["target", "tilings", "tiles", "learningRate"],
  more: ({ target }) => ["memory", "epochs", ...(target === "hills" ? [] : (["order", "rival"] as const))],

  plan({ target, tilings, tiles, memory, learningRate, order, rival, epochs, seed }): Record<string, Plan> {
    const isSurface = target === "hills";
    const data = [
      isSurface ? { make: "shape", shape: target, count: 600, seed } : { make: "profile", shape: target, count: 40 },
    ];
    const bounds = Array.from({ length: isSurface ? 2 : 1 }, () => [-1, 1]);
    const shared = { shuffle: isSurface || order === "shuffled", epochs };
    const main = {
      network: { model: "cmac", tilings, tiles, memory, bounds, scaling: "none", seed },
      data,
      train: { ...shared, learningRate },
    };
    if (isSurface) return { surface: main };
    const network = { model: "bp", layers: [1, 8, 1], activations: ["tanh", "linear"], scaling: "none", seed };
    const train = { ...shared, method: "gd", loss: "mse", batchSize: 1, learningRate: 0.1 };
    return rival ? { curve: main, rival: { network, data, train } } : { curve: main };
  },

  figure: (stage) =>
    html`<div class="columns wide-first">
      ${stage.shown.target === "hills" ? surfacePanel(stage) : curvePanel(stage)}
      <div class="stack">${stepPanel(stage)} ${errorChart(stage, { height: stage.width > 900 ? 260 : 190 })}</div>
    </div>`,

  verdict(stage) {
    const { stopped, measures } = stage.status()!;
    const rival = stage.shown.rival && stage.shown.target !== "hills" && stage.status("rival")?.measures[0];
    const fields = { loss: formatNumber(measures[0]), rival: formatNumber(rival || 0), tilings: stage.shown.tilings };
    return stopped ? stage.t(rival ? "against" : "result", fields) : undefined;
  },

  tries: {
    sweep: { settings: { order: "sweep", rival: true, epochs: 1, tiles: 16, learningRate: 0.7 }, pace: 10 },
    table: { settings: { tilings: 1 } },
    surface: { settings: { target: "hills", learningRate: 0.5 } },
    collide: { settings: { memory: 32 } },
  },
});
