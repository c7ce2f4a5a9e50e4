import { MOMENTUM, batchesOf, endsInSoftmax, transposed } from "./job.js";

/** The wasm device, with the whole step (gradient and update) compiled by `jit`. */
export async function jax(job) {
  const library = await import("../node_modules/@jax-js/jax/dist/index.js");
  const { defaultDevice, grad, init, jit, nn, numpy: np } = library;
  await init("wasm");
  defaultDevice("wasm");
  const array = (rows) => np.array(Float32Array.from(rows.flat())).reshape([rows.length, rows[0].length]);
  const curves = { sigmoid: nn.sigmoid, tanh: np.tanh, relu: nn.relu };

  /** Stops short of a last softmax. Weights and biases alternate in `parameters`. */
  const forward = (parameters, x) =>
    job.activations.reduce((inputs, kind, layer) => {
      const net = np.dot(inputs, parameters[2 * layer]).add(parameters[2 * layer + 1]);
      return curves[kind]?.(net) ?? net;
    }, x);

  function loss(parameters, x, t) {
    const [rows] = x.shape;
    const y = forward(parameters, x);
    if (endsInSoftmax(job))
      return nn
        .logSoftmax(y)
        .mul(t)
        .sum()
        .mul(-1 / rows);
    return np.square(y.sub(t)).sum().mul(0.5);
  }

  /** Each takes [weights, ...memories] and the gradient, and gives the new list. */
  const rules = {
    gd: ([w], g) => [w.sub(g.mul(job.rate))],
    momentum([w, last], g) {
      const fall = last.mul(MOMENTUM).add(g.mul(job.rate));
      return [w.sub(fall.ref), fall];
    },
    adam([w, lastMean, lastSquare], g, rate) {
      const mean = lastMean.mul(0.9).add(g.ref.mul(0.1));
      const square = lastSquare.mul(0.999).add(np.square(g).mul(0.001));
      return [w.sub(mean.ref.mul(rate.ref).div(np.sqrt(square.ref).add(1e-8))), mean, square];
    },
  };
  const step = jit((state, x, t, rate) => {
    const gradient = grad(loss)(
      state.map(([w]) => w.ref),
      x,
      t,
    );
    const next = state.map((tables, index) => rules[job.method](tables, gradient[index], rate));
    rate?.dispose();
    return next;
  });
  const answer = jit((parameters, x) =>
    endsInSoftmax(job) ? nn.softmax(forward(parameters, x)) : forward(parameters, x),
  );

  const memories = { gd: 0, momentum: 1, adam: 2 }[job.method];
  let state = job.weights
    .flatMap(({ w, b }) => [array(transposed(w)), np.array(b)])
    .map((w) => [w, ...Array.from({ length: memories }, () => np.zeros(w.shape))]);
  const batches = batchesOf(job, array);
  let steps = 0;
  return {
    async train(samples) {
      let done = 0;
      while (done < samples) {
        const { x, t, rows } = batches[steps++ % batches.length];
        const correction = Math.sqrt(1 - 0.999 ** steps) / (1 - 0.9 ** steps);
        state = job.method === "adam" ? step(state, x.ref, t.ref, job.rate * correction) : step(state, x.ref, t.ref);
        // Work is lazy, and a backlog of it slows the library down.
        for (const array of state.flat()) await array.blockUntilReady();
        done += rows;
      }

      return done;
    },
    predict: (rows) =>
      answer(
        state.map(([w]) => w.ref),
        array(rows),
      ).js(),
  };
}
