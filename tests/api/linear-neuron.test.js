import assert from "node:assert/strict";
import { test } from "node:test";
import { Simulation } from "neuroslate";
import { assertClose, assertRefused, range, seededRandom } from "../support/api.js";

function ran(kind, options) {
  const simulation = new Simulation(kind, { seed: 1, ...options });
  simulation.run();
  return simulation.inspect();
}

test("a static unit gives each activation and its slope", () => {
  const curves = {
    step: (net) => +(net >= 0),
    sign: (net) => (net >= 0 ? 1 : -1),
    linear: (net) => net,
    sigmoid: (net) => 1 / (1 + Math.exp(-net)),
    tanh: Math.tanh,
    relu: (net) => Math.max(net, 0),
  };
  for (const [activation, curve] of Object.entries(curves)) {
    for (const threshold of [-1, 2]) {
      const net = 0.5 - threshold;
      const slope = (curve(net + 1e-6) - curve(net - 1e-6)) / 2e-6;
      const found = ran("neuron", { inputs: [1, 2], weights: [1.5, -0.5], threshold, activation });
      assertClose(found, { net, output: curve(net), slope }, 1e-8);
    }
  }
});

test("one sigma-pi unit computes XOR", () => {
  const products = [{ inputs: [0, 1], weight: -2 }];
  const outputs = range(4).map(
    (row) => ran("neuron", { inputs: [row >> 1, row & 1], products, threshold: 0.5 }).output,
  );
  assert.deepEqual(outputs, [0, 1, 1, 0]);
});

test("a dynamic unit rests at -70 mV, fires at -55, and is refractory", () => {
  const driven = (input, options) => ran("neuron", { kind: "dynamic", inputs: [input], ...options });
  const spikeTimes = ({ outputs }) => outputs.flatMap((output, step) => (output ? [(step + 1) / 10] : []));
  const gap = (state) => spikeTimes(state)[1] - spikeTimes(state)[0];
  assertClose(driven(0), { potential: -70, spikes: 0 });
  assertClose(driven(1.49), { potential: -55.1, spikes: 0 }, 0.001);

  // The potential is -70 + 20(1 - e^(-t/10)), which reaches -55 at 10 ln 4.
  assertClose(spikeTimes(driven(2))[0], 10 * Math.log(4), 0.1);
  assertClose(gap(driven(2)), 2 + 10 * Math.log(4), 0.1);
  assertClose(gap(driven(1e6, { absoluteRefractory: 5 })), 5.1);
  assert.ok(gap(driven(6)) > gap(driven(6, { relativeRefractory: 0 })) + 1);
  assert.ok(gap(driven(6)) < 10, "a strong input fires within the relative refractory time");
});

test("a stochastic unit fires as often as its probability says", () => {
  for (const temperature of [0.2, 1, 5]) {
    const state = ran("neuron", { kind: "stochastic", inputs: [0.4], temperature, epochs: 20000 });
    const chance = 1 / (1 + Math.exp(-0.4 / temperature));
    assertClose(state.probability, chance);
    assertClose(state.share, chance, 0.015);
  }
});

test("with no teacher, only inputs that are active with the output gain weight", () => {
  const patterns = [
    [1, 1, 0],
    [0, 0, 1],
  ];
  const options = { patterns, weights: [1, 0, 0], activation: "step", threshold: 0.5, learningRate: 0.1 };
  assertClose(ran("coactivation", { ...options, epochs: 10 }).weights, [2, 1, 0]);
  assert.ok(Math.max(...ran("coactivation", { ...options, decay: 0.05, epochs: 500 }).weights) < 1.1);
});

test("Oja's rule finds the principal axis, where Hebb's runs away", () => {
  const random = seededRandom(2);
  const patterns = range(200).map(() => {
    const [along, across] = [2 * (random() - 0.5), 0.3 * (random() - 0.5)];
    return [0.6 * along - 0.8 * across, 0.8 * along + 0.6 * across];
  });
  assertClose(ran("coactivation", { patterns, rule: "oja", epochs: 30 }).weights.map(Math.abs), [0.6, 0.8], 0.03);
  assert.equal(new Simulation("coactivation", { patterns, learningRate: 1 }).run().stopped, "diverged");
});

test("options that do not fit are refused, and change nothing", () => {
  assertRefused(() => new Simulation("coactivation"), "not-rows", "patterns");
  assertRefused(() => new Simulation("neuron", { products: [{ inputs: [2], weight: 1 }] }), "not-whole", "products");
  assertRefused(() => new Simulation("neuron", { inputs: [1e300], weights: [1e300] }), "out-of-range");
  const neuron = new Simulation("neuron", { inputs: [1, 2], weights: [3, 4] });
  assertRefused(() => neuron.configure({ inputs: [1] }), "wrong-length", "weights");
  assert.equal(neuron.inspect().sum, 11);
});
