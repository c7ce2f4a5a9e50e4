import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network, Simulation } from "neuroslate";
import { assertClose, assertRefused, mean, range, seededRandom } from "../support/api.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const bits = (number, units) => range(units).map((unit) => (number >> unit) & 1);
const numberOf = (state) => sum(state.map((value, unit) => value << unit));
const distance = (a, b) => sum(a.map((value, index) => Math.abs(value - b[index]))) / 2;
const ENCODER = range(4).map((on) => range(8).map((unit) => +(unit % 4 === on)));
const XOR = [0, 3, 5, 6].map((number) => bits(number, 3));

function randomLayer(seed, units) {
  const random = seededRandom(seed);
  const half = range(units).map(() => range(units).map(() => 2 * random() - 1));
  return { w: half.map((row, i) => row.map((value, j) => (i === j ? 0 : value + half[j][i]))), b: half[0] };
}

/** Straight from the definition. */
function boltzmann({ w, b }, temperature, allowed = () => true) {
  const factors = range(2 ** b.length).map((number) => {
    const s = bits(number, b.length);
    const energy = -sum(s.map((on, i) => on * (b[i] + sum(range(i).map((j) => w[i][j] * s[j])))));
    return allowed(s) ? Math.exp(-energy / temperature) : 0;
  });
  const total = sum(factors);
  return factors.map((factor) => factor / total);
}

function divergence(layer, rows) {
  const states = boltzmann(layer, 1);
  const chance = (row) => sum(states.filter((_, number) => number % 2 ** row.length === numberOf(row)));
  return mean(rows.map((row) => Math.log(1 / rows.length / chance(row))));
}

test("state counts approach the Boltzmann distribution, free and clamped", () => {
  for (const [seed, temperature] of [0.7, 1, 3].entries()) {
    const layer = randomLayer(seed, 5);
    for (const clamp of [[], [null, 1, 0]]) {
      const exact = boltzmann(layer, temperature, (s) => clamp.every((held, unit) => (held ?? s[unit]) === s[unit]));
      const run = new Simulation("annealing", { weights: [layer], temperature, clamp, copies: 50, seed });
      run.run();
      const { counts, ...seen } = run.inspect();
      const shares = counts.map((count) => count / 50_000);
      assertClose(seen.exact, exact);
      assertClose(seen.distance, distance(shares, exact));
      assert.ok(seen.distance < 0.02, `${seen.distance}`);
      const net = new Network({ model: "boltzmann", weights: [layer] });
      assertClose(net.query("distribution", { temperature, clamp }).states, exact);
    }
  }
});

test("a network's own samples follow its distribution", () => {
  const layer = randomLayer(7, 4);
  const net = new Network({ model: "boltzmann", hidden: 1, weights: [layer], seed: 1 });
  const shares = Array(16).fill(0);
  for (const state of net.query("sample", { count: 10_000, sweeps: 30 })) shares[numberOf(state)] += 1e-4;
  assert.ok(distance(shares, boltzmann(layer, 1)) < 0.03);
});

test("annealing leaves a minimum that traps a deterministic network", () => {
  const weights = [{ w: range(4).map((i) => range(4).map((j) => (i === j ? 0 : 2))), b: Array(4).fill(-2) }];
  const options = { weights, start: [0, 0, 0, 0], temperature: 0, copies: 200, seed: 1 };
  const escaped = (more) => {
    const run = new Simulation("annealing", { ...options, ...more });
    run.run({ epochs: 320 });
    assert.deepEqual(run.inspect().descent, [0, 0, 0, 0]);
    return mean(run.inspect().states.map((state) => +(sum(state) === 4)));
  };
  assert.equal(escaped({}), 0);
  assert.ok(escaped({ startTemperature: 4, coolingSweeps: 300 }) > 0.95);
});

