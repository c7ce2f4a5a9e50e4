// Time series: windows of past values, and forecasts beside their baselines.
import { Dataset } from "./dataset.ts";
import { given, only, seeded, tool } from "./engine.ts";
import type { Forecast, ForecastModel, ForecastSettings, Hindsight } from "./models/temporal.ts";
import { Simulation } from "./simulation.ts";

const listed = (series: ArrayLike<number>) => (ArrayBuffer.isView(series) ? Array.from(series) : (series as number[]));

/** Rows in time order: each window of `lags` values, and the value `ahead` steps after its end. */
export function windows(series: ArrayLike<number>, options: { lags: number; ahead?: number }): Dataset {
  return new Dataset(
    tool<{ inputs: number[][]; targets: number[][] }>("windows", {
      ...only(options, ["lags", "ahead"]),
      series: listed(series),
    }),
  );
}

/** Trains on the start of a series, tests on its end beside two baselines, and forecasts `ahead` values more. */
export function forecast(
  series: ArrayLike<number>,
  options?: ForecastSettings & { ahead?: number; epochs?: number; seed?: number },
): Forecast {
  const { ahead = 1, ...settings } = { ...given(options), ...seeded(options), series: listed(series) };
  function trained<Result>(changes: ForecastSettings, read: (run: Simulation<"forecast">) => Result): Result {
    const run = new Simulation("forecast", { ...settings, ...changes });
    try {
      // A distance that is out of range is refused before the training, not after it.
      run.query("forecasts", { ahead });
      run.run();
      return read(run);
    } finally {
      run.free();
    }
  }
  const hindsight = (run: Simulation<"forecast">) => run.query<Hindsight>("forecasts", { ahead });
  const baseline = (model: ForecastModel) => trained({ model, network: undefined }, hindsight).testRmse;
  return trained({}, (run) => ({
    ...hindsight(run),
    seed: settings.seed,
    stopped: run.status.stopped!,
    testFrom: run.inspect().testFrom,
    baselines: { linear: baseline("linear"), last: baseline("last") },
    future: run.query<number[]>("path", { steps: ahead }),
  }));
}
