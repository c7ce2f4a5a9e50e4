import { defineLesson, formatCount, formatNumber, formatPercent, html, type Plan, range } from "#kit";
import { tabs } from "../../views/tabs.ts";
import { countsPanel, inspection, landscapePanel, lowestShare } from "./landscape.ts";
import { learningFigure } from "./learning.ts";
import styles from "./lesson.css";
import { machinePanel } from "./machine.ts";
import { bitsOf, type BoltzmannStage, ENCODER, PARTS, settings, UNITS, VISIBLE } from "./settings.ts";

type Values = BoltzmannStage["settings"];

const SWEEPS = 350;
/** After the cooling, for every copy to come to rest. */
const COLD_SWEEPS = 10;
const EPOCHS = 3000;
/** A divergence above this is a distribution that was plainly not learned. */
const POOR_FIT = 0.3;

function walkingPlan({
  part,
  weights,
  start,
  temperature,
  startTemperature,
  coolingSweeps,
  copies,
  seed,
}: Values): Plan {
  const w = weights.map((row, unit) => row.map((weight, other) => (unit === other ? 0 : weight)));
  const options = {
    weights: [{ w, b: weights.map((row, unit) => row[unit]) }],
    start: bitsOf(start, UNITS),
    copies,
    seed,
  };
  return part === "sample"
    ? { simulation: "annealing", options: { ...options, epochs: SWEEPS }, train: { temperature } }
    : {
        simulation: "annealing",
        options: { ...options, startTemperature, temperature: 0, coolingSweeps, epochs: coolingSweeps + COLD_SWEEPS },
      };
}

function learningPlan({ task, counts, hidden, restricted, method, learningRate, seed }: Values): Plan {
  const network = { model: "boltzmann", seed };
  if (task === "encoder") {
    const data = [{ make: "rows", inputs: ENCODER }];
    return { network: { ...network, hidden: 2, groups: [4, 4] }, data, train: { method, epochs: EPOCHS } };
  }
  const inputs = counts.flatMap((count, number) => range(count).map(() => bitsOf(number, VISIBLE)));
  return {
    network: { ...network, hidden, restricted },
    data: [{ make: "rows", inputs }],
    train: { method, learningRate, rateDecay: 0.001, samples: 32, batchSize: inputs.length, epochs: EPOCHS },
  };
}

function controlsOf({ part, task }: Values): (keyof Values)[] {
  if (part === "sample") return ["copies"];
  if (part === "anneal") return ["startTemperature", "coolingSweeps", "copies"];
  return task === "encoder" ? ["task", "method"] : ["task", "hidden", "method", "restricted"];
}

export default defineLesson({
  settings,
  styles,
  pace: ({ part }) => (part === "learn" ? 1000 : 300),
  controls: controlsOf,
  more: ({ part, task }) => (part === "learn" && task === "distribution" ? ["learningRate"] : []),

  plan: (values) =>
    Object.fromEntries([values.part === "learn" ? ["learn", learningPlan(values)] : ["walk", walkingPlan(values)]]),

  figure(stage) {
    const { t } = stage;
    const parts = PARTS.map((value, index) => ({ value, label: `${index + 1} ${t(`choice.part.${value}`)}` }));
    const figure =
      stage.shown.part === "learn"
        ? learningFigure(stage)
        : html`<div class="columns wide-first">
            <div class="stack">${landscapePanel(stage)} ${countsPanel(stage)}</div>
            ${machinePanel(stage)}
          </div>`;
    const chooser = stage.hides("part", t("setting.part"))
      ? ""
      : tabs(t("setting.part"), stage.settings.part, parts, (part) => stage.set({ part }));
    return html`<div class="stack">${chooser} ${figure}</div>`;
  },

  hint: ({ t, shown }) => t(`hint.${shown.part === "learn" ? shown.task : shown.part}`),

  verdict(stage) {
    const { t, state, shown } = stage;
    if (state === "ready") return "";
    if (state !== "done") return undefined;
    if (shown.part === "learn") {
      const divergence = stage.status()!.measures[0]!;
      return t(divergence > POOR_FIT ? "end.poor" : `end.${shown.task}`, { divergence: formatNumber(divergence, 2) });
    }
    const now = inspection(stage);
    if (!now) return undefined;
    if (shown.part === "sample") {
      const count = formatCount(now.counts!.reduce((sum, count) => sum + count));
      return t(now.distance! > 0.1 ? "end.frozen" : "end.sampled", { count, gap: formatPercent(now.distance) });
    }
    const trapped = lowestShare({ ...now, states: [now.descent] }) === 0;
    return t(trapped ? "end.annealed" : "end.untrapped", { share: formatPercent(lowestShare(now), 0) });
  },

  tries: {
    anneal: { settings: { part: "anneal" } },
    quench: { settings: { part: "anneal", coolingSweeps: 1 }, pace: 10 },
    "no-hidden": { settings: { part: "learn", hidden: 0 } },
    encoder: { settings: { part: "learn", task: "encoder" } },
  },
});
