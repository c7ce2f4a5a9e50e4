import { defineLesson, errorChart, formatCount, formatNumber, html, nothing, type Plan, type ValuesOf } from "#kit";
import { settingTabs } from "../../views/tabs.ts";
import { birthPanel } from "./birth.ts";
import { playThrough } from "./generation.ts";
import { landscapePanel } from "./landscape.ts";
import styles from "./lesson.css";
import { GOAL, handedOverAt, handOver, networkArena, XOR_NETWORK, XOR_ROWS } from "./network.ts";
import { polePanel, watchTrial } from "./pole.ts";
import { poolPanel } from "./pool.ts";
import { AUTO, type GeneticStage, settings } from "./settings.ts";
import { hasOwnCities, tourPanel } from "./tour.ts";

const USUAL = {
  wave: {
    population: 50,
    mutationRate: 0.01,
    generations: 40,
    selection: "roulette",
    chromosome: "binary",
    bits: 16,
    top: 3.8503,
  },
  peaks: {
    population: 50,
    mutationRate: 0.05,
    generations: 40,
    selection: "roulette",
    chromosome: "real",
    bits: 8,
    top: 15.1062,
  },
  rastrigin: { population: 100, generations: 50, selection: "tournament", chromosome: "real", bits: 10, top: 81 },
  tour: { population: 100, generations: 300, selection: "tournament", chromosome: "real", bits: 1, top: null },
  network: {
    population: 200,
    mutationRate: 0.3,
    generations: 30,
    selection: "tournament",
    chromosome: "real",
    bits: 1,
    top: null,
  },
  pole: { population: 16, generations: 30, selection: "tournament", chromosome: "real", bits: 4, top: 10 },
};
/** How near the top counts as being on it; every other peak is lower by more. */
const NEAR_THE_TOP = 0.15;

const SKETCHES = {
  wave: "M2 12q2-4 4 0t4 0q2-10 4 0t4 0q2-15 4 0t4 0q2-20 4 0t4 0",
  peaks: "M2 21Q7 6 12 15 19-7 25 15q4-7 9 6",
  rastrigin: "M2 21l3-8 3 8 3-13 3.5 13L18 3l3.5 18L25 8l3 13 3-8 3 8",
  tour: "M7 7l10-4 12 4-6 6 5 8-19-2 5-6z",
  network:
    "M8 5h8M8 19h8M8 6l8 12M8 18l8-12m5 0 7 5m-7 7 7-5M5 3a2 2 0 1 0 .1 0m13.5 0a2 2 0 1 0 .1 0m0 14a2 2 0 1 0 .1 0M5 17a2 2 0 1 0 .1 0M31 10a2 2 0 1 0 .1 0",
  pole: "M4 22h28M12 15h12v4H12zm6 0 4-13",
};

function plan(values: ValuesOf<typeof settings>): Record<string, Plan> {
  const { problem, crossover, crossoverRate, elite, cities, seed } = values;
  const usual = USUAL[problem];
  const chosen = <Value>(value: Value, otherwise: unknown) => (value === AUTO || value === "auto" ? otherwise : value);
  const population = chosen(values.population, usual.population);
  const train = {
    selection: chosen(values.selection, usual.selection),
    crossover: problem === "tour" ? null : chosen(crossover, null),
    mutationRate: chosen(values.mutationRate, "mutationRate" in usual ? usual.mutationRate : null),
    epochs: chosen(values.generations, usual.generations),
    crossoverRate,
    elite,
  };
  // Each problem has a run of its own name, so that no question meant for one is put to another.
  if (problem === "network") {
    return {
      network: {
        network: { ...XOR_NETWORK, population, seed },
        data: [XOR_ROWS],
        train: { ...train, method: "genetic" },
      },
    };
  }
  const options = {
    problem,
    population,
    chromosome: chosen(values.chromosome, usual.chromosome),
    bits: usual.bits,
    seed,
  };
  const places = cities.length ? { make: "rows", inputs: cities } : { make: "rows", asset: "tsp-30" };
  return { [problem]: { simulation: "genetic", options, train, ...(problem === "tour" && { data: [places] }) } };
}

function progressChart(stage: GeneticStage) {
  const { t } = stage;
  const { problem: run } = stage.shown;
  const height = stage.width > 900 ? 190 : 130;
  if (run === "network") {
    const at = handedOverAt(stage);
    const rules = at === undefined ? [] : [{ axis: "x" as const, at, label: "BP" }];
    return errorChart(stage, { run, names: [t("chart.best")], goal: GOAL, rules, height });
  }
  const title = t(run === "tour" ? "chart.length" : "chart.fitness");
  return errorChart(stage, { run, title, names: [t("chart.best"), t("chart.mean")], log: false, height });
}

const ARENAS = {
  wave: landscapePanel,
  peaks: landscapePanel,
  rastrigin: landscapePanel,
  tour: tourPanel,
  network: networkArena,
  pole: polePanel,
};

export default defineLesson({
  settings,
  styles,
  plan,
  pace: ({ problem }) => (problem === "tour" ? 100 : 10),
  passingEdits: ["cities"],
  controls: ["population", "selection", "crossoverRate", "mutationRate"],
  more: ({ problem }) => [
    "elite",
    "generations",
    ...(problem === "tour" ? [] : ["crossover" as const]),
    ...(problem === "tour" || problem === "network" ? [] : ["chromosome" as const]),
  ],

  figure: (stage) =>
    html`<div class="stack">
      ${settingTabs(stage, "problem", SKETCHES)}
      <div class="genetic">
        ${ARENAS[stage.shown.problem](stage)} ${birthPanel(stage)}
        <div class=${stage.shown.problem === "network" ? "stack" : "columns"}>
          ${progressChart(stage)} ${stage.shown.problem === "network" ? nothing : poolPanel(stage)}
        </div>
      </div>
    </div>`,

  verdict(stage) {
    const { problem } = stage.shown;
    const { stopped, epoch, measures } = stage.status()!;
    const [best, top] = [measures[0]!, USUAL[problem].top];
    const fields = { epoch: formatCount(epoch), best: formatNumber(best, 4), top: formatNumber(top, 4) };
    if (problem === "network" && stopped) {
      return stage.t(
        best <= GOAL ? "result.solved" : handedOverAt(stage) === undefined ? "result.network" : "result.stuck",
        fields,
      );
    }
    if (!stopped) return undefined;
    if (problem === "tour") return stage.t(hasOwnCities(stage) ? "result.tour" : "result.known-tour", fields);
    return stage.t(
      problem === "pole" ? "result.pole" : best > top! - NEAR_THE_TOP ? "result.top" : "result.lower",
      fields,
    );
  },

  tries: {
    barren: { settings: { population: 6, mutationRate: 0 } },
    tour: { settings: { problem: "tour" } },
    hybrid: { settings: { problem: "network" }, then: (stage) => playThrough(stage, handOver) },
    critic: { settings: { problem: "pole" }, then: (stage) => playThrough(stage, watchTrial) },
  },
});
