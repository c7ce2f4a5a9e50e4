// What the bp model learns: the course's worked examples over many seeds, real tables, and each trick.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import {
  assertClose,
  assertRefused,
  labelledData,
  mean,
  median,
  range,
  referenceCases,
  seededRandom,
} from "../support/api.js";
import { flat, randomRows, xor } from "../support/bp.js";

const { inputs, targets } = referenceCases("bp").find(({ name }) => name === "curve-1-5-1-batch");
const curve = new Dataset({ inputs, targets });
const CURVE = {
  layers: [1, 5, 1],
  activations: ["tanh", "linear"],
  loss: "sse",
  learningRate: 0.01,
  goal: 0.02,
  epochs: 8000,
};
const XOR = {
  layers: [2, 2, 1],
  activations: ["tanh", "tanh"],
  loss: "half-sse",
  learningRate: 0.2,
  goal: 1e-4,
  epochs: 20000,
};

/** Plain batch descent from a uniform start on unscaled rows, unless the options say otherwise. */
const textbook = (options) =>
  new Network({ model: "bp", scaling: "none", start: "uniform", method: "gd", batchSize: 1000, seed: 1, ...options });

/** The share of seeds that reach the goal, and their median epochs. */
function overSeeds(data, options, seeds = 200) {
  const reports = range(seeds, 1).map((seed) => textbook({ ...options, seed }).train(data));
  const reached = reports.filter(({ stopped }) => stopped === "goal");
  return { share: reached.length / seeds, epochs: median(reached.map(({ epochs }) => epochs)) };
}

function assertWithin(value, low, high, name) {
  assert.ok(value >= low && value <= high, `${name}: ${value} is not from ${low} to ${high}`);
}

test("the curve example converges as the course says, under each method", () => {
  // The last three have no figure in the course, but must beat plain descent.
  const table = [
    [{ start: "nguyen-widrow" }, 0.85, 300, 600],
    [{}, 0.85, 2700, 4300],
    [{ method: "momentum" }, 0.95, 370, 580],
    [{ method: "adaptive" }, 0.92, 750, 1250],
    [{ method: "rprop" }, 0.8, 700, 1250],
    [{ method: "levenberg-marquardt" }, 0.93, 10, 25],
    [{ method: "rising-momentum" }, 0.95, 1, 700],
    [{ method: "conjugate-gradient" }, 0.93, 1, 300],
    [{ method: "adam" }, 0.93, 1, 2700],
  ];
  for (const [options, least, fewest, most] of table) {
    const { share, epochs } = overSeeds(curve, { ...CURVE, ...options });
    assertWithin(share, least, 1, JSON.stringify(options));
    assertWithin(epochs, fewest, most, JSON.stringify(options));
  }
});

test("XOR converges from most seeds, and restarts or perturbation rescue the rest", () => {
  assertWithin(overSeeds(xor, XOR).share, 0.75, 0.95, "plain");
  for (const plateau of ["restart", "perturb"]) {
    assertWithin(overSeeds(xor, { ...XOR, plateau }).share, 0.96, 1, plateau);
  }
});

test("defaults classify real tables", () => {
  for (const [name, splits, least] of [
    ["iris", 50, 0.94],
    ["wine", 50, 0.96],
    ["steel-plates-faults", 5, 0.73],
  ]) {
    const data = labelledData(`${name}.csv`);
    const scores = range(splits, 1).map((seed) => {
      const [[train, test], net] = [data.split({ test: 0.3, seed }), new Network({ model: "bp", seed })];
      net.train(train);
      return net.evaluate(test).accuracy;
    });
    assertWithin(mean(scores), least, 1, name);
  }
});

test("defaults fit numbers in raw units, with or without noise", () => {
  const random = seededRandom(8);
  const table = (rows, columns, law) => {
    const inputs = range(rows).map(() => range(columns).map(random));
    return new Dataset({
      inputs: inputs.map((row) => row.map((x) => 5e4 + 300 * x)),
      targets: inputs.map((row) => [law(row)]),
    });
  };
  // Friedman's first problem, with five idle inputs. Its noise alone leaves an R² of 0.97.
  const friedman = ([a, b, c, d, e]) =>
    10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e + 3 * random();
  const tables = [
    [table(600, 10, friedman), 0.9],
    [table(150, 1, ([x]) => Math.sin(12 * x) / 1e6), 0.99],
    [table(60, 3, ([a, b, c]) => 2 * a + 3 * b - c), 0.99],
  ];
  for (const [data, least] of tables) {
    const [[train, test], net] = [data.split({ seed: 1 }), new Network({ model: "bp", seed: 1 })];
    net.train(train);
    assertWithin(net.evaluate(test).r2, least, 1, "R²");
  }
});

