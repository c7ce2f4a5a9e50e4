// Where the series comes from, and its forecasts to take away.
import { downloads, html, nothing, range, select, type TableSetting } from "#kit";
import type { Hindsight } from "../../api/models/temporal.ts";
import { credit } from "../../views/credit.ts";
import { csvOffer } from "../../views/csv.ts";
import { tablePicker } from "../../views/table-picker.ts";
import type { Preview } from "../../views/table-reading.ts";
import type { Series } from "./series.ts";
import { type ForecastStage, MODELS } from "./settings.ts";
import { PATH_STEPS } from "./timeline.ts";

/** The last input that was a column of numbers, and not one of the 0/1 inputs that stand for words. */
function lastNumbers(preview?: Preview): number | null {
  const { inputNames = [], textInputs = [] } = preview?.data ?? {};
  const words = textInputs.flatMap(({ name, values }) => values.map((value) => `${name}=${value}`));
  const place = inputNames.map((name) => words.includes(name)).lastIndexOf(false);
  return place < 0 ? null : place;
}

async function forecastRows(stage: ForecastStage, { values, testFrom, start }: Series) {
  const { t } = stage;
  const columns = await Promise.all(
    MODELS.map(async (run) => {
      const past = await stage.ask<Hindsight>("forecasts", { ahead: stage.settings.ahead }, run);
      const future = await stage.ask<number[]>("path", { steps: PATH_STEPS }, run);
      return [...Array<null>(past.first).fill(null), ...past.values, ...future];
    }),
  );
  const part = (time: number) => t(time < testFrom ? "set.train" : time < values.length ? "set.test" : "source.future");
  return [
    [t("source.time"), t("source.part"), t("chart.actual"), ...MODELS.map((model) => t(`model.${model}`))],
    ...range(values.length + PATH_STEPS).map((time) => [
      start + time,
      part(time),
      values[time],
      ...columns.map((own) => own[time]),
    ]),
  ];
}

export function sourcePanel(stage: ForecastStage, series: Series) {
  const { t } = stage;
  const { table, column } = stage.shown;
  const onTable = (table: TableSetting | null, preview?: Preview) =>
    stage.set({ table, column: lastNumbers(preview), origin: null });
  const options = series.columns.map((label, value) => ({ label, value }));
  const columnChoice = select({
    label: t("setting.column"),
    value: column ?? options.length - 1,
    options,
    onChange: (column) => stage.set({ column }),
  });
  const offer = csvOffer(t("source.save"), "forecasts", () => forecastRows(stage, series));
  return html`<div class="columns wide-first">
    <div class="stack">
      ${tablePicker(stage, { label: t("source.own"), options: { target: [] }, onTable })}
      ${!table ? credit(t, "sunspots") : options.length > 1 ? columnChoice : nothing}
    </div>
    <div class="stack">${stage.hides("download", offer.label) ? nothing : downloads(stage, [offer])}</div>
  </div>`;
}
