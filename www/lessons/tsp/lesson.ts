import { defineLesson, formatNumber, formatPercent, html } from "#kit";
import { gridPanel, stepFormula } from "./grid.ts";
import styles from "./lesson.css";
import { faultsOf, inspection, mapPanel, yardstickOf } from "./map.ts";
import { settings } from "./settings.ts";
import { runTrials, tourPlan, trialsPanel } from "./trials.ts";

/** Lengths this close are the same tour, summed from another city. */
const ROUNDING = 1e-9;

export default defineLesson({
  settings,
  styles,
  pace: 300,
  instant: true,
  controls: ["energy", "penalty", "distanceWeight", "duration"],

  plan: (values) => ({ main: tourPlan(values) }),

  figure: (stage) =>
    html`<div class="stack">
      <div class="columns">${mapPanel(stage)} ${gridPanel(stage)}</div>
      <div class="columns">${stepFormula(stage)} ${trialsPanel(stage)}</div>
    </div>`,

  verdict(stage) {
    const [now, best] = [inspection(stage), yardstickOf(stage)];
    if (stage.state !== "done" || !now || !best) return undefined;
    if (now.length === null) {
      const { missed, repeated, badStops } = faultsOf(now);
      return stage.t("end.invalid", { missed: missed.length, repeated: repeated.length, stops: badStops.length });
    }
    const [length, excess] = [formatNumber(now.length, 4), now.length / best.length - 1];
    if (!(excess > ROUNDING)) return stage.t("end.best", { length });
    return stage.t("end.valid", { length, excess: formatPercent(excess), best: formatNumber(best.length, 4) });
  },

  tries: {
    weak: { settings: { penalty: 0.4 } },
    original: { settings: { energy: "1985" }, then: (stage) => (runTrials(stage), stage.play()) },
    thirty: { settings: { map: "tsp-30" } },
  },
});