test("a Levenberg–Marquardt step solves its equations with the Jacobian of finite differences", () => {
  const data = randomRows(7, 2, 2);
  const net = textbook({ layers: [2, 3, 2], activations: ["tanh", "sigmoid"], method: "levenberg-marquardt" });
  const weights = net.weights;
  const outputs = () =>
    textbook({ weights, activations: ["tanh", "sigmoid"] })
      .predict(data.inputs)
      .flat();
  const columns = weights
    .flatMap(({ w, b }) => [...w, b])
    .flatMap((row) =>
      row.map((weight, place) => {
        const [above, below] = [1e-6, -1e-6].map((step) => ((row[place] = weight + step), outputs()));
        row[place] = weight;
        return above.map((y, index) => (y - below[index]) / 2e-6);
      }),
    );
  net.step(data);
  const { damping, layers } = net.inspect();
  const change = flat(layers.map((layer) => layer.change));
  const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  const left = outputs().map(
    (y, index) =>
      y -
      data.targets.flat()[index] +
      dot(
        columns.map((column) => column[index]),
        change,
      ),
  );
  // Jᵀ(e + J·Δw) + μ·Δw = 0, and μ has since fallen tenfold.
  assertClose(
    columns.map((column, place) => dot(column, left) + 10 * damping * change[place]),
    change.map(() => 0),
    1e-8,
  );
});

test("Levenberg–Marquardt refuses a large network and cross-entropy", () => {
  const train = (options) => () => textbook({ method: "levenberg-marquardt", ...options }).train(xor);
  assertRefused(train({ layers: [2, 400, 1] }), "too-large-for-marquardt", "1000", "1601", "conjugate-gradient");
  assertRefused(train({ activations: ["tanh", "sigmoid"], loss: "cross-entropy" }), "marquardt-loss");
});

test("second-order methods solve a linear problem in a few steps, and then stall", () => {
  const data = randomRows(30, 4, 1);
  for (const [method, epochs] of [
    ["conjugate-gradient", 8],
    ["levenberg-marquardt", 4],
  ]) {
    const net = textbook({ layers: [4, 1], method });
    net.train(data, { epochs });
    assertClose(flat(net.gradient(data)), [0, 0, 0, 0, 0], 1e-4, method);
    assert.equal(net.train(data, { epochs: 1000 }).stopped, "stalled");
  }
});

test("the adaptive rate grows when the error falls, and undoes a step that raises it", () => {
  const net = textbook({ ...CURVE, method: "adaptive", learningRate: 0.5, goal: null });
  const seen = new Set();
  for (let epoch = 0, rate = 0.5; epoch < 200; epoch++) {
    const [weights, { loss }] = [net.weights, net.train(curve, { epochs: 0 })];
    const after = net.train(curve, { epochs: 1 }).loss;
    const factor = after < loss ? 1.05 : after === loss ? 0.7 : 1;
    if (factor === 0.7) assert.deepEqual(net.weights, weights);
    assert.ok(after <= 1.04 * loss);
    assertClose(net.inspect().learningRate, (rate *= factor), 1e-12);
    seen.add(factor);
  }
  assert.equal(seen.size, 3);
});

test("MATLAB's momentum is ours at 1 − m times the rate, and rising momentum stops at its cap", () => {
  const run = (options) => {
    const net = textbook({ ...CURVE, method: "momentum", momentum: 0.75, epochs: 40, ...options });
    net.train(curve);
    return net;
  };
  assertClose(run({ momentumForm: "matlab" }).weights, run({ learningRate: 0.0025 }).weights, 1e-12);
  assertClose(run({ method: "rising-momentum" }).inspect().momentum, 0.4);
  assertClose(run({ method: "rising-momentum", momentumGrowth: 0.1 }).inspect().momentum, 0.75);
});

