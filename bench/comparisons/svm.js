// Support vector machines against libsvm compiled to wasm: the same scaled rows, C, gamma and tolerance.
import { listOf, loadBytes, loadScript, seeded } from "../support/load.js";

const LIBSVM = "libsvm-js/dist/browser/wasm/";

async function loadLibsvm() {
  // It fetches its wasm from beside the page.
  document.head.append(Object.assign(document.createElement("base"), { href: `/bench/node_modules/${LIBSVM}` }));
  await loadScript(`${LIBSVM}libsvm.js`);
  return globalThis.libsvm;
}

/** Rows scaled as Neuroslate would scale them, with classes as numbers. */
const table = (file, share) => async () => {
  const [, ...lines] = new TextDecoder()
    .decode(await loadBytes(file))
    .trim()
    .split("\n");
  const whole = new Neuroslate.Dataset({
    inputs: lines.map((line) => line.split(",").slice(0, -1).map(Number)),
    labels: lines.map((line) => line.split(",").at(-1)),
  });
  const [data] = whole.split({ test: 1 - share });
  const net = new Neuroslate.Network({ model: "svm" });
  net.train(data, { epochs: 0 });
  const { offsets, units } = net.summary.data.inputScaling;
  const { classes } = data;
  return {
    inputs: data.inputs.map((row) => row.map((value, column) => (value - offsets[column]) / units[column])),
    labels: data.labels.map((label) => classes.indexOf(String(label))),
    gamma: net.weights.gamma,
  };
};

const noisyDisc = (rows) => () => {
  const random = seeded(1);
  const inputs = listOf(rows, () => [random(), random()]);
  return { inputs, labels: inputs.map(([x, y]) => Number(x * x + y * y + random() / 4 > 0.6)), gamma: 1.5 };
};

function contender({ inputs, labels }, predicts, fit, classify) {
  let model = predicts ? fit() : undefined;
  return {
    run(count) {
      const turns = Math.ceil(count / inputs.length);
      for (let turn = 0; turn < turns; turn++) {
        if (predicts) classify(model);
        else {
          model?.free();
          model = fit();
        }
      }
      return turns * inputs.length;
    },
    check() {
      const share = classify(model).filter((label, row) => label === labels[row]).length / labels.length;
      if (share < 0.7) throw new Error(`Only ${share} of the rows are right`);
      return `${(100 * share).toFixed(1)}% right`;
    },
  };
}

const workload = (name, about, prepare, { kernel = "rbf", C = 10, predicts = false } = {}) => ({
  name: `svm-${name}`,
  about: `${about}, ${kernel}, C = ${C}, ${predicts ? "predicting" : "training to a tolerance of 0.001"}`,
  unit: "samples",
  floor: 2,
  prepare,
  contenders: {
    Neuroslate(job) {
      const { inputs, labels, gamma } = job;
      const fit = () => {
        const net = new Neuroslate.Network({ model: "svm", scaling: "none", kernel, C, gamma, tolerance: 0.001 });
        const data = new Neuroslate.Dataset({ inputs, labels });
        net.train(data);
        data.free();
        return net;
      };
      return contender(job, predicts, fit, (net) => net.classify(inputs));
    },
    async "libsvm-js"(job) {
      const Svm = await loadLibsvm();
      const { inputs, labels, gamma } = job;
      const fit = () => {
        const svm = new Svm({ kernel: Svm.KERNEL_TYPES[kernel.toUpperCase()], cost: C, gamma, quiet: true });
        svm.train(inputs, labels);
        return svm;
      };
      return contender(job, predicts, fit, (svm) => svm.predict(inputs));
    },
  },
});

const steel = table("steel-plates-faults.csv", 0.7);

export default [
  workload("iris", "105 × 4, 3 classes", table("iris.csv", 0.7)),
  workload("steel", "1359 × 27, 7 classes", steel),
  workload("steel-linear", "1359 × 27, 7 classes", steel, { kernel: "linear", C: 1 }),
  workload("disc", "4000 × 2, 2 classes that overlap", noisyDisc(4000)),
  workload("mnist", "500 × 784, 10 classes", table("mnist-5000.csv.gz", 0.1)),
  workload("predict", "1359 × 27, 7 classes", steel, { predicts: true }),
];
