// One run proves little, so this sets the two energies side by side over many seeds.
import { button, formatPercent, html, type JobResult, panel, type Plan, range } from "#kit";
import { yardstickOf } from "./map.ts";
import { citiesOf } from "./maps.ts";
import type { TourStage } from "./settings.ts";

const SEEDS = 20;
/** Each energy's own penalty and distance weight, which the sliders multiply. */
const USUAL = { annealed: [2, 1], 1985: [500, 500] };
const ENERGIES = ["annealed", "1985"] as const;

export function tourPlan(values: TourStage["settings"]): Plan {
  const { energy, penalty, distanceWeight, duration, seed } = values;
  const [usualPenalty, usualWeight] = USUAL[energy];
  return {
    simulation: "tsp",
    options: {
      cities: citiesOf(values),
      energy,
      cityPenalty: penalty * usualPenalty,
      positionPenalty: penalty * usualPenalty,
      distanceWeight: distanceWeight * usualWeight,
      duration,
      seed,
    },
  };
}

const keyOf = ({ shown }: TourStage) => ({ ...shown, energy: "", seed: 0 });

export function runTrials(stage: TourStage): void {
  const job = (seed: number) => ENERGIES.map((energy) => ({ plan: tourPlan({ ...stage.shown, energy, seed }) }));
  stage.batch("trials").start(range(SEEDS, 1).flatMap(job), keyOf(stage));
}

export function trialsPanel(stage: TourStage) {
  const { t, shown } = stage;
  const [trials, best] = [stage.batch("trials"), yardstickOf(stage)];
  const current = trials.key === JSON.stringify(keyOf(stage));
  const row = (energy: (typeof ENERGIES)[number], column: number) => {
    const own = trials.results.filter(
      (result, job): result is JobResult => current && job % 2 === column && !!result && "status" in result,
    );
    const lengths = own.flatMap(({ status }) => status.measures[1] ?? []).sort((a, b) => a - b);
    const median = (lengths[(lengths.length - 1) >> 1] + lengths[lengths.length >> 1]) / 2;
    return html`<tr class=${energy === shown.energy ? "current" : ""}>
      <th class="text" scope="row">${t(`choice.energy.${energy}`)}</th>
      <td>${own.length ? `${lengths.length} / ${own.length}` : "–"}</td>
      <td>${formatPercent(Math.round(1000 * (median / (best?.length ?? NaN) - 1)) / 1000 + 0)}</td>
    </tr>`;
  };
  const tools = button({
    label: t("trials.run", { count: SEEDS }),
    icon: "play",
    kind: "quiet",
    disabled: current,
    onClick: () => runTrials(stage),
  });
  return panel(
    stage,
    { name: "trials", title: t("trials.title"), tools },
    html`<table class="data">
      <tr>
        <th class="text">${t("setting.energy")}</th>
        <th>${t("trials.valid")}</th>
        <th>${t("trials.excess")}</th>
      </tr>
      ${ENERGIES.map(row)}
    </table>`,
  );
}
