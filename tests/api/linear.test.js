import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, labelledData, mean, range, referenceCases, seededRandom } from "../support/api.js";

const cases = (kind) => referenceCases("classic").filter((entry) => entry.kind === kind);
const rowsOf = ({ inputs, targets }) => new Dataset({ inputs, targets });
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const randomRows = (random, rows, columns) => range(rows).map(() => range(columns).map(() => 2 * random() - 1));
const corners = [0, 1].flatMap((a) => [0, 1].map((b) => [a, b]));
const gate = (...answers) => new Dataset({ inputs: corners, targets: answers.map((answer) => [answer]) });

function heldOut(options, name) {
  const data = labelledData(name);
  const scores = range(5, 1).map((seed) => {
    const [train, held] = data.split({ seed });
    const net = new Network({ ...options, seed });
    net.train(train);
    return net.evaluate(held).accuracy;
  });
  return mean(scores);
}

test("the perceptron matches the reference, epoch for epoch", () => {
  assert.equal(cases("perceptron").length, 3);
  for (const { weights, train, expected, ...rows } of cases("perceptron")) {
    const net = new Network({ model: "perceptron", weights });
    net.train(rowsOf(rows), { ...train, shuffle: false, epochs: 1 });
    assertClose(net.weights, expected.weightsAfterFirstEpoch);
    assert.deepEqual(net.train(rowsOf(rows), { epochs: 1000 }), {
      epochs: expected.epochs - 1,
      loss: 0,
      stopped: "goal",
    });
    assertClose(net.weights, expected.weightsAfter);
    assert.deepEqual(net.predict(rows.inputs), rows.targets);
  }
});

test("the outlier costs 64 epochs, and 3 under the normalised rule", () => {
  const data = rowsOf(cases("perceptron")[0]);
  assert.equal(new Network({ model: "perceptron" }).train(data).epochs, 64);
  assert.equal(new Network({ model: "perceptron" }).train(data, { rule: "normalised" }).epochs, 3);
});

test("on separable rows the perceptron converges within the bound, and the cosine stays above its floor", () => {
  for (const seed of range(120, 1)) {
    const random = seededRandom(seed);
    const size = 1 + (seed % 8);
    const [teacher] = randomRows(random, 1, size + 1);
    const distance = (row) => dot([...row, 1], teacher) / Math.hypot(...teacher);
    const inputs = randomRows(random, 60, size)
      .map((row) => row.map((value) => value * 3))
      .filter((row) => Math.abs(distance(row)) > 0.05);
    const low = seed % 3 ? 0 : -1;
    const targets = inputs.map((row) => [distance(row) > 0 ? 1 : low]);
    const rule = seed % 2 ? "plain" : "normalised";
    const net = new Network({ model: "perceptron", seed, rule, shuffle: seed % 5 === 0, learningRate: 0.1 + random() });
    assert.equal(net.train(new Dataset({ inputs, targets }), { epochs: 100000 }).stopped, "goal");
    assert.deepEqual(net.predict(inputs), targets);

    const shrink = (row) => (rule === "plain" ? 1 : Math.hypot(...row, 1));
    const radius = Math.max(...inputs.map((row) => Math.hypot(...row, 1) / shrink(row)));
    const teacherMargin = Math.min(...inputs.map((row) => Math.abs(distance(row)) / shrink(row)));
    const proof = net.query("proof");
    const signed = (row) => (Math.sign(distance(row)) * dot([...row, 1], proof.separator)) / shrink(row);
    assertClose([proof.radius, proof.margin], [radius, Math.min(...inputs.map(signed))]);
    assert.ok(proof.margin >= teacherMargin - 1e-9, "no separator has a wider margin");
    assert.ok(net.inspect().updates <= proof.bound + 1e-9);
    proof.cosines.forEach((cosine, index) => assert.ok(cosine >= proof.floors[index] - 1e-9));
  }
});

