// A 20×20 self-organising map against ml-som, each through whole runs on the same rows, from rate 0.1.
// ml-som moves the units within a square whose half-width falls from 10 to 1. A bell of about the same spread
// has half that as its σ, and since it has no edge it moves more units.
import { listOf, loadRows, seeded } from "../support/load.js";

const SIDE = 20;
const EPOCHS = 2;
const RATE = 0.1;

function colours() {
  const random = seeded(1);
  return listOf(2000, () => listOf(3, () => (random() + 1) / 2));
}

const digits = async () =>
  (await loadRows("digits-8x8-test.csv")).map((row) => row.slice(0, 64).map((ink) => ink / 16));

function contender(rows, worst, fit, errorOf) {
  let map;
  return {
    run(count) {
      const runs = Math.ceil(count / (EPOCHS * rows.length));
      for (let run = 0; run < runs; run++) map = fit(map);
      return runs * EPOCHS * rows.length;
    },
    check() {
      const error = errorOf(map);
      if (!(error < worst)) throw new Error(`The quantisation error is ${error}.`);
      return `quantisation error ${error.toFixed(3)}`;
    },
  };
}

const workload = (name, inputs, prepare, worst) => ({
  name,
  about: `${SIDE}×${SIDE} map, ${inputs} inputs`,
  unit: "samples",
  floor: 2,
  prepare,
  contenders: {
    Neuroslate(rows) {
      const data = new Neuroslate.Dataset({ inputs: rows });
      const fit = (last) => {
        last?.free();
        const net = new Neuroslate.Network({
          model: "som",
          grid: [SIDE, SIDE],
          start: "uniform",
          scaling: "none",
          seed: 1,
        });
        net.train(data, { learningRate: RATE, radius: SIDE / 4, finalRadius: 0.5, scheduleEpochs: EPOCHS });
        return net;
      };
      return contender(rows, worst, fit, (net) => net.evaluate(data).quantizationError);
    },
    async "ml-som"(rows) {
      const Som = (await import("/build/bench/ml-som.js")).whole.default;
      const fit = () => {
        const map = new Som(SIDE, SIDE, { fields: inputs, iterations: EPOCHS, learningRate: RATE });
        map.train(rows);
        return map;
      };
      return contender(rows, worst, fit, (map) => map.getQuantizationError());
    },
  },
});

export default [workload("som-colours", 3, colours, 0.3), workload("som-digits", 64, digits, 2.2)];