test("output limiting frees a saturated unit, and still reaches small errors", () => {
  const data = new Dataset({ inputs: [[1]], targets: [[1]] });
  const stuck = { weights: [{ w: [[-10]], b: [-10] }], activations: ["sigmoid"], loss: "half-sse", learningRate: 2 };
  assert.ok(textbook(stuck).train(data, { epochs: 2000 }).loss > 0.49);
  const net = textbook({ ...stuck, outputLimiting: true });
  net.step(data);
  assertClose(net.inspect().layers[0].delta, [[-0.01 * 0.99]], 1e-9);
  assert.equal(net.train(data, { epochs: 20000, goal: 1e-5 }).stopped, "goal");
});

test("restarts keep the best weights so far", () => {
  const net = textbook({
    ...CURVE,
    layers: [1, 2, 1],
    method: "momentum",
    goal: null,
    plateau: "restart",
    plateauEpochs: 10,
  });
  let best = Infinity;
  for (let epoch = 0, escapes = 0; epoch < 1500; epoch++) {
    const { loss } = net.train(curve, { epochs: 1 });
    assert.ok(loss <= best);
    if (net.inspect().escapes > escapes) [escapes, best] = [escapes + 1, loss];
  }
  assert.ok(net.inspect().escapes > 2);
  assertClose(21 * net.evaluate(curve).rmse ** 2, net.train(curve, { epochs: 0 }).loss);
});

test("sample noise is fresh at each presentation, and smooths the fit as ridge regression would", () => {
  const data = new Dataset({ inputs: [[-1], [1]], targets: [[-1], [1]] });
  const net = textbook({ layers: [1, 1], noise: 0.5, learningRate: 0.002 });
  const noise = range(1000).map(() => (net.step(data), net.inspect().inputs[1][0] - 1));
  assertClose([mean(noise), Math.sqrt(mean(noise.map((value) => value ** 2)))], [0, 0.5], 0.05);
  net.train(data, { epochs: 5000 });
  assertClose(net.weights[0].w, [[1 / (1 + 0.5 ** 2)]], 0.05);
});

test("shift shows a picture at each nearby place", () => {
  const data = new Dataset({ inputs: [range(15).map((pixel) => Number(pixel === 7))], targets: [[1]] });
  const net = textbook({ layers: [15, 1], shift: 1, imageWidth: 5 });
  const places = new Set(range(100).map(() => (net.step(data), net.inspect().inputs[0].indexOf(1))));
  assert.deepEqual(places, new Set([1, 2, 3, 6, 7, 8, 11, 12, 13]));
});

test("error tolerance skips the samples that are close enough, in the user's units", () => {
  const data = new Dataset({ inputs: [[0], [1], [2]], targets: [[100], [300], [500]] });
  const net = textbook({
    layers: [1, 1],
    scaling: "standard",
    method: "momentum",
    batchSize: 1,
    tolerance: 20,
    learningRate: 0.002,
  });
  net.train(data, { epochs: 500 });
  const [weights, worst] = [
    net.weights,
    Math.max(...net.predict(data.inputs).map(([y], row) => Math.abs(y - data.targets[row][0]))),
  ];
  assertWithin(worst, 2, 20, "the largest error");
  net.train(data);
  assert.deepEqual(net.weights, weights);
});

test("the genetic algorithm learns XOR, and hands its weights on to backpropagation", () => {
  const finished = range(200, 1).filter((seed) => {
    const net = textbook({ ...XOR, seed });
    const before = net.train(xor, { epochs: 0 }).loss;
    const { loss } = net.train(xor, { method: "genetic", goal: 0.02, epochs: 300 });
    const { best } = net.inspect().population;
    assert.deepEqual([best.genes, best.fitness], [flat(net.weights), -loss]);
    assert.ok(loss < before);
    assert.equal(net.train(xor, { method: "gd", epochs: 0 }).loss, loss);
    return loss <= 0.02 && net.train(xor, { goal: 1e-4, epochs: 20000 }).stopped === "goal";
  });
  assertWithin(finished.length / 200, 0.7, 1, "the share of seeds");
});

test("the genetic algorithm trains hard limiters", () => {
  const { share } = overSeeds(
    xor,
    { layers: [2, 4, 1], activations: ["step", "step"], method: "genetic", goal: 0, epochs: 300 },
    30,
  );
  assertWithin(share, 0.8, 1, "seeds");
});
