// Rows and lists that the tests of the bp model share.
import { Dataset } from "neuroslate";
import { range, seededRandom } from "./api.js";

export const METHODS = [
  "gd",
  "momentum",
  "rising-momentum",
  "adaptive",
  "rprop",
  "adam",
  "conjugate-gradient",
  "levenberg-marquardt",
  "genetic",
];

export const xor = new Dataset({ inputs: range(4).map((row) => [row >> 1, row & 1]), targets: [[0], [1], [1], [0]] });

/** Every weight and bias in one list. */
export const flat = (weights) => weights.flatMap(({ w, b }) => [...w.flat(), ...b]);

/** Inputs in (−1, 1) and unrelated targets in (0, 1). */
export function randomRows(rows, inputs, targets) {
  const random = seededRandom(rows);
  return new Dataset({
    inputs: range(rows).map(() => range(inputs).map(() => 2 * random() - 1)),
    targets: range(rows).map(() => range(targets).map(random)),
  });
}
