import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, mean, range, referenceCases, seededRandom } from "../support/api.js";

const randomRows = (random, rows, columns) => range(rows).map(() => range(columns).map(() => 2 * random() - 1));

/** Random ±1 inputs that open with −1, and what `rule` makes of the inputs so far. */
function sequence(rule, length, seed) {
  const random = seededRandom(seed);
  const bits = range(length).map((time) => (time > 0 && random() < 0.5 ? 1 : -1));
  return { inputs: bits.map((bit) => [bit]), labels: bits.map((_, time) => rule(bits.slice(0, time + 1))) };
}
const echo = (bits) => (bits.at(-3) ?? -1) > 0;
const parity = (bits) => bits.filter((bit) => bit > 0).length % 2 === 1;

function heldOutAccuracy(options, rule, seed) {
  const net = new Network({ ...options, seed });
  net.train(new Dataset(sequence(rule, 256, seed)), options.model === "bp" ? { epochs: 100 } : {});
  return net.evaluate(new Dataset(sequence(rule, 1000, seed + 100))).accuracy;
}

/** Calls `visit(row, index, sameRowOfOther)` for each number of two sets of weights. */
function eachWeight(weights, other, visit) {
  weights.forEach((layer, depth) => {
    for (const [name, table] of Object.entries(layer)) {
      const [rows, others] = name === "b" ? [[table], [other[depth].b]] : [table, other[depth][name]];
      rows.forEach((row, unit) => row.forEach((_, index) => visit(row, index, others[unit])));
    }
  });
}

for (const { name, weights, inputs, targets, expected } of referenceCases("classic").filter(
  ({ kind }) => kind === "elman",
)) {
  test(`${name} agrees with PyTorch`, () => {
    const [net, data] = [new Network({ model: "elman", weights }), new Dataset({ inputs, targets })];
    assertClose(net.predict(inputs), expected.outputs);
    assertClose(net.query("moments", { inputs }).hidden, expected.hidden);
    assertClose(net.gradient(data, { loss: "half-sse" }), expected.gradient);
    assertClose(net.train(data, { loss: "half-sse", epochs: 0 }).loss, expected.loss);
  });
}

test("the gradient through time agrees with finite differences", () => {
  const random = seededRandom(1);
  for (const model of ["jordan", "elman"]) {
    for (const [activations, loss, retention] of [
      [["tanh", "linear"], "half-sse", 0],
      [["sigmoid", "tanh"], "mse", 0.6],
      [["tanh", "sigmoid"], "sse", 0.3],
      [["tanh", "softmax"], "cross-entropy", 0.5],
    ]) {
      const teacher =
        loss === "cross-entropy" ? { labels: range(9).map((row) => row % 3) } : { targets: randomRows(random, 9, 3) };
      const data = new Dataset({ inputs: randomRows(random, 9, 2), ...teacher });
      const net = new Network({ model, layers: [2, 4, 3], activations, retention, scaling: "none", seed: 2, loss });
      const [weights, gradient] = [net.weights, net.gradient(data)];
      eachWeight(weights, gradient, (row, index, slopes) => {
        const own = row[index];
        const [above, below] = [1e-6, -1e-6].map((nudge) => {
          row[index] = own + nudge;
          net.weights = weights;
          return net.train(data, { epochs: 0 }).loss;
        });
        row[index] = own;
        assertClose(slopes[index], (above - below) / 2e-6, 1e-6, `${model} ${loss}`);
      });
    }
  }
});

test("a Jordan network follows its equations", () => {
  const weights = [
    { w: [[0.5]], u: [[-0.8]], b: [0.1] },
    { w: [[2]], b: [0.3] },
  ];
  const first = 2 * Math.tanh(0.6) + 0.3;
  const second = 2 * Math.tanh(0.1 - 0.8 * first) + 0.3;
  const third = 2 * Math.tanh(-0.4 - 0.8 * (0.25 * first + second)) + 0.3;
  const net = new Network({ model: "jordan", weights, retention: 0.25 });
  assertClose(net.predict([[1], [0], [-1]]), [[first], [second], [third]]);
});

test("the one-step gradient is that of a feed-forward network with the context as inputs", () => {
  const random = seededRandom(3);
  const [inputs, targets] = [randomRows(random, 12, 2), randomRows(random, 12, 2)];
  const joined = ([{ w, u, b }, output]) => [{ w: w.map((row, unit) => [...row, ...u[unit]]), b }, output];
  for (const model of ["elman", "jordan"]) {
    const net = new Network({ model, layers: [2, 3, 2], scaling: "none", seed: 4 });
    const { context } = net.query("moments", { inputs });
    const unrolled = new Dataset({ inputs: inputs.map((row, time) => [...row, ...context[time]]), targets });
    const expected = new Network({ model: "bp", weights: joined(net.weights) }).gradient(unrolled, { loss: "sse" });
    const found = net.gradient(new Dataset({ inputs, targets }), { gradient: "one-step", loss: "sse" });
    assertClose(joined(found), expected);
  }
});

