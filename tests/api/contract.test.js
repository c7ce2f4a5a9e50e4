// What every model promises, present and future.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Dataset, Network, NeuroslateError, parameters } from "neuroslate";
import { range, seededRandom } from "../support/api.js";

const random = seededRandom(1);
const rowsOf = (rows, columns, cell) => range(rows).map((row) => range(columns).map((column) => cell(row, column)));
// Unscaled, overlapping and sorted by class, as real tables come.
const inputs = rowsOf(30, 3, (row, column) => 10 ** column * (Math.floor(row / 10) * (column - 1) + 1.5 * random()));
const signs = (columns) => rowsOf(3, columns, () => (random() < 0.5 ? -1 : 1));
const bits = rowsOf(6, 6, (row, column) => Number(row === column || random() < 0.3));

const CLASSES = { inputs, labels: range(30).map((row) => "abc"[Math.floor(row / 10)]) };
const NUMBERS = {
  inputs: inputs.map(([a, b, c]) => [a, b / 10, c / 100]),
  targets: inputs.map(([a, b]) => [a + b / 10]),
};
const SPECIAL_DATA = {
  hopfield: { inputs: signs(24) },
  bam: { inputs: signs(12), targets: signs(8) },
  boltzmann: { inputs: bits },
  art: { inputs: bits },
  som: { inputs },
  cmac: NUMBERS,
  gmdh: NUMBERS,
  adaline: NUMBERS,
  hebb: NUMBERS,
  jordan: NUMBERS,
};
const DAMAGE = [null, -1, 0, 0.5, 7, 1e9, 1e308, "x", true, [], [0], [[]], {}];
const MOST_DAMAGED = 600;

/** The path to every entry of a saved file, but of a long list only the first two and the last. */
function paths(value, path = []) {
  if (typeof value !== "object" || value === null) return [];
  const keys = Object.keys(value).filter(
    (_, index, all) => !Array.isArray(value) || index < 2 || index === all.length - 1,
  );
  return keys.flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])]);
}

for (const model of Object.keys(parameters().models)) {
  describe(model, () => {
    const rows = SPECIAL_DATA[model] ?? CLASSES;
    const data = new Dataset(rows);
    const create = () => new Network({ model, seed: 5 });
    const state = (network) => ({ ...JSON.parse(network.save()), settings: undefined });

    test("trains with its defaults, and predicts finite numbers", () => {
      const network = create();
      const report = network.train(data);
      assert.ok(Number.isFinite(report.loss) && report.stopped !== "diverged", JSON.stringify(report));
      const before = network.save();
      const outputs = network.predict(rows.inputs);
      assert.ok(outputs.length === data.rows && outputs.flat().every(Number.isFinite));
      network.evaluate(data);
      assert.deepEqual(network.predict(rows.inputs), outputs);
      assert.equal(network.save(), before);
      assert.deepEqual(Network.load(before).predict(rows.inputs), outputs);
    });

    test("trains the same in one call, in two, and step by step", () => {
      const [once, twice, stepped] = range(3).map(create);
      const { epochs } = once.train(data, { epochs: 6 });
      if (twice.train(data, { epochs: 3 }).stopped === "epochs") twice.train(data);
      for (let last; !last || (last.epoch < epochs && !last.stopped);) last = stepped.step(data);
      assert.deepEqual(state(twice), state(once));
      assert.deepEqual(state(stepped), state(once));
    });

    test("goes on exactly from a save at any step", () => {
      for (const steps of [0, 1, 7, 45]) {
        const original = create();
        range(steps).forEach(() => original.step(data));
        const loaded = Network.load(original.save());
        assert.deepEqual(loaded.train(data, { epochs: 2 }), original.train(data, { epochs: 2 }));
        assert.equal(loaded.save(), original.save());
      }
    });

    test("refuses a damaged save or works on, and never traps", () => {
      const network = create();
      network.train(data, { epochs: 2 });
      const text = network.save();
      const all = paths(JSON.parse(text)).flatMap((path) => DAMAGE.map((damage) => [path, damage]));
      const pick = seededRandom(2);
      let refused = 0;
      for (const [path, damage] of all.filter(() => pick() < MOST_DAMAGED / all.length)) {
        const saved = JSON.parse(text);
        path.slice(0, -1).reduce((parent, key) => parent[key], saved)[path.at(-1)] = damage;
        let loaded;
        try {
          loaded = Network.load(JSON.stringify(saved));
          assert.ok(loaded.predict(rows.inputs.slice(0, 2)).flat().every(Number.isFinite));
          loaded.step(data);
          loaded.inspect();
        } catch (error) {
          assert.ok(error instanceof NeuroslateError, `${path.join(".")} = ${JSON.stringify(damage)}: ${error.stack}`);
          refused++;
        }
        loaded?.free();
      }
      assert.ok(refused > 0);
    });
  });
}
