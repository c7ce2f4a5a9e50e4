import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast, Simulation, windows } from "neuroslate";
import { assertClose, assertRefused, dataFile, mean, range } from "../support/api.js";

const sunspots = dataFile("sunspots-yearly.csv").rows.map(([, count]) => Number(count));
const testFrom = 1921 - 1700;
const networks = ["bp", "elman", "jordan", "gmdh"];

test("windows pair each stretch with a later value", () => {
  const data = windows(Float64Array.of(1, 2, 3, 4, 5, 6), { lags: 3, ahead: 2 });
  assert.deepEqual(data.inputs, [
    [1, 2, 3],
    [2, 3, 4],
  ]);
  assert.deepEqual(data.targets, [[5], [6]]);
});

test("on sunspots the baselines are 18.0 and 30.4, and BP beats the linear model on average", () => {
  const results = range(8, 1).map((seed) => forecast(sunspots, { testFrom, seed }));
  assertClose(results[0].baselines, { linear: 18.0, last: 30.4 }, 0.05);
  assert.ok(mean(results.map(({ testRmse }) => testRmse)) < 17.5);
  const { first, values, testRmse } = results[0];
  const squares = sunspots.slice(testFrom).map((count, year) => (count - values[testFrom + year - first]) ** 2);
  assertClose(testRmse, Math.sqrt(mean(squares)));
});

test("nothing from the future reaches a forecast", () => {
  const altered = sunspots.map((count, year) => (year < testFrom ? count : 1000 + 7 * count));
  for (const model of [...networks, "linear", "last"]) {
    const [one, other] = [sunspots, altered].map((series) => {
      const { first, values } = forecast(series, { model, testFrom, seed: 1, epochs: 10, ahead: 4 });
      return values.slice(0, testFrom + 4 - first);
    });
    assert.deepEqual(one, other, model);
  }
});

test("many steps ahead is one step ahead, fed its own forecasts", () => {
  for (const model of networks) {
    const options = { model, testFrom: 100, seed: 1, epochs: 10 };
    const series = sunspots.slice(0, 130);
    const { future } = forecast(series, { ...options, ahead: 3 });
    assertClose(forecast([...series, future[0], future[1]], options).future[0], future[2], 1e-9, model);
    assertClose(forecast(sunspots.slice(0, 133), { ...options, ahead: 3 }).values.at(-1), future[2], 1e-9, model);
  }
});

test("a trend far from zero is followed past the training range", () => {
  const rule = (time) => 1e6 + 3 * time + 20 * Math.sin(time / 2);
  for (const model of networks) {
    const { future } = forecast(range(120).map(rule), { model, seed: 1, epochs: 20, ahead: 10 });
    assertClose(future, range(10, 120).map(rule), 1e-3, model);
  }
});

test("every network beats the linear model by far on a chaotic map", () => {
  let x = 0.3;
  const series = range(300).map(() => (x = 3.9 * x * (1 - x)));
  for (const model of networks) {
    const { testRmse, baselines } = forecast(series, { model, lags: 2, seed: 1 });
    assert.ok(testRmse < baselines.linear / 2, `${model}: ${testRmse}`);
  }
});

test("a logarithm makes steady growth linear, and errors stay in the series' units", () => {
  const series = range(40).map((time) => 2 * 1.1 ** time);
  const { future, baselines } = forecast(series, { model: "linear", lags: 1, transform: "log", test: 0.025 });
  assertClose(future, [2 * 1.1 ** 40], 1e-6);
  assertClose(baselines.last, series[39] - series[38]);
});

test("with nothing held out there is no test score", () => {
  const { testRmse, baselines, future } = forecast(sunspots, { model: "gmdh", test: 0, ahead: 11 });
  assert.deepEqual([testRmse, baselines.linear, future.length], [null, null, 11]);
});

test("a training that blows up says so", () => {
  assert.equal(forecast(sunspots, { seed: 1, network: { method: "gd", learningRate: 100 } }).stopped, "diverged");
});

test("series that will not do are refused", () => {
  assertRefused(() => forecast([1, 2, 3]), "short-series", "3 values", "12");
  assertRefused(() => windows([1, 2, 3], { lags: 3 }), "short-series", "at least 4");
  assertRefused(() => forecast(sunspots, { testFrom: 15 }), "short-training", "15");
  assertRefused(() => forecast([...sunspots, NaN]), "not-numbers", "series");
  assertRefused(() => forecast(sunspots, { transform: "log" }), "untransformable", "Value 12");
  assertRefused(() => forecast(sunspots, { window: 3 }), "unknown-option", "window");
  assertRefused(() => forecast(range(50_000), { lags: 1000 }), "too-large", "50000000");
  assertRefused(() => forecast(sunspots, { ahead: 0 }), "not-whole", "ahead");
  const run = new Simulation("forecast", { series: sunspots, model: "linear" });
  assertRefused(() => run.query("path", { from: 3, steps: 2 }), "not-whole", "from");
  assert.equal(run.query("path", { from: 12, steps: 2 }).length, 2);
});
