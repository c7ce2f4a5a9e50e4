// Every model with its defaults, and every method of `bp`, at a lesson's size and at ten times the rows.
// npm has no peer for most.
import { listOf, seeded } from "../support/load.js";

const random = seeded(1);
const rowsOf = (rows, columns, cell) => listOf(rows, () => listOf(columns, cell));
const signs = (rows, columns) => rowsOf(rows, columns, () => (random() < 0 ? -1 : 1));
const bits = (rows, columns) => rowsOf(rows, columns, () => Number(random() < -0.2));

function table(rows, labelled) {
  const inputs = rowsOf(rows, 7, random);
  const heights = inputs.map(([a, b, c]) => a * b + c + 0.2 * random());
  return labelled
    ? { inputs, labels: heights.map((height) => Math.round(Math.tanh(height))) }
    : { inputs, targets: heights.map((height) => [height]) };
}

const each = (models, make) => models.map((model) => [model, make]);
const DATA = [
  ...each(["bp", "perceptron", "hebb", "lvq", "svm", "rules", "fuzzy", "som"], (times) => table(150 * times, true)),
  ...each(["adaline", "cmac", "gmdh", "elman", "jordan"], (times) => table(150 * times, false)),
  ["hopfield", (times) => ({ inputs: signs(3 * times, 101 * Math.ceil(Math.sqrt(times))) })],
  ["bam", (times) => ({ inputs: signs(3 * times, 101 * Math.ceil(Math.sqrt(times))), targets: signs(3 * times, 35) })],
  ["boltzmann", (times) => ({ inputs: bits(5 * times, 7) })],
  ["art", (times) => ({ inputs: bits(15 * times, 35) })],
];
const METHODS = "gd momentum rising-momentum adaptive rprop adam conjugate-gradient levenberg-marquardt genetic".split(
  " ",
);

function trained(options, data) {
  const network = new Neuroslate.Network({ ...options, seed: 1 });
  return { network, report: network.train(data) };
}

/** `action` gets a network trained on the rows, and gives numbers, which must be finite. */
const repeating = (options, action) => (rows) => {
  const data = new Neuroslate.Dataset(rows);
  const { network } = trained(options, data);
  let numbers;
  return {
    run(count) {
      for (let call = 0; call < count; call++) numbers = action({ network, data, rows: rows.inputs });
      return count;
    },
    check() {
      if (!numbers.length || !numbers.flat().every(Number.isFinite)) throw new Error("bad outputs");
    },
  };
};

const training = (options) =>
  repeating(options, ({ data }) => {
    const { network, report } = trained(options, data);
    network.free();
    return [report.loss];
  });

function saveAndLoad({ network }) {
  const copy = Neuroslate.Network.load(network.save());
  const { seed } = copy;
  copy.free();
  return [seed];
}

const modelWorkload = (model, make, times) => ({
  name: `${model}-x${times}`,
  about: `\`${model}\`: train / predict one row / predict all / save and load`,
  unit: "calls",
  prepare: () => make(times),
  contenders: {
    "Neuroslate train": training({ model }),
    "Neuroslate predict one": repeating({ model }, ({ network, rows }) => network.predict([rows[0]])),
    "Neuroslate predict all": repeating({ model }, ({ network, rows }) => network.predict(rows)),
    "Neuroslate save and load": repeating({ model }, saveAndLoad),
  },
});

const methodWorkload = (method, times) => ({
  name: `${method}-x${times}`,
  about: `7-11-1, ${150 * times} rows, 20 epochs of \`${method}\``,
  unit: "calls",
  prepare: () => table(150 * times, false),
  contenders: { Neuroslate: training({ model: "bp", hidden: [11], method, epochs: 20 }) },
});

export default [
  ...DATA.flatMap(([model, make]) => [1, 10].map((times) => modelWorkload(model, make, times))),
  ...METHODS.flatMap((method) => [1, 10].map((times) => methodWorkload(method, times))),
];
