import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, formatRules, Network, parseRules } from "neuroslate";
import { assertClose, assertRefused, labelledData, mean, range, seededRandom } from "../support/api.js";

const LEARNERS = [
  { model: "rules" },
  { model: "fuzzy" },
  { model: "rules", method: "rough" },
  { model: "fuzzy", method: "wang-mendel" },
];

test("steel-plate faults, held out over five splits", (context) => {
  const steel = labelledData("steel-plates-faults.csv");
  for (const [model, least] of Object.entries({ bp: 0.73, svm: 0.74, rules: 0.6, fuzzy: 0.6 })) {
    const accuracies = range(5, 1).map((seed) => {
      const [train, held] = steel.split({ seed });
      const net = new Network({ model, seed });
      net.train(train);
      const { rules } = net.weights;
      if (rules) assert.ok(rules.length <= 21 && rules.every((rule) => rule.if.length <= 4));
      return net.evaluate(held).accuracy;
    });
    context.diagnostic(`${model}: ${mean(accuracies).toFixed(4)}`);
    assert.ok(mean(accuracies) >= least, `${model} scores ${mean(accuracies)}`);
  }
});

test("covering finds a known rule among idle inputs, with short numbers", () => {
  const random = seededRandom(1);
  const inputs = range(400).map(() => range(4).map(() => Math.floor(random() * 20) + 0.5));
  const labels = inputs.map(([, heat, , oil]) => (heat > 12 && oil < 7 ? "fault" : "sound"));
  const net = new Network({ model: "rules" });
  assert.equal(net.train(new Dataset({ inputs, labels, inputNames: ["a", "heat", "b", "oil"] })).loss, 0);
  const faults = net.weights.rules.filter((rule) => rule.then.name === "fault");
  assert.match(formatRules(faults), /^IF (heat > 12 AND oil <= 7|oil <= 7 AND heat > 12) THEN fault CF 0\.9\d$/);
});

test("each learner solves XOR, and goes on from a saved file as if never stopped", () => {
  const inputs = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const iris = labelledData("iris.csv");
  for (const options of LEARNERS.map((learner) => ({ ...learner, seed: 1 }))) {
    const xor = new Network(options);
    xor.train(new Dataset({ inputs, labels: [false, true, true, false] }));
    assert.deepEqual(xor.classify(inputs), [false, true, true, false]);
    const whole = new Network(options);
    const { epochs } = whole.train(iris);
    let net = new Network(options);
    for (let step = 0; step < epochs; step++) (net = Network.load(net.save())).step(iris);
    assert.equal(net.save(), whole.save());
    assert.ok(net.evaluate(iris).accuracy > 0.93);
  }
});

test("a step's counts are those of its rule", () => {
  const [data, net] = [labelledData("wine.csv"), new Network({ model: "rules" })];
  net.step(data);
  const { rule, right, wrong } = net.inspect();
  const holds = (row) =>
    rule.if.every(({ name, test: sign, value }) => row[name.slice(1) - 1] > value === (sign === ">"));
  const { inputs, labels } = data;
  const matched = labels.filter((_, row) => holds(inputs[row]));
  assert.deepEqual(
    [right, right + wrong],
    [matched.filter((label) => label === rule.then.name).length, matched.length],
  );
  assertClose(rule.cf, (right + 1) / (right + wrong + 2), 0.0051);
});

test("numbers are learnt, and explained in the user's units", () => {
  const inputs = range(80).map((index) => [300 + index]);
  const data = new Dataset({ inputs, targets: inputs.map(([x]) => [1000 + 50 * Math.sin(x / 12), 7]) });
  for (const model of ["rules", "fuzzy"]) {
    const net = new Network({ model });
    net.train(data);
    assert.ok(net.evaluate(data).rmse < 5, `${model}: ${net.evaluate(data).rmse}`);
    const { outputs } = net.query("explain", { row: [333.3] });
    assertClose([outputs.map(({ value }) => value)], net.predict([[333.3]]));
    assertClose(outputs[1].value, 7);
  }
});

test("written rules meet a table by name, and learning adds what they miss", () => {
  const data = new Dataset({
    inputNames: ["oil", "heat"],
    inputs: [
      [5, 90],
      [5, 20],
      [0, 20],
      [6, 25],
    ],
    labels: ["hot", "fine", "dry", "fine"],
  });
  const written = (text) =>
    new Network({ model: "rules", weights: { inputs: ["heat", "oil"], rules: parseRules(text) } });
  const net = written("IF heat > 60 THEN hot\nIF heat <= 60 THEN cool\nIF cool AND oil > 2 THEN fine");
  assert.deepEqual(net.evaluate(data).recall.slice(1), [1, 1]);
  assert.equal(net.train(data).loss, 0);
  assert.match(formatRules(net.weights.rules), /^IF heat > 60 THEN hot\n[^]*IF oil <= \d THEN dry/);
  assertRefused(() => written("IF heat > 60 THEN hoot").evaluate(data), "unknown-name", "hoot", "dry, fine, hot");
  const saved = net.save();
  assertRefused(
    () => (net.weights = { ...net.weights, rules: parseRules("IF haet > 1 THEN hot") }),
    "bad-rule",
    "Rule 1",
  );
  assert.equal(net.save(), saved);
});

test("constant columns, and a class named like a column, do no harm", () => {
  const data = new Dataset({
    inputNames: ["a", "b"],
    inputs: [
      [1, 3],
      [2, 3],
      [8, 3],
      [9, 3],
    ],
    labels: ["a", "a", "b", "b"],
  });
  const blank = new Dataset({ inputs: [[1], [1], [1]], labels: ["a", "b", "b"] });
  for (const options of LEARNERS) {
    const [net, guess] = [new Network(options), new Network(options)];
    net.train(data);
    assert.equal(Network.load(net.save()).train(data).loss, 0);
    guess.train(blank);
    if (options.method !== "wang-mendel") assert.deepEqual(guess.classify([[1]]), ["b"]);
  }
});