test("the margin of AND is that of the line 2a + 2b = 3", () => {
  const net = new Network({ model: "perceptron" });
  net.train(gate(0, 0, 0, 1));
  assertClose(net.query("proof"), { bound: 51, separator: [2, 2, -3].map((part) => part / Math.sqrt(17)) });
});

test("the perceptron moves only on a mistake, and cycles on XOR", () => {
  const [net, data] = [new Network({ model: "perceptron", learningRate: 0.5 }), gate(0, 1, 1, 0)];
  for (const index of range(24)) {
    net.step(data);
    const { row, inputs, errors, before, change, nets } = net.inspect().step;
    assert.equal(row, index % 4);
    assertClose(nets, [dot(before[0].w[0], inputs) + before[0].b[0]]);
    assertClose(change, [{ w: [inputs.map((input) => 0.5 * errors[0] * input)], b: [0.5 * errors[0]] }]);
  }
  assert.equal(net.train(data, { epochs: 50 }).stopped, "epochs");
  const { separable, cycle } = net.query("proof");
  assert.ok(!separable && cycle[1] > cycle[0]);
});

test("the pocket never gets worse, where the plain weights do", () => {
  const data = labelledData("iris.csv");
  const rises = (pocket) => {
    const net = new Network({ model: "perceptron", seed: 1, pocket });
    const losses = range(60).map(() => net.train(data, { epochs: 1 }).loss);
    return losses.filter((loss, index) => loss > losses[index - 1]).length;
  };
  assert.equal(rises(true), 0);
  assert.ok(rises(false) > 0);
});

test("defaults classify raw, class-sorted tables", () => {
  assert.ok(heldOut({ model: "perceptron" }, "iris.csv") > 0.9);
  assert.ok(heldOut({ model: "perceptron" }, "wine.csv") > 0.85);
  assert.ok(heldOut({ model: "adaline" }, "wine.csv") > 0.93);
  assert.ok(heldOut({ model: "hebb" }, "iris.csv") > 0.85);
  for (const model of ["perceptron", "adaline", "hebb"]) {
    const [net, labels] = [new Network({ model, seed: 1 }), ["low", "low", "high", "high"]];
    net.train(new Dataset({ inputs: corners, labels }));
    assert.deepEqual(net.classify(corners), labels);
  }
});

test("LMS matches the reference, error for error", () => {
  const [{ weights, train, expected, ...rows }] = cases("lms");
  const data = rowsOf(rows);
  const net = new Network({ model: "adaline", weights, learningRate: train.learningRate, shuffle: false });
  const errors = rows.inputs.map(() => (net.step(data), net.inspect().step.errors[0]));
  assertClose(errors, expected.firstEpochErrors);
  net.train(data, { epochs: train.epochs - 1 });
  assertClose(net.weights, expected.weightsAfter);
});

test("the matrix solution matches the reference, and LMS approaches it", () => {
  assert.equal(cases("least-squares").length, 2);
  for (const { expected, ...rows } of cases("least-squares")) {
    const trained = (options) => {
      const net = new Network({ model: "adaline", scaling: "none", seed: 1 });
      return { ...net.train(rowsOf(rows), options), weights: net.weights };
    };
    assertClose(trained({ method: "least-squares", loss: "sse" }), {
      weights: expected.weights,
      loss: expected.sse,
      epochs: 1,
    });
    assertClose(trained({ batchSize: rows.inputs.length }).weights, expected.weights, 1e-9);
    assertClose(trained({}).weights, expected.weights, 0.02);
  }
});

test("dependent and constant columns get the shortest exact weights", () => {
  const inputs = randomRows(seededRandom(1), 30, 2).map(([a, b]) => [a, a, b, 0]);
  const targets = inputs.map(([a, , b]) => [4 * a - b + 3, 1000 * b]);
  for (const scaling of ["none", "auto"]) {
    const net = new Network({ model: "adaline", scaling });
    net.train(new Dataset({ inputs, targets }), { method: "least-squares" });
    assertClose(net.predict(inputs), targets);
    if (scaling === "none") assertClose([...net.weights[0].w[0], ...net.weights[0].b], [2, 2, -1, 0, 3, 0]);
  }
});

