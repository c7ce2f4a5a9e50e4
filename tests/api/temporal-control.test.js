import assert from "node:assert/strict";
import { test } from "node:test";
import { Simulation } from "neuroslate";
import { assertClose, assertRefused, mean, range, seededRandom } from "../support/api.js";

/** The next output, from the input, the last three outputs and the last input. */
const LAWS = {
  "second-order": (u, [y, y1]) => (y * y1 * (y + 2.5)) / (1 + y * y + y1 * y1) + u,
  cubic: (u, [y]) => y / (1 + y * y) + u ** 3,
  "third-order": (u, [y, y1, y2], u1) => (y * y1 * y2 * u1 * (y2 - 1) + u) / (1 + y1 * y1 + y2 * y2),
  linear: (u, [y]) => 0.7 * y + 0.6 * u,
};

function drive(plant, count, choose) {
  let [past, last] = [[0, 0, 0], 0];
  return range(count).map((time) => {
    const input = choose(time, past[0], last);
    [past, last] = [[LAWS[plant](input, past, last), past[0], past[1]], input];
    return past[0];
  });
}

const rms = (a, b) => Math.sqrt(mean(a.map((value, time) => (value - b[time]) ** 2)));

function finished(kind, options) {
  const run = new Simulation(kind, { seed: 1, ...options });
  run.run();
  return run.inspect();
}

test("the identified model, running freely on a new input, stays near the plant where a linear one cannot", () => {
  for (const plant of ["second-order", "cubic"]) {
    for (const seed of range(3, 1)) {
      const { input, network, linear } = finished("identification", { plant, seed });
      const truth = drive(plant, input.length, (time) => input[time]);
      assert.ok(rms(truth, network) < rms(truth, linear) / 2.5, `${plant}, seed ${seed}`);
    }
  }
});

test("the plants follow their laws, on an input of the user's own", () => {
  const random = seededRandom(1);
  const values = range(40).map(() => 2 * random() - 1);
  for (const plant of Object.keys(LAWS)) {
    const run = new Simulation("identification", { plant });
    run.edit("input", { values });
    assertClose(
      run.inspect().plant,
      drive(plant, 40, (time) => values[time]),
    );
  }
});

test("a small update takes away its share of the prediction error", () => {
  const run = new Simulation("identification", { seed: 1, learningRate: 0.01 });
  run.step();
  const { actual, predicted, predictedAfter } = run.inspect().learning;
  assertClose((predictedAfter - predicted) / (actual - predicted), 0.01, 1e-3);
});

test("the PID is the textbook's, and a random search finds no clearly better gains", () => {
  for (const plant of Object.keys(LAWS)) {
    const { setPoint, pid, pidGains, reach } = finished("control", { plant, practice: 0 });
    const outputs = ([kp, ki, kd]) => {
      let [e1, e2] = [0, 0];
      return drive(plant, setPoint.length, (time, output, last) => {
        const e = setPoint[time] - output;
        const input = last + (kp * (e - e1) + ki * e + kd * (e - 2 * e1 + e2));
        [e1, e2] = [e, e1];
        return Math.max(-reach, Math.min(reach, input));
      });
    };
    assertClose(pid, outputs(pidGains), 1e-6);
    const random = seededRandom(2);
    const rivals = range(1500).map(() => rms(setPoint, outputs(range(3).map(() => 2 * random() ** 3))));
    assert.ok(rms(setPoint, pid) < 1.02 * Math.min(...rivals), plant);
  }
});

test("the network tracks a nonlinear plant better than the PID, and a linear one no better", () => {
  for (const plant of Object.keys(LAWS)) {
    const { setPoint, network, pid, networkInput } = finished("control", { plant });
    assertClose(
      network,
      drive(plant, network.length, (time) => networkInput[time]),
      1e-6,
    );
    const ratio = rms(setPoint, network) / rms(setPoint, pid);
    assert.ok(plant === "linear" ? ratio > 0.9 : ratio < 0.7, `${plant}: ${ratio}`);
  }
});

test("when the plant changes the network adapts, and with learning off it does not", () => {
  for (const seed of range(3, 1)) {
    const lastError = (learningRate) =>
      new Simulation("control", { seed, learningRate, gain: 0.75, load: 0.4, changeAt: 100 }).run().measures[0];
    assert.ok(lastError(0.5) < lastError(0) / 2);
  }
});

test("both loops recover from a kick, and follow a new set-point", () => {
  const run = new Simulation("control", { seed: 1, setPoint: 1 });
  run.run({ epochs: 60 });
  run.edit("kick", { size: 1 });
  run.step();
  assertClose([run.inspect().network.at(-1), run.inspect().pid.at(-1)], [2, 2], 0.05);
  run.configure({ setPoint: 2 });
  run.run({ epochs: 80 });
  assertClose([run.inspect().network.at(-1), run.inspect().pid.at(-1)], [2, 2], 0.02);
});

test("extreme settings stay finite, and bad ones are refused", () => {
  for (const plant of Object.keys(LAWS)) {
    const extremes = { gain: -5, load: 10, noise: 10, learningRate: 1.9, pid: [1000, 1000, -1000], practice: 0 };
    const { network, pid, response } = finished("control", { plant, ...extremes, epochs: 1000 });
    assert.ok([...network, ...pid, ...response.network].every(Number.isFinite));
  }
  assertRefused(() => new Simulation("control", { pid: [1, 2] }), "wrong-length", "pid");
  assertRefused(() => new Simulation("identification").edit("input", { values: [9] }), "out-of-range", "9");
});
