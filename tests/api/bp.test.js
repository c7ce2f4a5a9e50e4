// The bp model against reference values, finite differences and its own invariants.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, labelledData, range, referenceCases, seededRandom } from "../support/api.js";
import { METHODS, flat, randomRows, xor } from "../support/bp.js";

const cases = referenceCases("bp");

// Single precision keeps about seven digits, and training lets the differences grow.
for (const [precision, tolerance] of Object.entries({ f64: 1e-9, f32: 1e-4 })) {
  test(`the reference cases hold within ${tolerance} in ${precision}`, () => {
    assert.equal(cases.length, 12);
    for (const { name, layers, activations, weights, inputs, targets, train, expected } of cases) {
      const net = new Network({ model: "bp", layers, activations, weights, precision });
      const data = new Dataset({ inputs, targets });
      const found = {
        outputsBefore: net.predict(inputs),
        gradient: net.gradient(data, { loss: train.loss }),
        lossBefore: net.train(data, { loss: train.loss, epochs: 0 }).loss,
        lossAfter: net.train(data, { ...train, shuffle: false }).loss,
        weightsAfter: net.weights,
      };
      assertClose(found, expected, tolerance, name);
    }
  });
}

test("inspect gives the numbers of the textbook's formulas, which lead to the reference weights", () => {
  for (const name of ["single-sigmoid-one-step", "deep-1-3-3-3-1-pattern"]) {
    const { activations, weights, inputs, targets, train, expected } = cases.find((one) => one.name === name);
    const [net, data] = [new Network({ model: "bp", activations, weights }), new Dataset({ inputs, targets })];
    const sum = (values) => values.reduce((total, value) => total + value, 0);
    for (let step = 0; step < train.epochs * inputs.length; step++) {
      const [row, before] = [step % inputs.length, net.weights];
      net.step(data, { ...train, shuffle: false });
      const seen = net.inspect();
      assert.deepEqual([seen.rows, seen.inputs, seen.targets], [[row], [inputs[row]], [targets[row]]]);
      seen.layers.forEach((layer, index) => {
        const x = index ? seen.layers[index - 1].output[0] : inputs[row];
        const nets = before[index].w.map((w, unit) => sum(w.map((w, from) => w * x[from])) + before[index].b[unit]);
        const output = nets.map((net) => 1 / (1 + Math.exp(-net)));
        const above = seen.layers[index + 1];
        const blame = (unit) => sum(above.delta[0].map((delta, to) => delta * before[index + 1].w[to][unit]));
        const delta = output.map((y, unit) => y * (1 - y) * (above ? blame(unit) : y - targets[row][unit]));
        const times = (factor) => ({
          w: delta.map((delta) => x.map((x) => factor * delta * x)),
          b: delta.map((delta) => factor * delta),
        });
        const [gradient, change] = [times(1), times(-train.learningRate)];
        assertClose(layer, { net: [nets], output: [output], delta: [delta], gradient, change }, 1e-14);
        assert.deepEqual(layer.weights, before[index]);
      });
    }
    assertClose(net.weights, expected.weightsAfter);
  }
});

test("gradients agree with finite differences for every loss and activation", () => {
  const data = randomRows(9, 3, 3);
  for (const last of ["sigmoid", "tanh", "linear", "relu", "softmax"]) {
    const losses = ["sse", "half-sse", "mse", ...(last === "sigmoid" || last === "softmax" ? ["cross-entropy"] : [])];
    for (const loss of losses) {
      const options = { model: "bp", activations: [last, "tanh", last], scaling: "none" };
      const net = new Network({ ...options, layers: [3, 5, 2, 3], start: "uniform", seed: 1 });
      const [weights, gradient] = [net.weights, flat(net.gradient(data, { loss }))];
      const numerical = weights
        .flatMap(({ w, b }) => [...w, b])
        .flatMap((row) =>
          row.map((weight, place) => {
            const [above, below] = [1e-6, -1e-6].map((step) => {
              row[place] = weight + step;
              net.weights = weights;
              return net.train(data, { loss, epochs: 0 }).loss;
            });
            row[place] = weight;
            return (above - below) / 2e-6;
          }),
        );
      assertClose(gradient, numerical, 1e-7, `${last} ${loss}`);
    }
  }
});

test("decay adds l1·sign(w) + l2·w to the gradient of weights, and leaves biases alone", () => {
  const data = randomRows(5, 3, 2);
  for (const method of ["gd", "adaptive"]) {
    const net = new Network({ model: "bp", layers: [3, 5, 2], start: "uniform", scaling: "none", seed: 2 });
    const [weights, gradient] = [net.weights, net.gradient(data)];
    net.train(data, { method, momentum: 0, learningRate: 0.01, l1: 0.2, l2: 0.3, epochs: 1 });
    const expected = weights.map(({ w, b }, layer) => ({
      w: w.map((row, unit) =>
        row.map((w, from) => w - 0.01 * (gradient[layer].w[unit][from] + 0.2 * Math.sign(w) + 0.3 * w)),
      ),
      b: b.map((b, unit) => b - 0.01 * gradient[layer].b[unit]),
    }));
    assertClose(net.weights, expected, 1e-14);
  }
});