test("columns in very different units are all used, even unscaled", () => {
  const inputs = randomRows(seededRandom(2), 30, 2).map(([a, b]) => [a * 1e12, b * 1e-12]);
  const net = new Network({ model: "adaline", scaling: "none", method: "least-squares" });
  const targets = inputs.map(([a, b]) => [a * 1e-12 + b * 1e12 + 1]);
  net.train(new Dataset({ inputs, targets }));
  assertClose(net.predict(inputs), targets);
});

test("the rates from the eigenvalues are where training really turns", () => {
  for (const seed of range(12, 1)) {
    const random = seededRandom(seed);
    const inputs = randomRows(random, 10, 1 + (seed % 3)).map((row) => row.map((value) => 2 * value + 0.5));
    const data = new Dataset({ inputs, targets: randomRows(random, 10, 1) });
    const fresh = () => new Network({ model: "adaline", scaling: "none", shuffle: false });
    const probe = fresh();
    const floor = probe.train(data, { method: "least-squares" }).loss;
    const { eigenvalues, axes, batchLimit, bestRate, sampleSafe, sampleLimit } = probe.query("curvature");
    assertClose(mean(eigenvalues) * eigenvalues.length, mean(inputs.map((row) => dot(row, row) + 1)));
    const augmented = inputs.map((row) => [...row, 1]);
    const turned = (axis) => axis.map((_, part) => mean(augmented.map((row) => row[part] * dot(row, axis))));
    axes.forEach((axis, index) =>
      assertClose(
        turned(axis),
        axis.map((part) => part * eigenvalues[index]),
      ),
    );
    const run = (batchSize, learningRate, epochs = 5000) => fresh().train(data, { batchSize, learningRate, epochs });
    assertClose(run(10, batchLimit * 0.99).loss, floor);
    assert.equal(run(10, batchLimit * 1.01).stopped, "diverged");
    assert.equal(run(1, sampleLimit * 0.99).stopped, "epochs");
    assert.equal(run(1, sampleLimit * 1.01).stopped, "diverged");
    assert.ok(sampleSafe <= sampleLimit && bestRate < batchLimit);
    // At the best rate the steepest and the gentlest directions shrink alike, and none shrinks more slowly.
    const shrink = (eigenvalues[0] - eigenvalues.at(-1)) / (eigenvalues[0] + eigenvalues.at(-1));
    assert.ok(run(10, bestRate, 8).loss - floor <= (run(10, bestRate, 0).loss - floor) * shrink ** 16 + 1e-12);
  }
});

test("the gradient agrees with finite differences, and a batch step follows it", () => {
  const random = seededRandom(3);
  const data = new Dataset({ inputs: randomRows(random, 7, 3), targets: randomRows(random, 7, 2) });
  const [w, b] = [randomRows(random, 2, 3), [0.2, -0.4]];
  for (const activation of ["linear", "sigmoid", "tanh"]) {
    for (const loss of ["mse", "sse", "half-sse"]) {
      const at = (shift) => {
        const weights = [{ w: [w[0], w[1].with(2, w[1][2] + shift)], b }];
        return new Network({ model: "adaline", activations: [activation], loss, weights });
      };
      const lossAt = (shift) => at(shift).train(data, { epochs: 0 }).loss;
      const slope = (lossAt(1e-6) - lossAt(-1e-6)) / 2e-6;
      const net = at(0);
      assertClose(net.gradient(data)[0].w[1][2], slope, 1e-7);
      net.step(data, { batchSize: 7, learningRate: 0.1 });
      assertClose(net.weights[0].w[1][2], w[1][2] - 0.1 * slope, 1e-7);
    }
  }
});

