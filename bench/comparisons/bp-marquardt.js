// Levenberg–Marquardt steps on a 1-n-1 network, beside a general curve fitter that is given the same function.
import { listOf } from "../support/load.js";
import { startingWeights } from "../trainers/job.js";

/** Each fit starts afresh and is this short, so that neither contender is timed after it has converged. */
const STEPS = 10;

function workload(name, rows, units) {
  const x = listOf(rows, (row) => (2 * row) / (rows - 1) - 1);
  const y = x.map((value) => Math.sin(5 * value) * value);
  const weights = startingWeights([1, units, 1]);
  const start = weights.flatMap(({ w, b }) => [...w.flat(), ...b]);
  const curve = (parameters) => (input) => {
    let sum = parameters[3 * units];
    for (let unit = 0; unit < units; unit++) {
      sum += parameters[2 * units + unit] * Math.tanh(parameters[unit] * input + parameters[units + unit]);
    }
    return sum;
  };
  const errorOf = (parameters) => x.reduce((sum, input, row) => sum + (curve(parameters)(input) - y[row]) ** 2, 0);

  /** `fit` gives the steps it took and the parameters it found. */
  function contender(fit) {
    return {
      run(count) {
        let done = 0;
        while (done < count) done += fit().steps;
        return done;
      },
      check() {
        const [before, after] = [errorOf(start), errorOf(fit().parameters())];
        if (!(after < before)) throw new Error("did not learn");
        return `squared error ${before.toPrecision(2)} to ${after.toPrecision(2)}`;
      },
    };
  }

  return {
    name,
    about: `1-${units}-1 tanh linear, Levenberg–Marquardt on ${rows} rows`,
    unit: "steps",
    floor: 2,
    contenders: {
      Neuroslate() {
        const data = new Neuroslate.Dataset({ inputs: x.map((value) => [value]), targets: y.map((value) => [value]) });
        const network = new Neuroslate.Network({ model: "bp", weights, method: "levenberg-marquardt" });
        return contender(() => {
          network.weights = weights;
          const { epochs } = network.train(data, { epochs: STEPS });
          return { steps: epochs, parameters: () => network.weights.flatMap(({ w, b }) => [...w.flat(), ...b]) };
        });
      },
      async "ml-levenberg-marquardt"() {
        const { levenbergMarquardt } = await import("/build/bench/ml-levenberg-marquardt.js");
        const options = { initialValues: start, maxIterations: STEPS, gradientDifference: 1e-6, errorTolerance: 0 };
        return contender(() => {
          const { iterations, parameterValues } = levenbergMarquardt({ x, y }, curve, options);
          return { steps: iterations, parameters: () => parameterValues };
        });
      },
    },
  };
}

export default [workload("marquardt", 21, 5), workload("marquardt-large", 210, 50)];