test("steps, short calls, saving and loading all give the bits of one long call", () => {
  const data = randomRows(23, 4, 2);
  const tricks = [
    {},
    { noise: 0.1, shift: 1, l2: 0.01, outputLimiting: true },
    { plateau: "perturb", plateauEpochs: 1, perturbation: 0.3, tolerance: 0.05 },
  ];
  for (const [index, trick] of tricks.entries()) {
    for (const method of METHODS) {
      const make = () => new Network({ model: "bp", hidden: [5], seed: 3, precision: index % 2 ? "f32" : "f64" });
      const options = { method, batchSize: 5, ...trick };
      const [whole, halves] = [make(), make()];
      whole.train(data, { ...options, epochs: 12 });
      halves.train(data, { ...options, epochs: 6 });
      halves.train(data);
      let stepped = make();
      while (stepped.step(data, options).epoch < 12) stepped = Network.load(stepped.save());
      const state = (net) => JSON.parse(net.save()).state;
      assert.deepEqual(state(halves), state(whole), `${method} ${index}`);
      assert.deepEqual(state(stepped), state(whole), `${method} ${index}`);
    }
  }
});

test("each start draws what it says", () => {
  const draw = (start, more) => new Network({ model: "bp", layers: [4, 50, 30], start, seed: 5, ...more }).weights;
  const assertFills = (values, limit) => {
    const largest = Math.max(...values.flat().map(Math.abs));
    assert.ok(largest <= limit && largest > 0.9 * limit, `${largest} of ${limit}`);
  };
  assertFills(flat(draw("uniform")), 1);
  assertFills(flat(draw("uniform", { startRange: 7 })), 7);
  assertFills(draw("glorot")[1].w, Math.sqrt(6 / 80));
  assertFills(draw("he")[0].w, Math.sqrt(6 / 4));
  const [[hidden, output], beta] = [draw("nguyen-widrow"), 0.7 * 50 ** (1 / 4)];
  for (const row of hidden.w) assertClose(Math.hypot(...row), beta);
  assertFills(hidden.b, beta);
  assertFills(output.w, 1);
});

test("classes take n outputs, or n − 1, under any squashing output", () => {
  const iris = labelledData("iris.csv");
  const pair = new Dataset({ inputs: xor.inputs, labels: ["no", "yes", "yes", "no"] });
  const shapes = [
    [iris, { layers: [4, 8, 3] }, 3],
    [iris, { layers: [4, 8, 2] }, 2],
    [iris, { coding: "n-1" }, 2],
    [iris, { hidden: [8], activations: ["tanh", "tanh"], coding: "n-1" }, 2],
    [iris, { activations: ["relu", "linear"] }, 3],
    [pair, { layers: [2, 8, 1] }, 1],
    [pair, { layers: [2, 8, 1], activations: ["tanh", "tanh"] }, 1],
  ];
  for (const [data, options, outputs] of shapes) {
    const net = new Network({ model: "bp", seed: 1, ...options });
    net.train(data);
    assert.equal(net.predict(data.inputs)[0].length, outputs);
    assert.ok(net.evaluate(data).accuracy > 0.95, JSON.stringify(options));
    assert.deepEqual(Network.load(net.save()).classify(data.inputs), net.classify(data.inputs));
  }
  assertRefused(() => new Network({ model: "bp", layers: [4, 5, 1] }).train(iris), "outputs-for-classes", "3", "1");
});

test("hard limiters predict, and refuse a gradient", () => {
  const weights = [
    {
      w: [
        [1, 1],
        [1, 1],
      ],
      b: [-1, -2],
    },
    { w: [[1, -1]], b: [-0.5] },
  ];
  const net = new Network({ model: "bp", weights, activations: ["step", "sign"] });
  assert.deepEqual(net.predict(xor.inputs), [[-1], [1], [1], [-1]]);
  assert.deepEqual(net.query("units", { inputs: [[0, 1]] }), [[[1, 0]], [[1]]]);
  assertRefused(() => net.train(xor), "no-slope", "step", "genetic");
  assertRefused(() => net.gradient(xor), "no-slope");
});

