import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network, Simulation } from "neuroslate";
import { assertClose, assertRefused, mean, range, referenceCases, seededRandom } from "../support/api.js";

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const same = (a, b) => a.every((value, index) => value === b[index]);
const energy = ({ w, b }, state) => -mean(w.map((row, i) => state[i] * (dot(row, state) / 2 + b[i]))) * state.length;
const randomRows = (random, rows, units) => range(rows).map(() => range(units).map(() => (random() < 0.5 ? 1 : -1)));

function flipped(random, pattern, count) {
  const units = new Set();
  while (units.size < count) units.add(Math.floor(random() * pattern.length));
  return pattern.map((value, unit) => (units.has(unit) ? -value : value));
}

function trained(options, rows) {
  const net = new Network({ seed: 1, ...options });
  return { net, report: net.train(new Dataset(rows)) };
}

test("Hopfield weights and both kinds of recall match the reference", () => {
  const { patterns, probes, expected } = referenceCases("classic").find(({ kind }) => kind === "hopfield");
  const { net } = trained({ model: "hopfield" }, { inputs: patterns });
  assertClose(net.weights[0].w, expected.weights);
  probes.forEach(({ state, orders }, probe) => {
    const { synchronous, asynchronous } = expected.recall[probe];
    assert.deepEqual(net.query("recall", { state, update: "synchronous", sweeps: 4 }).states, synchronous);
    assert.deepEqual(net.query("recall", { state, orders }).states, asynchronous);
  });
});

test("no asynchronous update raises the energy, whatever is stored or cut", () => {
  const random = seededRandom(1);
  for (const seed of range(40)) {
    const patterns = randomRows(random, 1 + (seed % 9), 8 + (seed % 17));
    const storage = seed % 2 ? "hebbian" : "pseudo-inverse";
    const run = new Simulation("recall", { patterns, storage, noise: 0.5, cut: (seed % 3) * 0.3, seed });
    const [layer] = run.query("weights");
    for (let before = energy(layer, run.inspect().state); !run.status.stopped;) {
      run.step();
      const now = energy(layer, run.inspect().state);
      assert.ok(now <= before + 1e-12);
      assertClose(run.inspect().energy, now);
      before = now;
    }
    assert.equal(run.inspect().outcome, "settled");
  }
});

test("any symmetric weights with biases settle downhill", () => {
  const random = seededRandom(2);
  for (const units of range(30, 2)) {
    const half = range(units).map(() => range(units).map(() => random() - 0.5));
    const w = half.map((row, i) => row.map((value, j) => (i === j ? 0 : value + half[j][i])));
    const net = new Network({ model: "hopfield", weights: [{ w, b: half[0] }], seed: units });
    const { energies, outcome, state } = net.query("recall", { state: randomRows(random, 1, units)[0] });
    assert.equal(outcome, "settled");
    assert.ok(energies.every((value, sweep) => sweep === 0 || value <= energies[sweep - 1]));
    assertClose(energies.at(-1), energy({ w, b: half[0] }, state));
  }
});

test("without symmetry or a zero diagonal the energy can rise, and is still reported truly", () => {
  for (const fault of [{ asymmetry: 1.5 }, { selfWeight: -1.2 }]) {
    const run = new Simulation("recall", { patterns: randomRows(seededRandom(3), 3, 40), seed: 1, ...fault });
    run.run({ epochs: 5 });
    const { traceEnergies, state } = run.inspect();
    assert.ok(traceEnergies.some((value, index) => value > traceEnergies[index - 1]));
    assertClose(traceEnergies.at(-1), energy(run.query("weights")[0], state));
  }
});

test("5 random patterns in 100 units come back from 10% noise", () => {
  const random = seededRandom(4);
  const recalled = range(200).flatMap((seed) => {
    const inputs = randomRows(random, 5, 100);
    const { net } = trained({ model: "hopfield", seed }, { inputs });
    return net.predict(inputs.map((row) => flipped(random, row, 10))).map((row, index) => +same(row, inputs[index]));
  });
  assert.ok(mean(recalled) >= 0.95, `${mean(recalled)}`);
});

test("the pseudo-inverse holds similar, repeated and dependent patterns that Hebb's rule loses", () => {
  const random = seededRandom(5);
  const [base] = randomRows(random, 1, 60);
  const similar = range(12).map(() => flipped(random, base, 12));
  const inputs = [...similar, similar[0], similar[1].map((value) => -value)];
  assert.equal(trained({ model: "hopfield" }, { inputs }).report.stopped, "stalled");
  const { net, report } = trained({ model: "hopfield", storage: "pseudo-inverse" }, { inputs });
  assert.deepEqual(report, { epochs: 1, loss: 0, stopped: "goal" });
  assert.deepEqual(net.predict(inputs), inputs);
  // A projection of rank 12 has trace 12, and its missing diagonal is what each pattern's net input lacks.
  const diagonals = inputs.map((pattern) => net.weights[0].w.map((row, i) => 1 - dot(row, pattern) * pattern[i]));
  for (const diagonal of diagonals) assertClose(diagonal, diagonals[0]);
  assertClose(mean(diagonals[0]) * 60, 12);
});