test("a step shows the numbers that changed the weights", () => {
  const random = seededRandom(5);
  const data = new Dataset({ inputs: randomRows(random, 10, 1), targets: randomRows(random, 10, 1) });
  const net = new Network({ model: "elman", layers: [1, 3, 1], scaling: "none", seed: 1 });
  const options = { method: "gd", learningRate: 0.1, loss: "half-sse", batchSize: 4 };
  net.step(data, options);
  const earlier = net.inspect();
  net.step(data);
  const { firstRow, context, hidden, hiddenDeltas, outputDeltas, carried, weights, change } = net.inspect();
  assert.equal(firstRow, 4);
  assert.deepEqual(context[0], earlier.hidden[3]);
  const fromOutput = weights[1].w[0][2] * outputDeltas[1][0];
  assertClose(hiddenDeltas[1][2], (1 - hidden[1][2] ** 2) * (fromOutput + carried[1][2]));
  const slope = range(4).reduce((sum, time) => sum + hiddenDeltas[time][2] * context[time][1], 0);
  assertClose(change[0].u[2][1], -0.1 * slope);
  assertClose(net.weights[0].u[2][1], weights[0].u[2][1] - 0.1 * slope);
});

for (const [name, options, rule] of [
  ["Elman recalls the input of two moments ago", { model: "elman" }, echo],
  ["Jordan keeps a running parity", { model: "jordan", teacherForcing: true }, parity],
]) {
  test(`${name}, where a network without context stays at chance`, () => {
    const seeds = range(5, 1);
    for (const seed of seeds) assert.ok(heldOutAccuracy(options, rule, seed) > 0.99);
    const without = mean(seeds.map((seed) => heldOutAccuracy({ model: "bp" }, rule, seed)));
    assert.ok(Math.abs(without - 0.5) < 0.05, String(without));
  });
}

test("saving in the middle of an epoch goes on exactly, by every method", () => {
  const data = new Dataset(sequence(echo, 50, 1));
  for (const model of ["elman", "jordan"]) {
    for (const method of [null, "gd", "momentum", "rprop", "adam"]) {
      const net = new Network({ model, seed: 1, method, batchSize: 7, retention: 0.2 });
      range(11).forEach(() => net.step(data));
      const copy = Network.load(net.save());
      net.train(data, { epochs: 4 });
      copy.train(data, { epochs: 2 });
      copy.train(data, { epochs: 2 });
      assert.deepEqual(copy.weights, net.weights);
    }
  }
});

test("a sequence can be continued from a context", () => {
  const { inputs, labels } = sequence(echo, 20, 2);
  const net = new Network({ model: "elman", seed: 1 });
  net.train(new Dataset({ inputs, labels }), { epochs: 3 });
  const contexts = net.query("moments", { inputs: inputs.slice(0, 12) }).next.slice(-1);
  assert.deepEqual(net.query("moments", { inputs: inputs.slice(12), contexts }).outputs, net.predict(inputs).slice(12));
});

test("a rate that blows up is reported, and leaves a network that answers", () => {
  const random = seededRandom(6);
  const data = new Dataset({ inputs: randomRows(random, 40, 1), targets: randomRows(random, 40, 1) });
  const net = new Network({ model: "jordan", seed: 1 });
  assert.equal(net.train(data, { method: "gd", learningRate: 1000 }).stopped, "diverged");
  assert.ok(Number.isFinite(Network.load(net.save()).predict([[0.5]])[0][0]));
});

test("bad options are refused, and nothing is lost", () => {
  const data = new Dataset(sequence(echo, 20, 1));
  const net = new Network({ model: "elman", seed: 1 });
  net.train(data, { epochs: 2 });
  const saved = net.save();
  assertRefused(() => net.train(data, { shuffle: true }), "no-shuffle", "time order");
  assertRefused(() => net.train(data, { teacherForcing: true }), "unknown-option");
  assertRefused(() => net.query("moments", { inputs: [[1]], contexts: [[0]] }), "wrong-length", "contexts");
  assertRefused(() => (net.weights = [{ w: [[1]], b: [0] }]), "wrong-length");
  assert.equal(net.save(), saved);
  assertRefused(() => new Network({ model: "elman", layers: [1, 2, 2, 1] }), "wrong-length", "layers");
  assertRefused(() => new Network({ model: "elman", layers: [1, 5000, 1] }), "too-large", "5000");
  assertRefused(() => new Network({ model: "jordan", activations: ["relu", "linear"] }), "not-choice", "relu");
});
