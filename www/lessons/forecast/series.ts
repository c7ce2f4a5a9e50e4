// The series and each model's forecasts of it, as the figures read them.
import { clamp, classColour, formatNumber, type Palette } from "#kit";
import type { ForecastInspection } from "../../api/models/temporal.ts";
import type { Hindsight } from "../../api/models/temporal.ts";
import { type ForecastStage, MODELS } from "./settings.ts";

const FIRST_YEAR = 1700;

export type Model = (typeof MODELS)[number];
export type Series = ReturnType<typeof readSeries>;

export const colourOf = (palette: Palette, model: Model) =>
  classColour(palette, [1, 2, 3, 0, 9][MODELS.indexOf(model)]);

/** With its trailing zero, so that 16.0 lines up with 17.5. */
export const formatError = (error?: number) =>
  error && error >= 1e-4 && error < 999 ? error.toPrecision(3) : formatNumber(error);

export function readSeries(stage: ForecastStage) {
  const { table, lags } = stage.shown;
  const { ahead, origin } = stage.settings;
  const constant = { run: "last", refresh: "edit" } as const;
  const source = stage.probe<{ values: number[]; columns: string[] }>("series", undefined, constant);
  const values = source?.values ?? [];
  const testFrom = stage.probe<ForecastInspection>("inspect", undefined, constant)?.testFrom ?? 0;
  const refresh = values.length > 2000 ? "slow" : "frame";
  const forecasts = MODELS.map((run) => stage.probe<Hindsight>("forecasts", { ahead }, { run, refresh }));
  const hindsightOf = (model: Model) => forecasts[MODELS.indexOf(model)];
  return {
    values,
    columns: source?.columns ?? [],
    testFrom,
    origin: clamp(
      origin ?? testFrom + Math.round(0.63 * (values.length - testFrom)),
      Math.max(lags, testFrom),
      values.length,
    ),
    /** What the axis calls the first value. */
    start: table ? 1 : FIRST_YEAR,
    hindsightOf,
    errorOf: (model: Model) => hindsightOf(model)?.testRmse ?? undefined,
  };
}
