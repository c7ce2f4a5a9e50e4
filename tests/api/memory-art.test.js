import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, dataFile, range, seededRandom } from "../support/api.js";

const parse = (text) => text.split(" ").map((word) => [...word].map(Number));
const randomRows = (random, rows, units) => range(rows).map(() => range(units).map(() => +(random() < 0.4)));
const count = (row) => row.filter(Boolean).length;

test("a search by hand: choice, match, reset, and then resonance", () => {
  const weights = { topDown: parse("100000 111011") };
  const net = new Network({ model: "art", vigilance: 0.7, staged: true, weights });
  const data = new Dataset({ inputs: parse("111100") });
  const stages = range(6).map(() => (net.step(data), net.inspect()));
  assert.deepEqual(
    stages.map(({ stage, tried }) => `${stage} ${tried.at(-1)}`),
    ["choice 0", "match 0", "reset 0", "choice 1", "match 1", "resonance 1"],
  );
  assertClose(stages[0], { scores: [1 / 1.5, 3 / 5.5], matches: [1 / 4, 3 / 4] });
  assert.deepEqual(net.weights.topDown, parse("100000 111000"));
  assertClose(net.weights.bottomUp[1], [1 / 3.5, 1 / 3.5, 1 / 3.5, 0, 0, 0]);
});

test("categories settle and stay, in stages or not, and each row matches its own", () => {
  const random = seededRandom(1);
  for (const seed of range(30)) {
    const [inputs, vigilance] = [randomRows(random, 25, 5 + 5 * seed), (seed % 11) / 10];
    const data = new Dataset({ inputs });
    const [net, staged] = [false, true].map((staged) => new Network({ model: "art", vigilance, staged, seed }));
    assert.equal(net.train(data).stopped, "goal");
    staged.train(data);
    const [weights, categories] = [net.weights, net.predict(inputs)];
    assert.deepEqual(staged.weights, weights);
    assert.deepEqual(net.train(data, { shuffle: true }), { epochs: 1, loss: 0, stopped: "goal" });
    assert.deepEqual(net.weights, weights);
    inputs.forEach((row, index) => {
      if (count(row) === 0) return assert.deepEqual(categories[index], [-1]);
      const template = weights.topDown[categories[index][0]];
      assert.ok(template.every((on, unit) => on <= row[unit]) && count(template) / count(row) >= vigilance);
    });
  }
});

test("more vigilance gives finer categories on real digits", () => {
  const inputs = dataFile("digits-8x8-test.csv")
    .rows.slice(0, 300)
    .map((row) => row.slice(0, 64).map((ink) => +(ink > 7)));
  const counts = [0.2, 0.4, 0.6, 0.8, 1].map((vigilance) => {
    const net = new Network({ model: "art", vigilance });
    net.train(new Dataset({ inputs }));
    return net.evaluate(new Dataset({ inputs })).categories;
  });
  assert.ok(counts.every((found, index) => index === 0 || found > counts[index - 1]));
  assert.equal(counts.at(-1), new Set(inputs.map(String)).size);
});

test("an all-zero or unknown pattern has no category, and old categories survive new ones", () => {
  const net = new Network({ model: "art", vigilance: 0 });
  assert.equal(net.train(new Dataset({ inputs: parse("000000") })).stopped, "goal");
  net.step(new Dataset({ inputs: parse("000000") }));
  assert.deepEqual([net.inspect().stage, net.weights.topDown], ["empty", []]);
  net.train(new Dataset({ inputs: parse("110000 000000 001100") }));
  assert.deepEqual(net.predict(parse("110000 000000 001100 000011")), [[0], [-1], [1], [-1]]);
  net.train(new Dataset({ inputs: parse("000011") }));
  assert.deepEqual(net.predict(parse("110000 001100 000011")), [[0], [1], [2]]);
});

test("a full network says that it stalled, and bad patterns are refused", () => {
  const net = new Network({ model: "art", maxCategories: 2 });
  assertClose(net.train(new Dataset({ inputs: parse("100 010 001") })).loss, 1 / 3);
  assert.equal(net.train(new Dataset({ inputs: parse("100 010 001") })).stopped, "stalled");
  assertRefused(() => net.predict([[1, -1, 0]]), "not-binary", "0 and 1");
  assertRefused(() => net.train(new Dataset({ inputs: parse("10") })), "wrong-input-count");
  assertRefused(() => new Network({ model: "art", vigilance: 1.1 }), "out-of-range", "vigilance");
  assertRefused(() => new Network({ model: "art" }).train(new Dataset({ inputs: [Array(2501).fill(1)] })), "too-large");
});

test("the next row can be chosen, in the middle of a search too", () => {
  const net = new Network({ model: "art", staged: true, shuffle: true, seed: 1 });
  const data = new Dataset({ inputs: parse("1100 1110 0111 1011") });
  for (const row of [2, 0, 3, 3, 1]) {
    net.step(data);
    net.edit("next", { row });
    net.step(data);
    assert.equal(net.inspect().row, row);
  }
  assertRefused(() => net.edit("next", { row: 4 }), "not-whole", "row");
});