test("a muted unit or link acts as if it were not there, does not learn, and comes back as it was", () => {
  const data = randomRows(12, 2, 1);
  for (const method of METHODS) {
    const net = new Network({ model: "bp", layers: [2, 3, 1], start: "uniform", scaling: "none", seed: 4 });
    net.edit("weight", { layer: 0, unit: 1, from: 0, value: 0.625 });
    net.edit("weight", { layer: 1, unit: 0, value: -0.25 });
    const [hidden, output] = net.weights;
    assert.deepEqual([hidden.w[1][0], output.b], [0.625, [-0.25]]);
    net.edit("mute", { layer: 0, unit: 2, off: true });
    net.edit("mute", { layer: 0, unit: 1, from: 0, off: true });
    const weights = [
      { w: [hidden.w[0], [0, hidden.w[1][1]]], b: hidden.b.slice(0, 2) },
      { w: [output.w[0].slice(0, 2)], b: output.b },
    ];
    assertClose(net.predict(data.inputs), new Network({ model: "bp", weights }).predict(data.inputs), 1e-15);
    const before = net.train(data, { method, epochs: 0 }).loss;
    assert.ok(net.train(data, { epochs: 20 }).loss < before, method);
    assert.deepEqual([net.weights[0].w[1][0], net.query("units", { inputs: [[1, 1]] })[0][0][2]], [0, 0]);
    const loaded = Network.load(net.save());
    for (const part of loaded.inspect().muted) loaded.edit("mute", { ...part, off: false });
    assert.deepEqual([loaded.weights[0].w[1][0], loaded.weights[1].w[0][2]], [0.625, output.w[0][2]]);
  }
});

test("divergence stops with finite weights and loss, and training can go on", () => {
  const data = randomRows(20, 3, 1);
  for (const precision of ["f64", "f32"]) {
    for (const batchSize of [1, 20]) {
      const net = new Network({ model: "bp", hidden: [6], activation: "linear", precision, seed: 1 });
      const report = net.train(data, { method: "momentum", learningRate: 5, batchSize, epochs: 1000 });
      assert.equal(report.stopped, "diverged");
      assert.ok(report.epochs < 50 && [report.loss, ...flat(net.weights)].every(Number.isFinite));
      assert.deepEqual(Network.load(net.save()).weights, net.weights);
      net.weights = new Network({ model: "bp", layers: [3, 6, 1], seed: 1 }).weights;
      assert.equal(net.train(data, { learningRate: 0.001, epochs: 5 }).stopped, "epochs");
    }
  }
});

test("bad options are refused by name, and change nothing", () => {
  const make = (options) => () => new Network({ model: "bp", ...options });
  assertRefused(make({ layers: [3] }), "too-few-layers", "[3]");
  assertRefused(make({ weights: [] }), "too-few-layers");
  assertRefused(make({ layers: [2, 0, 1] }), "not-whole", "layers");
  assertRefused(make({ layers: [1e5, 1e5, 1e5] }), "too-large", "weights", "2000000");
  assertRefused(make({ layers: range(99).map(() => 2) }), "too-large", "layers");
  assertRefused(make({ layers: [2, 2, 1], hidden: [2] }), "either-option", "hidden", "layers");
  assertRefused(make({ layers: [2, 2, 1], activations: ["tanh"] }), "wrong-length", "activations");
  assertRefused(make({ activations: ["tansig"] }), "not-choice", "tansig", "tanh");
  assertRefused(make({ layers: [2, 1], weights: [{ w: [[1]], b: [0] }] }), "wrong-length", "w");
  assertRefused(make({ precision: "f32", weights: [{ w: [[1e39]], b: [0] }] }), "weights-overflow");
  const net = make({ layers: [2, 3, 1] })();
  const saved = net.save();
  assertRefused(() => net.train(xor, { loss: "cross-entropy" }), "cross-entropy-output", "linear");
  assertRefused(() => net.train(randomRows(4, 2, 2)), "wrong-target-count");
  assertRefused(() => net.train(xor, { shift: 1 }), "not-an-image");
  assertRefused(() => net.edit("mute", { layer: 1, unit: 0 }), "mute-output");
  assertRefused(() => net.edit("weight", { layer: 0, unit: 3, value: 1 }), "not-whole", "unit");
  assertRefused(() => net.query("units", { inputs: [[1]] }), "wrong-length", "inputs");
  assert.equal(net.save(), saved);
});

test("a damaged saved state is refused, or works", () => {
  const [data, random] = [randomRows(8, 2, 1), seededRandom(1)];
  const pick = (items) => items[Math.floor(random() * items.length)];
  for (const method of METHODS) {
    const net = new Network({ model: "bp", hidden: [3], seed: 1 });
    net.train(data, { method, batchSize: 3, plateau: "restart", plateauEpochs: 1, epochs: 5 });
    net.edit("mute", { layer: 0, unit: 1 });
    for (let trial = 0; trial < 150; trial++) {
      const saved = JSON.parse(net.save());
      let [holder, key] = [saved, "state"];
      while (holder[key] && typeof holder[key] === "object" && Object.keys(holder[key]).length && random() < 0.9) {
        [holder, key] = [holder[key], pick(Object.keys(holder[key]))];
      }
      holder[key] = pick([null, -1, 0, 1, 7, 1e300, "x", [], [1], {}]);
      try {
        const loaded = Network.load(JSON.stringify(saved));
        loaded.train(data, { epochs: 2 });
        assert.ok(flat(Network.load(loaded.save()).weights).every(Number.isFinite));
      } catch (error) {
        assert.equal(error.name, "NeuroslateError", `${method} ${key}: ${error}`);
      }
    }
  }
});
