import assert from "node:assert/strict";
import { test } from "node:test";
import { approximate, Dataset, formatRules, Network, reduct, Simulation } from "neuroslate";
import { assertRefused, range, seededRandom } from "../support/api.js";

// Rows 1 and 4 look the same and differ in class. "smell" repeats "noise".
const TABLE = {
  inputNames: ["noise", "heat", "smell"],
  inputs: [
    [0, 1, 0],
    [1, 1, 1],
    [1, 2, 1],
    [0, 0, 0],
    [1, 1, 1],
    [0, 2, 0],
  ],
  labels: ["bad", "bad", "bad", "good", "good", "bad"],
};

test("approximations, the core and a reduct are as worked by hand", () => {
  const whole = approximate(TABLE);
  assert.deepEqual(whole.approximations, [
    { lower: [0, 2, 5], upper: [0, 1, 2, 4, 5] },
    { lower: [3], upper: [1, 3, 4] },
  ]);
  assert.deepEqual([whole.dependency, whole.core], [4 / 6, [1]]);
  assert.deepEqual(approximate(TABLE, { attributes: [1] }).blocks, [[3], [0, 1, 4], [2, 5]]);
  assert.equal(approximate(TABLE, { attributes: [] }).dependency, 0);
  const reduced = reduct(new Dataset(TABLE));
  assert.deepEqual(reduced.kept, [0, 1]);
  assert.deepEqual(formatRules(reduced.base.rules).split("\n"), [
    "IF noise = 0 AND heat = 1 THEN bad",
    "IF heat = 2 THEN bad",
    "IF heat = 0 THEN good",
    "IF heat = 1 THEN bad CF 0.6666666666666666",
    "IF noise = 1 AND heat = 1 THEN good CF 0.5",
  ]);
});

test("a reduct of any table keeps the dependency, spares nothing, and its rules give back the certain rows", () => {
  for (const seed of range(40)) {
    const random = seededRandom(seed);
    const inputs = range(10 + seed).map(() => range(6).map((column) => Math.floor(random() * (2 + (column % 2)))));
    const labels = inputs.map(([a, b, c], row) => (row < 3 || row % 7 === 0 ? row % 3 : (a + b * c) % 3));
    const certainRows = (attributes) =>
      range(inputs.length).filter((row) =>
        inputs.every(
          (other, at) =>
            labels[at] === labels[row] || attributes.some((column) => other[column] !== inputs[row][column]),
        ),
      );
    const spares = (attributes, left) => certainRows(attributes.filter((at) => at !== left)).length === certain.length;
    const certain = certainRows(range(6));
    const { kept, core, dependency, base } = reduct({ inputs, labels });
    assert.deepEqual(certainRows(kept), certain);
    assert.equal(dependency, certain.length / inputs.length);
    assert.ok(!kept.some((attribute) => spares(kept, attribute)));
    assert.deepEqual(
      core,
      range(6).filter((attribute) => !spares(range(6), attribute)),
    );
    const net = new Network({ model: "rules", method: "rough" });
    net.train(new Dataset({ inputs, labels }));
    assert.deepEqual(net.weights.rules, base.rules);
    assert.deepEqual(
      net.classify(certain.map((row) => inputs[row])),
      certain.map((row) => labels[row]),
    );
  }
});

test("the reduct of a wide table is the attributes that decide it", () => {
  const random = seededRandom(1);
  const inputs = range(1000).map(() => range(30).map(() => Math.floor(3 * random())));
  assert.deepEqual(reduct({ inputs, labels: inputs.map((row) => (row[0] + row[5] * row[9]) % 3) }).kept, [0, 5, 9]);
});

test("the reduction can be stepped, and bad tables are refused", () => {
  const table = { ...TABLE, classes: ["bad", "good"], labels: [0, 0, 0, 1, 1, 0] };
  const stepped = new Simulation("reduction", { table });
  stepped.step();
  assert.deepEqual(stepped.inspect().steps, [{ attribute: 2, certain: 4, dropped: true }]);
  stepped.run();
  assert.deepEqual(stepped.inspect(), reduct(TABLE));
  assertRefused(() => reduct({ ...TABLE, labels: ["bad"] }), "wrong-length", "labels");
  assertRefused(() => reduct(TABLE, { attributes: [3] }), "not-whole", "attributes");
  assertRefused(() => reduct({ inputs: [range(101)], labels: [1] }), "too-large", "100");
});
