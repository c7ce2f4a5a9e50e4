import { defineLesson, html, type Plan } from "#kit";
import { tableRecipe } from "../../views/table-picker.ts";
import { distancePanel, rankingPanel, rulePanel } from "./comparison.ts";
import { formatError, readSeries } from "./series.ts";
import { MODELS, NETWORKS, settings } from "./settings.ts";
import { sourcePanel } from "./source.ts";
import { forecastPanel } from "./timeline.ts";

export default defineLesson({
  settings,
  pace: 3000,
  instant: true,
  controls: ["lags", "ahead", "transform", "onLinear"],
  more: ["hiddenUnits", "testShare"],

  plan({ lags, transform, onLinear, hiddenUnits, testShare, table, column, seed }) {
    const sunspots = { make: "rows", asset: "sunspots-yearly" };
    const data = [table ? tableRecipe(table, { target: [] }) : sunspots];
    const run = (model: string): Plan => {
      const network = model === "bp" || model === "elman" ? { hidden: [hiddenUnits] } : null;
      const options = { model, lags, transform, onLinear, test: testShare, network, column: table && column, seed };
      return { simulation: "forecast", options, data };
    };
    return Object.fromEntries(MODELS.map((model) => [model, run(model)]));
  },

  figure(stage) {
    const series = readSeries(stage);
    return html`<div class="stack">
      <div class="columns wide-first">
        ${forecastPanel(stage, series)}
        <div class="stack">${rankingPanel(stage, series)}${distancePanel(stage)}${rulePanel(stage, series)}</div>
      </div>
      ${sourcePanel(stage, series)}
    </div>`;
  },

  verdict(stage) {
    const { t } = stage;
    const { errorOf } = readSeries(stage);
    if (stage.state !== "done" || MODELS.some((model) => errorOf(model) === undefined)) return undefined;
    const best = NETWORKS.reduce((best, model) => (errorOf(model)! < errorOf(best)! ? model : best));
    const [own, linear] = [errorOf(best)!, errorOf("linear")!];
    return t(own < 0.99 * linear ? "verdict.ahead" : own > 1.01 * linear ? "verdict.behind" : "verdict.level", {
      name: t(`model.${best}`),
      own: formatError(own),
      linear: formatError(linear),
      last: formatError(errorOf("last")),
    });
  },

  tries: {
    far: { settings: { ahead: 5 } },
    alone: { settings: { onLinear: false } },
    root: { settings: { transform: "sqrt", shown: "linear" } },
    short: { settings: { lags: 1, shown: "elman" } },
  },
});
