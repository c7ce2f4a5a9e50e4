import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, labelledData, mean, range, referenceCases, seededRandom } from "../support/api.js";

const svm = (options) => new Network({ model: "svm", seed: 1, ...options });
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const KERNELS = {
  linear: dot,
  rbf: (a, b, { gamma }) => Math.exp(-gamma * (dot(a, a) + dot(b, b) - 2 * dot(a, b))),
  polynomial: (a, b, { gamma, degree }) => (gamma * dot(a, b) + 1) ** degree,
};

function coefficientsOf({ rows, coefficients }, count) {
  const all = Array(count).fill(0);
  rows.forEach((row, place) => (all[row] = coefficients[place]));
  return all;
}

function cloud(seed, count) {
  const random = seededRandom(seed);
  const inputs = range(count).map(() => range(3).map(() => 2 * random() - 1));
  inputs[1] = inputs[0];
  const heights = inputs.map(([x, y, z]) => x * y + z / 2 + (random() - 0.5) / 2);
  return { inputs, heights, labels: heights.map((height, row) => (row < 2 ? 2 * row - 1 : Math.sign(height))) };
}

for (const { name, inputs, labels, probes, train, expected } of referenceCases("classic").filter(
  ({ kind }) => kind === "svm",
)) {
  test(`${name} agrees with scikit-learn, from labels or from targets of ±1`, () => {
    for (const teacher of [{ labels }, { targets: labels.map((label) => [label]) }]) {
      const net = svm({ scaling: "none" });
      assert.equal(net.train(new Dataset({ inputs, ...teacher }), train).stopped, "goal");
      assertClose(net.predict(inputs).flat(), expected.decisionOnInputs, 1e-4);
      assertClose(net.predict(probes).flat(), expected.decisionOnProbes, 1e-4);
      const [machine] = net.weights.machines;
      assertClose(machine.b, expected.b, 1e-4);
      assertClose(coefficientsOf(machine, inputs.length).map(Math.abs), expected.alphas, 1e-3);
      if (expected.w) assertClose(machine.w, expected.w, 1e-4);
    }
  });
}

test("two points take one step, as worked by hand", () => {
  const net = svm({ scaling: "none", kernel: "linear" });
  const data = new Dataset({
    inputs: [
      [0, 0],
      [2, 0],
    ],
    labels: ["a", "b"],
  });
  assert.equal(net.step(data).stopped, "goal");
  assertClose(net.inspect(), {
    rows: [1, 0],
    errors: [1, -1],
    kernels: [4, 0, 0],
    curvature: 4,
    after: [0.5, -0.5],
  });
  assertClose(net.query("margins"), [{ alphas: [0.5, 0.5], margins: [1, 1], width: 2 }]);
});

test("every solution meets the Karush–Kuhn–Tucker conditions, for classes and for numbers", () => {
  for (const seed of range(24)) {
    const { inputs, heights, labels } = cloud(seed, 20 + 3 * seed);
    const options = {
      kernel: Object.keys(KERNELS)[seed % 3],
      C: [0.1, 1, 30, 5][seed % 4],
      gamma: 0.8,
      degree: 2,
      epsilon: 0.1,
    };
    for (const fits of [false, true]) {
      const net = svm({ scaling: "none", ...options });
      const { loss } = net.train(new Dataset(fits ? { inputs, targets: heights.map((y) => [y]) } : { inputs, labels }));
      const [machine] = net.weights.machines;
      const betas = coefficientsOf(machine, inputs.length);
      const answers = inputs.map(
        (x) =>
          dot(
            betas,
            inputs.map((z) => KERNELS[options.kernel](x, z, options)),
          ) + machine.b,
      );
      assertClose(net.predict(inputs).flat(), answers, 1e-8);
      assertClose(mean(betas), 0);
      const losses = betas.map((beta, row) => {
        const error = (fits ? heights : labels)[row] - answers[row];
        const excess = fits ? Math.abs(error) - options.epsilon : error * labels[row];
        assert.ok(Math.abs(beta) <= options.C && beta * (fits ? error : labels[row]) >= 0);
        if (beta !== 0) assert.ok(excess > -1e-4);
        if (Math.abs(beta) < options.C) assert.ok(excess < 1e-4);
        return fits ? error ** 2 : Math.max(0, excess);
      });
      assertClose(loss, mean(losses), 1e-8);
    }
  }
});