test("Hebb is exact for orthonormal patterns, and the delta rule removes cross-talk", () => {
  const random = seededRandom(5);
  const sign = (a, b) => ((a & b).toString(2).replaceAll("0", "").length % 2 ? -1 : 1);
  const walsh = range(5).map((row) => range(16).map((column) => sign(row, column) / 4));
  const targets = randomRows(random, 5, 3);
  const stored = (inputs, options) => {
    const net = new Network({ model: "hebb" });
    return { ...net.train(new Dataset({ inputs, targets }), options), net };
  };
  assertClose(stored(walsh).net.predict(walsh), targets, 1e-12);

  const leaning = randomRows(random, 5, 16).map((row) => row.map((value) => value / Math.hypot(...row)));
  const { net, loss } = stored(leaning);
  const { cosines, independent } = net.query("overlaps");
  const columns = range(3).map((unit) => targets.map((target) => target[unit]));
  const withCrossTalk = cosines.map((row) => columns.map((column) => dot(row, column)));
  assertClose(net.predict(leaning), withCrossTalk);
  assert.ok(independent && loss > 0.01);
  for (const rule of ["delta", "pseudo-inverse"]) assertClose(stored(leaning, { rule }).net.predict(leaning), targets);

  const repeated = stored(leaning.with(4, leaning[0]), { rule: "delta" });
  assert.ok(repeated.loss > 0.001 && !repeated.net.query("overlaps").independent);
});

test("a network saved at any step goes on as the original", () => {
  const data = labelledData("iris.csv");
  for (const options of [
    { model: "perceptron" },
    { model: "perceptron", rule: "normalised", activations: ["sign"], start: "uniform" },
    { model: "adaline", batchSize: 7, activations: ["tanh"] },
    { model: "hebb" },
    { model: "hebb", rule: "delta", bias: true, shuffle: true },
  ]) {
    for (const steps of [0, 37, 450]) {
      const net = new Network({ ...options, seed: 2 });
      range(steps).forEach(() => net.step(data));
      const loaded = Network.load(net.save());
      net.train(data, { epochs: 6 });
      range(2).forEach(() => loaded.train(data, { epochs: 3 }));
      assert.deepEqual(JSON.parse(loaded.save()).state, JSON.parse(net.save()).state);
    }
  }
});

test("what cannot be learnt is refused, and a diverged network can still be saved", () => {
  const create = (options) => () => new Network({ model: "perceptron", ...options });
  const net = create({})();
  assertRefused(() => net.train(gate(0, 1, 0.5, 1)), "not-two-valued", "Row 3", "0.5");
  assertRefused(() => net.train(gate(0, 1, -1, 1)), "not-two-valued", "-1");
  assertRefused(() => net.train(new Dataset({ inputs: [[1e200]], targets: [[1]] })), "out-of-range", "inputs");
  assertRefused(() => net.train(new Dataset({ inputs: corners })), "needs-teacher");
  assert.equal(net.weights, null);
  assertRefused(create({ layers: [2, 3, 1] }), "wrong-length", "layers");
  assertRefused(create({ layers: [5000, 5000] }), "too-large", "weights");
  assertRefused(create({ activations: ["tanh"] }), "not-choice", "step");
  assertRefused(create({ shuffle: "yes" }), "not-flag", "shuffle");
  assertRefused(create({ weights: [{ w: [], b: [] }] }), "not-rows");
  assertRefused(() => create({ layers: [2, 2] })().train(gate(0, 0, 0, 1)), "wrong-target-count");
  const squashed = new Network({ model: "adaline", activations: ["sigmoid"] });
  assertRefused(() => squashed.train(gate(0, 0, 0, 1), { method: "least-squares" }), "needs-linear-unit", "sigmoid");

  const wild = new Network({ model: "adaline", seed: 1 });
  assert.equal(wild.train(gate(0, 1, 1, 1), { learningRate: 1e6 }).stopped, "diverged");
  assert.deepEqual(Network.load(wild.save()).weights, wild.weights);
});
