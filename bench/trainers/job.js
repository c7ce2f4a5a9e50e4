// A job is a network, its starting weights, its rows and how to train on them:
// { layers, activations, weights, inputs, targets, batch, rate, method, shuffle }.
// The loss is the mean cross-entropy after softmax, and otherwise half the sum of squared errors.
import { listOf, loadRows, seeded } from "../support/load.js";

export const MOMENTUM = 0.9;
export const endsInSoftmax = (job) => job.activations.at(-1) === "softmax";

const oneHot = (index, count) => listOf(count, (other) => Number(other === index));

export function startingWeights(layers) {
  const draw = seeded(7);
  return layers.slice(1).map((units, index) => {
    const size = Math.min(1, Math.sqrt(6 / (layers[index] + units)));
    return {
      w: listOf(units, () => listOf(layers[index], () => size * draw())),
      b: listOf(units, () => (size * draw()) / 2),
    };
  });
}

/** Inputs with no zeros, in classes that a random linear map decides. */
export function randomClasses(rows, inputCount, classCount) {
  const draw = seeded(3);
  const teacher = listOf(classCount, () => listOf(inputCount, draw));
  const inputs = listOf(rows, () => listOf(inputCount, draw));
  const targets = inputs.map((row) => {
    const scores = teacher.map((weights) => weights.reduce((sum, weight, index) => sum + weight * row[index], 0));
    return oneHot(scores.indexOf(Math.max(...scores)), classCount);
  });
  return { inputs, targets };
}

/** Real handwriting with ink from 0 to 1, repeated to make up the rows. */
export async function handwriting(file, darkest, rows) {
  const table = await loadRows(file);
  return {
    inputs: listOf(rows, (row) => table[row % table.length].slice(0, -1).map((ink) => ink / darkest)),
    targets: listOf(rows, (row) => oneHot(table[row % table.length].at(-1), 10)),
  };
}

export function spiral(rows) {
  const side = (row) => (row % 2 ? 1 : -1);
  const inputs = listOf(rows, (row) => {
    const radius = ((row * 37) % rows) / rows;
    return [side(row) * radius * Math.cos(9 * radius), side(row) * radius * Math.sin(9 * radius)];
  });
  return { inputs, targets: listOf(rows, (row) => [side(row)]) };
}

const CURVES = {
  sigmoid: (net) => net.map((x) => 1 / (1 + Math.exp(-x))),
  tanh: (net) => net.map(Math.tanh),
  linear: (net) => net,
  relu: (net) => net.map((x) => Math.max(x, 0)),
  softmax: (net) => net.map((x) => 1 / net.reduce((sum, other) => sum + Math.exp(other - x), 0)),
};

/** What the starting weights answer, by plain loops that belong to no contender. */
export function startingOutputs({ weights, activations }, row) {
  return weights.reduce((inputs, { w, b }, layer) => {
    const net = w.map((row, unit) => row.reduce((sum, weight, input) => sum + weight * inputs[input], b[unit]));
    return CURVES[activations[layer]](net);
  }, row);
}

/** The job's rows in whole batches. */
export function batchesOf({ inputs, targets, batch }, convert) {
  return listOf(Math.ceil(inputs.length / batch), (index) => {
    const [x, t] = [inputs, targets].map((rows) => rows.slice(index * batch, (index + 1) * batch));
    return { x: convert(x), t: convert(t), rows: x.length };
  });
}

/** Rows for each input, where the job has a row for each unit. */
export const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