test("several classes vote, and the explanation adds up", () => {
  const [train, held] = labelledData("wine.csv").split({ seed: 2 });
  const net = svm();
  const { loss } = net.train(train);
  assert.ok(net.evaluate(held).accuracy > 0.94 && loss < 0.01);
  const [row] = held.inputs;
  const { machines, outputs } = net.query("explain", { row });
  const votes = [0, 0, 0];
  for (const { classes, decision, terms, b } of machines) {
    assertClose(mean(terms) * terms.length + b, decision);
    votes[classes[Number(decision > 0)]]++;
  }
  assert.deepEqual(
    outputs.map((output) => Math.round(output) + 0),
    votes,
  );
  assert.deepEqual(net.predict([row]), [outputs]);
});

test("numbers are fitted in the user's units", () => {
  const inputs = range(60).map((index) => [1000 + 10 * index]);
  const data = new Dataset({ inputs, targets: inputs.map(([x]) => [500 * Math.sin(x / 100), x / 1e4]) });
  const net = svm();
  const { loss } = net.train(data);
  assertClose(Math.sqrt(loss), net.evaluate(data).rmse, 1e-6);
  assert.ok(net.evaluate(data).r2 > 0.99);
});

test("a machine saved at any step goes on to the same bits", () => {
  const data = labelledData("iris.csv");
  const whole = svm();
  whole.train(data);
  let net = svm();
  for (let steps = 0; !net.step(data).stopped; steps++) if (steps % 37 === 0) net = Network.load(net.save());
  assert.deepEqual(net.weights, whole.weights);
  assert.deepEqual(net.train(data), { epochs: 0, loss: whole.train(data).loss, stopped: "goal" });
});

test("new settings or rows give the optimum of the new problem", () => {
  const [first, second] = [1, 2]
    .map((seed) => cloud(seed, 50 - 10 * seed))
    .map(({ inputs, labels }) => new Dataset({ inputs, labels }));
  const [net, fresh] = [svm({ scaling: "none" }), svm({ scaling: "none" })];
  net.train(first, { C: 100 });
  net.train(first, { C: 0.5 });
  assert.ok(net.weights.machines[0].coefficients.every((beta) => Math.abs(beta) <= 0.5));
  net.train(second, { kernel: "linear" });
  fresh.train(second, { kernel: "linear", C: 0.5 });
  assert.deepEqual(net.weights, fresh.weights);
  assert.deepEqual(svm({ weights: net.weights }).predict(first.inputs), net.predict(first.inputs));
});

test("a table too large for a kernel method is refused, and nothing is lost", () => {
  const { inputs, labels } = cloud(1, 10_001);
  const net = svm({ scaling: "none" });
  net.train(new Dataset({ inputs: inputs.slice(0, 30), labels: labels.slice(0, 30) }));
  const saved = net.save();
  assertRefused(() => net.train(new Dataset({ inputs, labels })), "too-large", "kernel method", "10001", "10000");
  const huge = new Dataset({
    inputs: [
      [1e200, 0, 0],
      [0, 0, 0],
    ],
    labels: [1, -1],
  });
  assertRefused(() => net.train(huge), "unsolvable");
  assertRefused(() => net.train(huge, { C: 0 }), "out-of-range", "C");
  assertRefused(
    () => (net.weights = { ...net.weights, rows: net.weights.rows.map((row) => row + 100) }),
    "not-support-rows",
  );
  assert.equal(net.save(), saved);
});
