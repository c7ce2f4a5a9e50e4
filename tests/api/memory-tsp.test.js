import assert from "node:assert/strict";
import { test } from "node:test";
import { Simulation } from "neuroslate";
import { assertClose, assertRefused, dataFile, median, range, seededRandom } from "../support/api.js";

const citiesOf = (name) => dataFile(name).rows.map((row) => row.slice(0, 2).map(Number));
const between = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The length of the tour that the outputs themselves spell, or infinity if they spell none. */
function solve(options) {
  const run = new Simulation("tsp", options);
  const { stopped } = run.run();
  const { outputs, valid, length } = run.inspect();
  run.free();
  const positions = outputs.map((row) => range(row.length).filter((position) => row[position] > 0.5));
  const spelled = positions.every((own) => own.length === 1) && new Set(positions.flat()).size === outputs.length;
  assert.deepEqual([valid, stopped], [spelled, spelled ? "goal" : "stalled"]);
  if (!spelled) return assert.equal(length, null) ?? Infinity;
  const stops = range(outputs.length).map((position) => options.cities[positions.flat().indexOf(position)]);
  const total = stops.reduce((sum, stop, index) => sum + between(stop, stops.at(index - 1)), 0);
  assertClose(length, total, total * 1e-12);
  return total;
}

test("10 cities: at least 95 of 100 seeds are valid, with the median within 2% of the optimum", () => {
  const cities = citiesOf("tsp-10.csv");
  const ratios = range(100).map((seed) => solve({ cities, seed }) / 2.690671);
  assert.ok(ratios.filter(Number.isFinite).length >= 95);
  assert.ok(median(ratios) <= 1.02);
});

test("30 cities: at least 85 of 100 seeds are valid and within 20% of the optimum", () => {
  const cities = citiesOf("tsp-30.csv");
  assert.ok(range(100).filter((seed) => solve({ cities, seed }) / 423.740563 <= 1.2).length >= 85);
  assertClose(new Simulation("tsp", { cities }).query("yardstick").length, 423.740563, 1e-6);
});

test("it works on scattered, clustered, collinear and coinciding cities, in any unit", () => {
  const random = seededRandom(1);
  const maps = [
    () => [random(), random()],
    () => [5e6 + 1e4 * random(), -1e4 * random()],
    (city) => [(city % 3) + 0.2 * random(), (city % 2) + 0.2 * random()],
    () => [1e-6 * random(), 0],
    (city) => [city % 2, city % 3],
    (city) => (city ? [random(), random()] : [9, 9]),
  ];
  const ratios = range(48).map((seed) => {
    const cities = range(3 + (seed >> 1)).map(maps[seed % maps.length]);
    return solve({ cities, seed }) / new Simulation("tsp", { cities }).query("yardstick").length;
  });
  assert.ok(ratios.filter(Number.isFinite).length >= 46, `${ratios}`);
  assert.ok(median(ratios) < 1.05);
  assert.equal(solve({ cities: Array(4).fill([2, 2]), seed: 1 }), 0);
});

test("the corners of a regular polygon are visited in order", () => {
  for (const count of [3, 4, 5, 8, 20]) {
    const cities = range(count).map((city) => [Math.cos, Math.sin].map((of) => of((2 * Math.PI * city) / count)));
    for (const seed of range(5)) assertClose(solve({ cities, seed }), 2 * count * Math.sin(Math.PI / count));
  }
});

test("weak penalties give an invalid tour, and the 1985 energy seldom a valid one", () => {
  const cities = citiesOf("tsp-10.csv");
  for (const seed of range(5)) assert.equal(solve({ cities, seed, cityPenalty: 0.2, positionPenalty: 0.2 }), Infinity);
  const valid = range(60).filter((seed) => solve({ cities, seed, energy: "1985" }) < Infinity).length;
  assert.ok(valid > 0 && valid < 30, `${valid}`);
});

test("the energy of a valid tour is its scaled length", () => {
  const cities = citiesOf("tsp-10.csv");
  const run = new Simulation("tsp", { cities, seed: 1 });
  run.run();
  const longest = Math.max(...cities.flatMap((a) => cities.map((b) => between(a, b))));
  assertClose(run.inspect().energy, run.inspect().length / longest);
});

test("too few, too many and misshapen cities are refused", () => {
  assertRefused(() => new Simulation("tsp", {}), "too-few-cities");
  assertRefused(() => new Simulation("tsp", { cities: Array(101).fill([0, 0]) }), "too-large", "100");
  assertRefused(() => new Simulation("tsp", { cities: Array(3).fill([0, 0, 0]) }), "wrong-length", "cities");
  assertRefused(() => new Simulation("tsp", { cities: Array(3).fill([0, NaN]) }), "not-numbers", "cities");
});