test("an exact step is the gradient of the KL divergence, by finite differences", () => {
  const layer = randomLayer(3, 5);
  const net = new Network({ model: "boltzmann", hidden: 2, weights: [layer], method: "exact", learningRate: 1 });
  const data = new Dataset({ inputs: XOR });
  assertClose(net.evaluate(data).klDivergence, divergence(layer, XOR));
  net.step(data);
  const [after] = net.weights;
  const nudged = (i, j, by) => {
    const { w, b } = structuredClone(layer);
    if (i === j) b[i] += by;
    else w[i][j] = w[j][i] += by;
    return divergence({ w, b }, XOR);
  };
  for (const i of range(5)) {
    for (const j of range(5)) {
      const change = i === j ? after.b[i] - layer.b[i] : after.w[i][j] - layer.w[i][j];
      assertClose(change, (nudged(i, j, -1e-5) - nudged(i, j, 1e-5)) / 2e-5, 1e-7);
    }
  }
});

test("every method lowers the exact divergence, in the general and the restricted form", () => {
  const inputs = [0b000111, 0b111000, 0b101101].map((number) => bits(number, 6));
  for (const method of ["annealing", "contrastive", "exact"]) {
    for (const restricted of [false, true]) {
      const net = new Network({ model: "boltzmann", hidden: 3, method, restricted, seed: 1 });
      const data = new Dataset({ inputs });
      const before = net.train(data, { epochs: 0 }).loss;
      const { loss } = net.train(data, { epochs: 600 });
      assertClose(loss, divergence(net.weights[0], inputs));
      assert.ok(loss < before / 6, `${method} ${restricted}: ${before} to ${loss}`);
      assert.deepEqual(net.predict(inputs), inputs);
      assert.equal(net.weights[0].w[0][1] === 0 && net.weights[0].w[6][7] === 0, restricted);
    }
  }
});

test("XOR needs hidden units", () => {
  const loss = (options) => new Network({ model: "boltzmann", ...options }).train(new Dataset({ inputs: XOR })).loss;
  assertClose(loss({ hidden: 0, seed: 1 }), Math.LN2, 1e-6);
  for (const seed of range(3)) assert.ok(loss({ seed }) < 0.1);
});

test("it learns the 4-2-4 encoder", () => {
  for (const seed of range(6)) {
    const net = new Network({ model: "boltzmann", hidden: 2, groups: [4, 4], seed });
    assert.ok(net.train(new Dataset({ inputs: ENCODER })).loss < 0.3);
    assert.ok(range(4).every((i) => range(4, 4).every((j) => net.weights[0].w[i][j] === 0)));
    const codes = net.query("hidden", { rows: ENCODER }).map((means) => numberOf(means.map(Math.round)));
    assert.deepEqual(codes.toSorted(), [0, 1, 2, 3]);
    for (const [on, row] of ENCODER.entries()) {
      assert.ok(net.query("distribution", { clamp: row.slice(0, 4) }).on[4 + on] > 0.9);
    }
  }
});

test("a machine too large to list cleans up noisy patterns with its defaults", () => {
  const random = seededRandom(1);
  const inputs = range(6).map(() => range(40).map(() => +(random() < 0.5)));
  const net = new Network({ model: "boltzmann", seed: 1 });
  net.train(new Dataset({ inputs }));
  assert.deepEqual(net.predict(inputs.map((row) => row.map((on, unit) => (unit % 10 ? on : 1 - on)))), inputs);
  assert.equal(net.evaluate(new Dataset({ inputs })).klDivergence, null);
  assertRefused(() => net.query("distribution"), "too-large", "20");
  assertRefused(() => net.train(new Dataset({ inputs }), { method: "exact" }), "too-large", "14");
});

test("wrong patterns, weights, groups and clamps are refused", () => {
  const make = (options) => new Network({ model: "boltzmann", ...options });
  assertRefused(() => make().train(new Dataset({ inputs: [[1, -1]] })), "not-binary", "0 and 1");
  assertRefused(() => make({ groups: [2, 2] }).train(new Dataset({ inputs: XOR })), "wrong-groups");
  assertRefused(() => make({ hidden: 2500 }).train(new Dataset({ inputs: XOR })), "too-large");
  assertRefused(() => make({ weights: [{ w: [bits(2, 2), bits(0, 2)] }] }), "not-symmetric");
  assertRefused(() => make({ restricted: true, weights: [randomLayer(1, 3)] }), "no-such-link");
  assertRefused(() => make({ weights: [randomLayer(1, 3)] }).query("sample", { clamp: [2] }), "not-whole", "clamp");
  assertRefused(() => new Simulation("annealing", {}), "not-list", "weights");
});
