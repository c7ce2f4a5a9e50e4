// Every model with its defaults, at a lesson's size and at ten times the rows. npm has no peer for most.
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

const workload = (model, make, times) => ({
  name: `${model}-x${times}`,
  about: `\`${model}\`: train, save, load and predict`,
  unit: "rounds",
  prepare: () => make(times),
  contenders: {
    Neuroslate(rows) {
      const data = new Neuroslate.Dataset(rows);
      let outputs;
      return {
        run(count) {
          for (let round = 0; round < count; round++) {
            const network = new Neuroslate.Network({ model, seed: round });
            network.train(data);
            const copy = Neuroslate.Network.load(network.save());
            outputs = copy.predict(rows.inputs);
            for (const finished of [network, copy]) finished.free();
          }
          return count;
        },
        check() {
          if (outputs.length !== data.rows || !outputs.flat().every(Number.isFinite)) throw new Error("bad outputs");
        },
      };
    },
  },
});

export default DATA.flatMap(([model, make]) => [1, 10].map((times) => workload(model, make, times)));
