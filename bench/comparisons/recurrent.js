// Backpropagation through time: one update for each pass over a wave, predicting its next value.
// brain.js has ReLU units and RMSprop where we have tanh and Adam, so each is checked on its own result.
import { listOf, loadScript } from "../support/load.js";

const MOMENTS = 64;
const RATE = 0.0005;
const wave = listOf(MOMENTS + 1, (time) => [0.5 + 0.4 * Math.sin(time / 2)]);
const [inputs, targets] = [wave.slice(0, -1), wave.slice(1)];

const errorOf = (outputs) =>
  Math.hypot(...outputs.map(([output], time) => output - targets[time][0])) / Math.sqrt(MOMENTS);

function entry(train, predict) {
  const before = errorOf(predict());
  return {
    run(count) {
      const passes = Math.ceil(count / MOMENTS);
      train(passes);
      return passes * MOMENTS;
    },
    check() {
      const after = errorOf(predict());
      if (!(after < before)) throw new Error(`The error went from ${before} to ${after}`);
      return `RMSE ${after.toPrecision(2)}`;
    },
  };
}

const ours = (units, precision) => () => {
  const data = new Neuroslate.Dataset({ inputs, targets });
  const network = new Neuroslate.Network({
    model: "elman",
    layers: [1, units, 1],
    scaling: "none",
    precision,
    seed: 1,
  });
  const options = { method: "adam", learningRate: RATE, batchSize: MOMENTS };
  return entry(
    (epochs) => network.train(data, { ...options, epochs }),
    () => network.predict(inputs),
  );
};

const brain = (units) => async () => {
  await loadScript("brain.js/dist/browser.js");
  const sizes = { inputSize: 1, hiddenLayers: [units], outputSize: 1 };
  const network = new globalThis.brain.recurrent.RNNTimeStep({ ...sizes, learningRate: RATE });
  network.initialize();
  const pattern = wave.map((row) => Float32Array.from(row));
  // It cannot run until it has trained once.
  network.trainPattern(pattern);
  return entry(
    (passes) => listOf(passes, () => network.trainPattern(pattern)),
    () => inputs.map((_, time) => [network.run(inputs.slice(0, time + 1).flat())]),
  );
};

export default [8, 24].map((units) => ({
  name: `elman-${units}`,
  about: `1-${units}-1, through ${MOMENTS} moments`,
  unit: "moments",
  floor: 2,
  contenders: { Neuroslate: ours(units, "f64"), "Neuroslate f32": ours(units, "f32"), "brain.js": brain(units) },
}));