test("training again stores only what is new, also after loading", () => {
  const inputs = randomRows(seededRandom(6), 6, 30);
  for (const storage of ["hebbian", "pseudo-inverse"]) {
    const { net: first } = trained({ model: "hopfield", storage }, { inputs: inputs.slice(0, 4) });
    const net = Network.load(first.save());
    net.train(new Dataset({ inputs: inputs.slice(2) }));
    assert.deepEqual(net.weights, trained({ model: "hopfield", storage }, { inputs }).net.weights);
  }
});

test("synchronous updates can oscillate, and spurious states are named", () => {
  const { net } = trained({ model: "hopfield", update: "synchronous" }, { inputs: [[1, -1]] });
  assert.equal(net.query("recall", { state: [1, 1] }).outcome, "oscillating");
  assert.equal(net.query("recall", { state: [1, 1], update: "asynchronous" }).outcome, "settled");

  const patterns = randomRows(seededRandom(7), 3, 400);
  const ending = (blend) => {
    const run = new Simulation("recall", { patterns, blend, noise: 0.02, seed: 1 });
    run.run();
    return [run.inspect().kind, run.inspect().parts.toSorted()];
  };
  assert.deepEqual(ending([0, 1, 0]), ["stored", [1]]);
  assert.deepEqual(ending([0, 0, -1]), ["inverse", [2]]);
  assert.deepEqual(ending([1, -1, 1]), ["mixture", [0, 1, 2]]);
});

test("Hebbian recall breaks down near 0.14 N, and the pseudo-inverse goes on", () => {
  const run = new Simulation("capacity", { units: 200, trials: 3, seed: 1 });
  assert.ok(run.run({ epochs: 16 }).measures[0] > 0.9);
  const [hebbian, pseudoInverse] = run.run({ epochs: 24 }).measures;
  assert.ok(hebbian < 0.5 && pseudoInverse > 0.9);
});

test("BAM stores the sum of outer products, and recalls its pairs both ways from noise", () => {
  const random = seededRandom(8);
  const recalled = range(40).flatMap(() => {
    const [inputs, targets] = [randomRows(random, 3, 80), randomRows(random, 3, 50)];
    const { net } = trained({ model: "bam" }, { inputs, targets });
    const outer = (j, i) => inputs.reduce((sum, x, pair) => sum + x[i] * targets[pair][j], 0);
    assert.ok(net.weights[0].w.every((row, j) => row.every((weight, i) => weight === outer(j, i))));
    const forward = net.predict(inputs.map((row) => flipped(random, row, 8)));
    const backward = net.query("backward", { rows: targets.map((row) => flipped(random, row, 5)) });
    return range(3).map((pair) => +(same(forward[pair], targets[pair]) && same(backward[pair], inputs[pair])));
  });
  assert.ok(mean(recalled) >= 0.95, `${mean(recalled)}`);
});

test("corrected storage holds more pairs than Kosko's rule, and each pass goes downhill", () => {
  const random = seededRandom(9);
  const rows = { inputs: randomRows(random, 12, 30), targets: randomRows(random, 12, 24) };
  assert.equal(trained({ model: "bam" }, rows).report.stopped, "stalled");
  const { net, report } = trained({ model: "bam", storage: "corrected" }, rows);
  assert.equal(report.stopped, "goal");
  assert.deepEqual(net.evaluate(new Dataset(rows)), { rmse: 0, forward: 1, backward: 1 });
  for (const seed of range(20)) {
    const run = new Simulation("pair-recall", { ...rows, from: seed % 2 ? "inputs" : "targets", noise: 0.4, seed });
    assert.equal(run.run().stopped, "goal");
    const { passes } = run.inspect();
    assert.ok(passes.every((pass, index) => index === 0 || pass.energy <= passes[index - 1].energy));
  }
});

test("patterns that are not binary, of unequal size, absent or too large are refused", () => {
  const hopfield = { model: "hopfield" };
  assertRefused(() => trained(hopfield, { inputs: [[1, 0]] }), "not-binary", "column 2", "-1 and 1");
  assertRefused(() => trained(hopfield, { inputs: [[1, 1], [1]] }), "ragged");
  assertRefused(() => trained(hopfield, { inputs: [] }), "no-rows");
  assertRefused(() => trained(hopfield, { inputs: [Array(2501).fill(1)] }), "too-large", "2500");
  assertRefused(() => trained(hopfield, { inputs: Array(2001).fill([1]) }), "too-large", "patterns");
  assertRefused(() => trained({ model: "bam" }, { inputs: [[1]], targets: [[0.5]] }), "not-binary", "targets");
  assertRefused(() => trained({ model: "bam" }, { inputs: [[1]] }), "needs-targets");
  assertRefused(() => new Simulation("recall", {}), "no-patterns", "patterns");
  assertRefused(() => new Simulation("recall", { patterns: [[1, 1]], cue: [1] }), "wrong-length", "cue");

  const { net } = trained(hopfield, { inputs: [[1, -1, 1]] });
  const saved = net.save();
  assertRefused(() => net.predict([[1, 0, 1]]), "not-binary");
  assertRefused(() => net.predict([[1, 1]]), "wrong-input-count");
  assertRefused(() => net.train(new Dataset({ inputs: [[1, 2, 1]] })), "not-binary");
  assertRefused(() => (net.weights = [{ w: [[0]], b: [0] }]), "wrong-length");
  assert.equal(net.save(), saved);
});
