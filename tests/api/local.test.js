import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, labelledData, mean, range, referenceCases, seededRandom } from "../support/api.js";

const cases = (kind) => referenceCases("classic").filter((entry) => entry.kind === kind);
const randomRows = (random, rows, columns) => range(rows).map(() => range(columns).map(random));
const distance = (a, b) => Math.hypot(...a.map((value, index) => value - b[index]));

function fitting(inputs, formula) {
  return new Dataset({ inputs, targets: inputs.map((row) => [formula(row)]) });
}

for (const { name, rows, columns, prototypes, inputs, learningRates, sigmas, expected } of cases("som")) {
  test(`som follows MiniSom step by step: ${name}`, () => {
    const data = new Dataset({ inputs });
    const net = new Network({
      model: "som",
      grid: [rows, columns],
      weights: { prototypes },
      shuffle: false,
      decay: "none",
    });
    inputs.forEach((input, step) => {
      const winner = expected.winners[step];
      assert.deepEqual(net.predict([input]), [[Math.floor(winner / columns), winner % columns]]);
      net.step(data, { learningRate: learningRates[step], radius: sigmas[step] });
      assert.equal(net.inspect().step.winner.unit, winner);
      if (step === 0) assertClose(net.weights.prototypes, expected.prototypesAfterFirstStep);
    });
    assertClose(net.weights.prototypes, expected.prototypesAfter);
    assertClose(net.evaluate(data).quantizationError, expected.quantizationError);
  });
}

// Means over seeds 0 to 4 of MiniSom 2.3.6 on the unscaled rows: random_weights_init, then train in random
// order at rate 0.5 with its default decay, which takes the rate and sigma down to a third.
for (const [file, side, radius, scheduleEpochs, miniSom] of [
  ["iris.csv", 8, 3, 60, 0.30217],
  ["digits-8x8-test.csv", 15, 4, 10, 21.2201],
]) {
  test(`som's quantisation error on ${file} is within 5% of MiniSom's`, (t) => {
    const data = labelledData(file);
    const options = {
      radius,
      finalRadius: radius / 3,
      learningRate: 0.5,
      finalLearningRate: 0.5 / 3,
      decay: "inverse",
      scheduleEpochs,
    };
    const errors = range(5).map(
      (seed) => new Network({ model: "som", grid: [side, side], scaling: "none", seed }).train(data, options).loss,
    );
    t.diagnostic(`${mean(errors)} against ${miniSom}`);
    assert.ok(Math.abs(mean(errors) / miniSom - 1) < 0.05, `${mean(errors)}`);
  });
}

test("each schedule passes through the middle that its formula gives, and stays at its end", () => {
  const data = new Dataset({ inputs: [[0], [1]] });
  for (const [decay, middle, end] of [
    ["none", 0.8, 0.8],
    ["linear", 0.5, 0.2],
    ["exponential", 0.4, 0.2],
    ["inverse", 0.32, 0.2],
  ]) {
    const net = new Network({ model: "som", decay, learningRate: 0.8, finalLearningRate: 0.2, scheduleEpochs: 4 });
    net.train(data, { epochs: 2 });
    assertClose(net.inspect().learningRate, middle);
    net.train(data, { epochs: 9 });
    assertClose(net.inspect().learningRate, end);
  }
});

test("a chain puts itself in order along a line, and at radius 0 only the winner moves", () => {
  for (const seed of range(10)) {
    const data = new Dataset({ inputs: randomRows(seededRandom(seed), 200, 1) });
    const net = new Network({ model: "som", grid: [1, 13], seed });
    net.train(data);
    const places = net.weights.prototypes.flat();
    assert.equal(new Set(places.slice(1).map((place, index) => place > places[index])).size, 1);
    net.step(data, { radius: 0 });
    const moved = range(13).filter((unit) => net.weights.prototypes[unit][0] !== places[unit]);
    assert.deepEqual(moved, [net.inspect().step.winner.unit]);
  }
});

