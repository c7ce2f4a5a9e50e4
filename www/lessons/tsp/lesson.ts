import { defineLesson, formatNumber, formatPercent, html, setting, type StageOf } from "#kit";
import { isPointList } from "../../views/point-list.ts";
import { gridPanel, stepFormula } from "./grid.ts";
import styles from "./lesson.css";
import { faultsOf, inspection, MAX_CITIES, mapPanel, MIN_CITIES, yardstickOf } from "./map.ts";
import { runTrials, tourPlan, trialsPanel } from "./trials.ts";

const isMap = (value: unknown) =>
  isPointList(2, MAX_CITIES)(value) && ((value as unknown[]).length || MIN_CITIES) >= MIN_CITIES;

const settings = {
  map: setting.choice("tsp-10", ["tsp-10", "tsp-30"]),
  /** The student's own, in place of the map's. */
  cities: setting.data<number[][]>([], isMap),
  energy: setting.choice("annealed", ["annealed", "1985"]),
  penalty: setting.scale(1, [0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5]),
  distanceWeight: setting.scale(1, [0, 0.1, 0.3, 0.5, 0.7, 1, 1.5, 2, 3]),
  duration: setting.scale(1000, [30, 100, 300, 1000, 3000]),
  seed: setting.seed(),
};

export type TourStage = StageOf<typeof settings>;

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
