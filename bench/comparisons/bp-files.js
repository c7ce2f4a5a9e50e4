// A network to JSON text and back.
import { loadScript } from "../support/load.js";
import { startingOutputs, startingWeights } from "../trainers/job.js";

const layers = [784, 128, 10];
const activations = ["sigmoid", "sigmoid"];
const row = Array(layers[0]).fill(0.5);

/** `copy` saves and loads, and `answer` asks the copy about one row and lets it go. */
function contender(weights, copy, answer) {
  return {
    run(count) {
      for (let done = 0; done < count; done++) answer(copy());
      return count;
    },
    check() {
      const [found, expected] = [answer(copy()), startingOutputs({ weights, activations }, row)];
      if (!expected.every((value, index) => Math.abs(value - found[index]) < 1e-5)) throw new Error("wrong outputs");
    },
  };
}

const ours = (precision) => (weights) => {
  const network = new Neuroslate.Network({ model: "bp", weights, activations, precision });
  const answer = (copy) => {
    const [outputs] = copy.predict([row]);
    copy.free();
    return outputs;
  };
  return contender(weights, () => Neuroslate.Network.load(network.save()), answer);
};

export default [
  {
    name: "save-and-load",
    about: `${layers.join("-")}, to JSON text and back`,
    unit: "networks",
    floor: 2,
    prepare: () => startingWeights(layers),
    contenders: {
      "Neuroslate f32": ours("f32"),
      "Neuroslate f64": ours("f64"),
      async "brain.js"(weights) {
        await loadScript("brain.js/dist/browser.js");
        const { NeuralNetwork } = globalThis.brain;
        const network = new NeuralNetwork({ inputSize: layers[0], hiddenLayers: [layers[1]], outputSize: layers[2] });
        network.initialize();
        weights.forEach(({ w, b }, layer) => {
          network.biases[layer + 1].set(b);
          w.forEach((values, unit) => network.weights[layer + 1][unit].set(values));
        });
        const copy = () => new NeuralNetwork().fromJSON(JSON.parse(JSON.stringify(network.toJSON())));
        return contender(weights, copy, (copy) => copy.run(row));
      },
    },
  },
];
