import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, labelledData, range, seededRandom } from "../support/api.js";

const known = (x) => 1 + 2 * x[0] * x[1] + 0.5 * x[2] ** 2 - x[4];

function sample(rule, seed, { rows = 200, columns = 8, noise = 0, low = -1, high = 1 } = {}) {
  const random = seededRandom(seed);
  const inputs = range(rows).map(() => range(columns).map(() => low + (high - low) * random()));
  return new Dataset({ inputs, targets: inputs.map((row) => [rule(row) + noise * Math.sqrt(12) * (random() - 0.5)]) });
}

function grown(data, options) {
  const net = new Network({ model: "gmdh", seed: 1, ...options });
  net.train(data);
  return net;
}

const formulaOf = (net) =>
  Object.fromEntries(net.query("formula")[0].map(({ coefficient, factors }) => [factors.join("·"), coefficient]));

test("a known polynomial is recovered exactly among irrelevant inputs, in the user's units", () => {
  const expected = { "": 1, 4: -1, "0·1": 2, "2·2": 0.5 };
  for (const seed of range(10, 1)) {
    const formula = formulaOf(grown(sample(known, seed, seed % 2 ? {} : { low: -2, high: 5 }), { seed }));
    assert.deepEqual(Object.keys(formula).sort(), Object.keys(expected).sort());
    assertClose(formula, expected, 1e-7);
  }
});

test("under noise, growth stops itself and the true terms stand out", () => {
  for (const seed of range(10, 1)) {
    const net = new Network({ model: "gmdh", seed });
    assert.equal(net.train(sample(known, seed, { noise: 0.1 })).stopped, "validation");
    assertClose(formulaOf(net), { "": 1, 4: -1, "0·1": 2, "2·2": 0.5 }, 0.15);
    assert.ok(net.evaluate(sample(known, seed + 50)).rmse < 0.1);
  }
});

test("a unit is a least-squares fit of the fitting rows, ranked by its error on the others", () => {
  const data = sample(known, 1, { rows: 90, columns: 5, noise: 0.2 });
  const net = new Network({ model: "gmdh", scaling: "none", ordered: true, check: 1 / 3, width: 3 });
  net.step(data);
  const [{ tried, kept, candidates }] = net.inspect().outputs[0].layers;
  assert.deepEqual([tried, kept], [10, 3]);
  const { inputs, targets } = data;
  candidates.forEach(({ signals, coefficients, fitRmse, checkRmse }, rank) => {
    const terms = inputs
      .map((row) => signals.map((signal) => row[signal]))
      .map(([u, v]) => [1, u, v, u * v, u * u, v * v]);
    const errors = terms.map((row, at) => row.reduce((sum, term, k) => sum - term * coefficients[k], targets[at][0]));
    // At the least squares, the errors are at right angles to every term.
    for (const k of range(6))
      assertClose(
        range(60).reduce((sum, at) => sum + errors[at] * terms[at][k], 0),
        0,
        1e-7,
      );
    assertClose(fitRmse, Math.hypot(...errors.slice(0, 60)) / Math.sqrt(60));
    assertClose(checkRmse, Math.hypot(...errors.slice(60)) / Math.sqrt(30));
    assert.ok(rank === 0 || rank === kept || checkRmse >= candidates[rank - 1].checkRmse);
  });
});

test("without the formula, the last kept unit answers, and a layer that does no better is dropped", () => {
  const data = sample(known, 2, { noise: 0.3 });
  for (const keepInputs of [true, false]) {
    const net = grown(data, { simplify: false, ordered: true, check: 0.25, keepInputs });
    const best = net.inspect().outputs[0].layers.map(({ candidates }) => candidates[0].checkRmse);
    best.slice(1).forEach((error, layer) => {
      assert.equal(error ** 2 < 0.95 * best[layer] ** 2, layer < best.length - 2);
    });
    assertClose(net.evaluate(data.split({ test: 0.25, ordered: true })[1]).rmse, best.at(-2));
  }
});

test("one input, equal inputs and constants are no trouble", () => {
  const quartic = ([x]) => x ** 4 - x;
  assert.ok(grown(sample(quartic, 1, { columns: 1 })).evaluate(sample(quartic, 2, { columns: 1 })).rmse < 1e-6);
  const inputs = range(40).map((row) => [row % 2, row % 2, 7, (row >> 1) % 2]);
  const xor = new Dataset({ inputs, targets: inputs.map((row) => [row[0] ^ row[3], 5]) });
  assert.ok(grown(xor).evaluate(xor).rmse < 1e-6);
});

test("classes grow a network each", () => {
  const [train, held] = labelledData("iris.csv").split({ seed: 1 });
  assert.ok(grown(train).evaluate(held).accuracy > 0.85);
});

test("growth goes on exactly after loading, and starts again on other rows", () => {
  const data = sample(known, 3, { noise: 0.1 });
  const net = new Network({ model: "gmdh", seed: 5 });
  net.step(data);
  const copy = Network.load(net.save());
  for (const each of [net, copy]) each.train(data);
  assert.equal(copy.save(), net.save());
  assert.equal(net.train(data).epochs, 0);
  assert.deepEqual(new Network({ model: "gmdh", weights: net.weights }).weights, net.weights);
  const other = sample((x) => x[6] * x[7], 4);
  net.train(other);
  assert.ok(net.evaluate(other).rmse < 1e-6);
});

test("too few rows, too much work and a unit that reads a later one are refused", () => {
  assertRefused(() => grown(sample(known, 1, { rows: 5 })), "too-few-to-grow", "8", "5");
  const wide = new Dataset({ inputs: Array(2500).fill(range(500)), targets: range(2500).map((row) => [row]) });
  assertRefused(() => grown(wide), "too-large-to-grow", "124750");
  const weights = { inputs: 2, outputs: [{ units: [{ signals: [0, 2], coefficients: range(6) }] }] };
  assertRefused(() => new Network({ model: "gmdh", weights }), "not-whole", "signals");
});

test("cubic terms, which no single unit holds, are recovered too", () => {
  for (const [rule, expected] of [
    [(x) => 3 + x[0] ** 2 * x[1] - 2 * x[5], { "": 3, "0·0·1": 1, 5: -2 }],
    [(x) => x[0] * x[1] * x[2] + x[0], { "0·1·2": 1, 0: 1 }],
  ]) {
    const exact = range(20, 1).filter((seed) => {
      const formula = formulaOf(grown(sample(rule, seed), { seed }));
      return Object.keys({ ...formula, ...expected }).every((key) => Math.abs(formula[key] - expected[key]) < 1e-6);
    });
    assert.ok(exact.length >= 17, `${exact.length} of 20`);
  }
});

test("one strong input among sixty does not crowd out a weaker pair", () => {
  const rule = (x) => 2 * x[2] + x[0] * x[1];
  const net = grown(sample(rule, 1, { rows: 600, columns: 60, noise: 0.05 }), { simplify: false });
  assert.ok(net.evaluate(sample(rule, 2, { columns: 60 })).rmse < 0.15);
});

test("without scaling, the formula keeps its tiny coefficients and gains no empty terms", () => {
  const formula = formulaOf(
    grown(
      sample((x) => 1e-10 * known(x), 1),
      { scaling: "none" },
    ),
  );
  assert.deepEqual(Object.keys(formula).sort(), ["", "0·1", "2·2", "4"]);
  assertClose(formula["0·1"], 2e-10, 1e-17);
});
