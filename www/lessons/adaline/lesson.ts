import { defineLesson, formatNumber, html } from "#kit";
import { bowlPanel } from "./bowl.ts";
import { errorsPanel, fitPanel, ratePanel, workingPanel } from "./panels.ts";
import { curvatureOf, RULES, settings } from "./settings.ts";

export default defineLesson({
  settings,
  pace: 30,
  instant: true,
  controls: ["activation", "epochs"],

  plan({ points, startingWeights: [w, b], learningRate, activation, epochs }) {
    const run = (options: object) => ({
      network: {
        model: "adaline",
        seed: 1,
        weights: [{ w: [[w]], b: [b] }],
        activations: [activation],
        shuffle: false,
        epochs,
        ...options,
      },
      data: [{ make: "rows", inputs: points.map(([x]) => [x]), targets: points.map(([, target]) => [target]) }],
    });
    return {
      batch: run({ learningRate, batchSize: points.length }),
      sample: run({ learningRate }),
      ...(activation === "linear" && { exact: run({ method: "least-squares" }) }),
    };
  },

  figure: (stage) =>
    html`<div class="columns">
      ${bowlPanel(stage)}
      <div class="stack">${fitPanel(stage)} ${ratePanel(stage)}</div>
      ${errorsPanel(stage)} ${workingPanel(stage)}
    </div>`,

  verdict(stage) {
    const { t, shown } = stage;
    const curvature = curvatureOf(stage);
    if (stage.state === "ready") return undefined;
    const [batch, sample, exact] = [...RULES, "exact"].map((run) => formatNumber(stage.status(run)?.measures[0]));
    if (!curvature) return stage.state === "done" ? t("verdict.sigmoid", { batch, sample }) : "";
    const limits = { batchLimit: formatNumber(curvature.batchLimit), sampleLimit: formatNumber(curvature.sampleLimit) };
    if (shown.learningRate > curvature.batchLimit) return t("verdict.batch-diverges", limits);
    if (shown.learningRate > curvature.sampleLimit!) return t("verdict.sample-diverges", limits);
    return stage.state === "done" ? t("verdict.stable", { batch, sample, exact }) : "";
  },

  tries: {
    best: { settings: { learningRate: 0.87 } },
    beyond: { settings: { learningRate: 1.08, startingWeights: [-0.6, 0.9] } },
    sigmoid: { settings: { activation: "sigmoid", startingWeights: [-2, 3], learningRate: 2, epochs: 300 }, pace: 300 },
  },
});