test("the readings of a map agree with a plain count, on any lattice", () => {
  const random = seededRandom(3);
  for (const [lattice, grid] of ["square", "hexagonal"].flatMap((lattice) =>
    [
      [3, 5],
      [7, 2],
      [1, 9],
      [4, 1],
    ].map((grid) => [lattice, grid]),
  )) {
    const [prototypes, inputs] = [randomRows(random, grid[0] * grid[1], 3), randomRows(random, 60, 3)];
    const data = new Dataset({ inputs, labels: inputs.map(([x]) => x > 0.5) });
    const net = new Network({ model: "som", grid, lattice, weights: { prototypes } });
    net.train(data, { epochs: 0 });
    const units = range(prototypes.length);
    const seat = (unit, row = Math.floor(unit / grid[1])) =>
      lattice === "square" ? [row, unit % grid[1]] : [row * Math.sqrt(0.75), (unit % grid[1]) + (row % 2) / 2];
    const touch = (a, b) => a !== b && distance(seat(a), seat(b)) < 1.5;
    const ranks = inputs.map((row) =>
      units.toSorted((a, b) => distance(row, prototypes[a]) - distance(row, prototypes[b])),
    );
    const heights = units.map((a) =>
      mean(units.filter((b) => touch(a, b)).map((b) => distance(prototypes[a], prototypes[b]))),
    );
    const wins = (keep) =>
      units.map((unit) => ranks.filter(([first], row) => first === unit && keep(inputs[row])).length);
    assertClose(net.query("uMatrix").flat(), heights);
    assert.deepEqual(
      net.query("hits").all.flat(),
      wins(() => true),
    );
    assert.deepEqual(
      net.query("hits").byClass[1].flat(),
      wins(([x]) => x > 0.5),
    );
    assert.deepEqual(
      net.query("planes")[2].flat(),
      prototypes.map((prototype) => prototype[2]),
    );
    assertClose(
      net.evaluate(data).topographicError,
      mean(ranks.map(([first, second]) => Number(!touch(first, second)))),
    );
  }
});

test("a scaled map reports its error and planes in the user's units", () => {
  const data = labelledData("wine.csv");
  const net = new Network({ model: "som", seed: 1 });
  net.train(data);
  const [planes, places] = [net.query("planes"), net.predict(data.inputs)];
  const gaps = data.inputs.map((row, index) =>
    distance(
      row,
      planes.map((plane) => plane[places[index][0]][places[index][1]]),
    ),
  );
  assertClose(net.evaluate(data).quantizationError, mean(gaps));
  assert.ok(net.evaluate(data).topographicError < 0.1);
  assertRefused(() => net.classify(data.inputs), "no-classes");
});

test("lvq follows neurolab", () => {
  const [{ prototypes, prototypeClasses, inputs, labels, train, expected }] = cases("lvq1");
  const net = new Network({ model: "lvq", weights: { prototypes, classes: prototypeClasses } });
  for (const after of expected.prototypesAfterEachEpoch) {
    net.train(new Dataset({ inputs, labels }), { learningRate: train.learningRate, epochs: 1, shuffle: false });
    assertClose(net.weights.prototypes, after);
  }
  assert.deepEqual(net.classify(inputs), expected.predictionsAfter);
});

test("LVQ2.1 and LVQ3 move the two nearest only under their conditions", () => {
  const after = (rule, input, kind) => {
    const net = new Network({ model: "lvq", weights: { prototypes: [[0], [10], [-4]], classes: [0, 1, 0] } });
    net.train(new Dataset({ inputs: [[0], [1]], labels: [0, 1] }), { rule, learningRate: 0.1, epochs: 0 });
    net.edit("present", { input: [input], class: kind });
    return net.weights.prototypes.flat();
  };
  assertClose(after("lvq2.1", 4, 1), [-0.4, 9.4, -4]);
  assertClose(after("lvq2.1", 9, 0), [0, 10, -4]);
  assertClose(after("lvq2.1", -1, 0), [0, 10, -4]);
  assertClose(after("lvq3", -1, 0), [-0.02, 10, -3.94]);
  assertClose(after("lvq3", -1, 1), [0, 10, -4]);
});

for (const model of ["lvq", "cmac"]) {
  for (const file of ["iris.csv", "wine.csv"]) {
    test(`${model} with defaults gets 92% of held-out ${file}, over 50 splits`, (t) => {
      const data = labelledData(file);
      const accuracies = range(50).map((seed) => {
        const [[train, heldOut], net] = [data.split({ test: 0.3, seed }), new Network({ model, seed })];
        net.train(train);
        return net.evaluate(heldOut).accuracy;
      });
      t.diagnostic(`${mean(accuracies)}`);
      assert.ok(mean(accuracies) >= 0.92, `${mean(accuracies)}`);
    });
  }
}

test("a prototype that is pushed away for ever stops the run, with finite weights", () => {
  const net = new Network({ model: "lvq", weights: { prototypes: [[0.3]], classes: [0] } });
  const data = new Dataset({ inputs: [[0], [1], [2], [3]], labels: [0, 1, 1, 1] });
  net.train(data, { epochs: 0 });
  assert.equal(net.train(data, { learningRate: 0.4, epochs: 10_000 }).stopped, "diverged");
  assert.ok(Number.isFinite(net.weights.prototypes[0][0]));
});

