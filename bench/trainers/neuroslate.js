import { MOMENTUM, endsInSoftmax } from "./job.js";

export function neuroslate(job, precision) {
  const { weights, activations, inputs, targets } = job;
  const network = new Neuroslate.Network({ model: "bp", weights, activations, precision, seed: 1 });
  const data = new Neuroslate.Dataset({ inputs, targets });
  const options = {
    method: job.method,
    loss: endsInSoftmax(job) ? "cross-entropy" : "half-sse",
    learningRate: job.rate,
    momentum: MOMENTUM,
    batchSize: job.batch,
    shuffle: job.shuffle,
  };
  return {
    train(samples) {
      // A call ends by measuring its loss over all the rows, and that is timed too. Users train for longer.
      const epochs = Math.max(4, Math.round(samples / inputs.length));
      return network.train(data, { ...options, epochs }).epochs * inputs.length;
    },
    predict: (rows) => network.predict(rows),
  };
}
