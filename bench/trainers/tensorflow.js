import { loadScript } from "../support/load.js";
import { MOMENTUM, batchesOf, endsInSoftmax, transposed } from "./job.js";

/** The wasm back end, with fused layers and backpropagation written by hand: its tape and `fit` are slower. */
export async function tensorflow(job) {
  await loadScript("@tensorflow/tfjs-core/dist/tf-core.es2017.min.js");
  await loadScript("@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.es2017.min.js");
  const { tf } = globalThis;
  tf.enableProdMode();
  await tf.setBackend("wasm");

  const layers = job.weights.map(({ w, b }, index) => {
    return { w: tf.variable(tf.tensor(transposed(w))), b: tf.variable(tf.tensor(b)), kind: job.activations[index] };
  });
  const one = tf.scalar(1);
  const slopes = {
    sigmoid: (error, y) => tf.mul(error, tf.mul(y, tf.sub(one, y))),
    tanh: (error, y) => tf.mul(error, tf.sub(one, tf.square(y))),
    relu: (error, y) => tf.mul(error, tf.step(y)),
  };
  const optimiser = { momentum: tf.train.momentum(job.rate, MOMENTUM), adam: tf.train.adam(job.rate) }[job.method];

  function forward(x) {
    const outputs = [x];
    for (const { w, b, kind } of layers) {
      const fused = kind !== "tanh" && kind !== "softmax";
      const y = tf.fused.matMul({ a: outputs.at(-1), b: w, bias: b, activation: fused ? kind : "linear" });
      outputs.push(fused ? y : tf[kind](y));
    }
    return outputs;
  }

  function step({ x, t, rows }) {
    const outputs = forward(x);
    // For plain descent, the rate goes in where the tensor is smallest.
    const scale = (optimiser ? 1 : job.rate) / (endsInSoftmax(job) ? rows : 1);
    let error = tf.mul(tf.sub(outputs.at(-1), t), scale);
    const gradients = [];
    for (let index = layers.length - 1; index >= 0; index--) {
      const { w, b, kind } = layers[index];
      const delta = slopes[kind]?.(error, outputs[index + 1]) ?? error;
      // Only products without a transpose flag reach its fast kernel.
      if (index > 0) error = tf.matMul(delta, tf.transpose(w));
      gradients.push([w, tf.matMul(tf.transpose(outputs[index]), delta)], [b, tf.sum(delta, 0)]);
    }
    if (optimiser) optimiser.applyGradients(gradients.map(([{ name }, tensor]) => ({ name, tensor })));
    else gradients.forEach(([variable, change]) => variable.assign(tf.sub(variable, change)));
  }

  const batches = batchesOf(job, (rows) => tf.tensor(rows));
  let next = 0;
  return {
    train(samples) {
      let done = 0;
      while (done < samples) {
        const batch = batches[next++ % batches.length];
        tf.tidy(() => step(batch));
        done += batch.rows;
      }
      return done;
    },
    predict: (rows) => tf.tidy(() => forward(tf.tensor(rows)).at(-1).arraySync()),
  };
}