test("a cmac update changes nearby answers, the nearest most, and none more than a tile away", () => {
  for (const inputs of [1, 2, 3, 4]) {
    const random = seededRandom(inputs);
    const net = new Network({
      model: "cmac",
      tilings: 8,
      tiles: 5,
      bounds: range(inputs).map(() => [0, 1]),
      scaling: "none",
    });
    net.train(fitting(randomRows(random, 100, inputs), mean), { learningRate: 0.5, epochs: 2 });
    const [[input], probes] = [randomRows(random, 1, inputs), randomRows(random, 3000, inputs)];
    const [before, [[there]]] = [net.predict(probes), net.predict([input])];
    net.edit("present", { input, target: [there + 2] });
    assertClose(net.predict([input]), [[there + 1]]);
    const changes = net.predict(probes).map(([now], row) => now - before[row][0]);
    probes.forEach((probe, row) => {
      const gaps = probe.map((value, axis) => Math.abs(value - input[axis]) * 5);
      if (Math.max(...gaps) >= 1) assert.equal(changes[row], 0);
      // Along each input, a gap of g tiles parts the two in at most 8g + 1 of the 8 tilings.
      assert.ok(changes[row] <= 1 + 1e-9 && changes[row] >= 1 - gaps.reduce((sum, gap) => sum + gap + 1 / 8, 0));
    });
    assert.ok(changes.some((change) => change > 0));
  }
});

test("cmac learns a surface in three inputs, and still does in a tenth of the memory", () => {
  const random = seededRandom(5);
  const formula = ([x, y, z]) => Math.sin(5 * x) * Math.cos(3 * y) + z;
  const [train, heldOut] = [4000, 500].map((rows) => fitting(randomRows(random, rows, 3), formula));
  for (const [memory, cells, hashed, least] of [
    [100_000, 32 * 7 ** 3, false, 0.98],
    [1024, 1024, true, 0.8],
  ]) {
    const net = new Network({ model: "cmac", tiles: 6, memory, seed: 1 });
    net.train(train);
    assert.deepEqual([net.weights.cells.length, net.inspect().hashed], [cells, hashed]);
    assert.ok(net.evaluate(heldOut).r2 > least, `${net.evaluate(heldOut).r2}`);
    assert.deepEqual(Network.load(net.save()).predict(heldOut.inputs), net.predict(heldOut.inputs));
  }
});

test("cmac's memory is bounded however many tiles there are, and its bounds are in the user's units", () => {
  const wide = new Network({ model: "cmac", tiles: 1000, inputsPerTiling: 40, memory: 4096 });
  wide.train(fitting(randomRows(seededRandom(1), 20, 40), mean));
  assert.equal(wide.weights.cells.length, 4096);

  const net = new Network({ model: "cmac", tiles: 10, bounds: [[0, 1000]] });
  net.train(
    fitting([[100], [110], [120]], ([x]) => x),
    { learningRate: 1 },
  );
  net.edit("present", { input: [900], target: [-5] });
  assertClose(net.predict([[900], [500]]), [[-5], [110]]);
  net.edit("forget");
  assertClose(net.predict([[900]]), [[110]]);
});

test("bad sizes, shapes and values are refused by name", () => {
  const points = new Dataset({
    inputs: [
      [0, 1],
      [1, 0],
    ],
    labels: ["a", "b"],
  });
  const training =
    (options, data = points) =>
    () =>
      new Network(options).train(data);
  assertRefused(training({ model: "som", grid: [0, 3] }), "not-whole", "grid");
  assertRefused(training({ model: "som", grid: [3] }), "wrong-length", "grid");
  assertRefused(training({ model: "som", grid: [40_000, 40_000] }), "too-large", "units");
  assertRefused(
    training({ model: "som", grid: [2, 2], weights: { prototypes: [[0, 0]] } }),
    "wrong-length",
    "prototypes",
  );
  assertRefused(
    training({ model: "som", scaling: "none" }, new Dataset({ inputs: [[1e200], [0]] })),
    "out-of-range",
    "inputs",
  );
  assertRefused(training({ model: "lvq" }, new Dataset({ inputs: [[0], [1]] })), "needs-labels");
  assertRefused(training({ model: "lvq", weights: { prototypes: [[0, 0]], classes: [2] } }), "not-whole", "classes");
  assertRefused(
    training({
      model: "cmac",
      bounds: [
        [1, 0],
        [0, 1],
      ],
    }),
    "bad-bounds",
    "bounds",
  );
  assertRefused(training({ model: "cmac", bounds: [[0, 1]] }), "wrong-length", "bounds");
  assertRefused(training({ model: "cmac", tilings: 64, memory: 10 }), "not-whole", "memory");
  for (const model of ["som", "lvq"]) {
    const net = new Network({ model });
    assertRefused(() => net.edit("present", { input: [0, 0] }), "untrained");
    net.train(points);
    assertRefused(() => net.predict([[1e300, 0]]), "overflow");
  }
});
