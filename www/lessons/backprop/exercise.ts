// An exercise: a small network with its starting weights and its samples.
import { isLike, type Layer, range, tool } from "#kit";
import { COURSE_ROWS } from "../../views/course-curve.ts";

export const ACTIVATIONS = ["sigmoid", "tanh", "linear", "relu"] as const;
export const MOST_LAYERS = 4;
export const MOST_UNITS = 5;
export const MOST_SAMPLES = 50;

export interface Exercise {
  weights: Layer[];
  activations: (typeof ACTIVATIONS)[number][];
  inputs: number[][];
  targets: number[][];
}

// prettier-ignore
export const EXAMPLES = {
  small: {
    weights: [{ w: [[0.6, -0.4], [0.3, 0.8]], b: [0.1, -0.5] }, { w: [[0.7, -0.9]], b: [0.2] }],
    activations: ["sigmoid", "sigmoid"],
    inputs: [[0.9, 0.5]],
    targets: [[1]],
  },
  single: {
    weights: [{ w: [[0.5, -0.3, 0.8]], b: [-0.2] }],
    activations: ["sigmoid"],
    inputs: [[1, 0.4, 0.7]],
    targets: [[0]],
  },
  xor: {
    weights: [{ w: [[0.5, 0.4], [0.9, 0.8]], b: [-0.7, -0.2] }, { w: [[-0.6, 0.7]], b: [0.1] }],
    activations: ["tanh", "tanh"],
    inputs: [[0, 1], [1, 1], [1, 0], [0, 0]],
    targets: [[1], [0], [1], [0]],
  },
  curve: {
    weights: [
      { w: [[3.5], [-3.5], [3.5], [-3.5], [3.5]], b: [2.8, -1.4, 0.1, 1.4, -2.8] },
      { w: [[0.4, 0.3, -0.2, 0.5, -0.3]], b: [0.1] },
    ],
    activations: ["tanh", "linear"],
    ...COURSE_ROWS,
  },
  deep: {
    weights: [
      { w: [[0.8], [-0.5], [0.3]], b: [-0.2, 0.4, 0.1] },
      { w: [[0.5, -0.7, 0.2], [0.6, 0.3, -0.4], [-0.3, 0.8, 0.5]], b: [0.1, -0.3, 0.2] },
      { w: [[0.7, 0.4, -0.5], [-0.2, 0.6, 0.3], [0.4, -0.8, 0.6]], b: [-0.1, 0.2, 0.3] },
      { w: [[0.9, -0.6, 0.5]], b: [-0.4] },
    ],
    activations: ["sigmoid", "sigmoid", "sigmoid", "sigmoid"],
    inputs: [[0.7]],
    targets: [[1]],
  },
} satisfies Record<string, Exercise>;

export const sizesOf = ({ weights }: Exercise) => [weights[0].w[0].length, ...weights.map(({ b }) => b.length)];

export function isExercise(value: unknown): boolean {
  if (!isLike(value, EXAMPLES.small)) return false;
  const exercise = value as Exercise;
  const { weights, activations, inputs, targets } = exercise;
  if (!weights[0]?.w[0] || weights.length > MOST_LAYERS || activations.length !== weights.length) return false;
  const sizes = sizesOf(exercise);
  const has = (rows: number[][], count: number, width: number) =>
    rows.length === count && rows.every((row) => row.length === width);
  return (
    sizes.every((size) => size >= 1 && size <= MOST_UNITS) &&
    activations.every((name) => ACTIVATIONS.includes(name)) &&
    weights.every(({ w }, layer) => has(w, sizes[layer + 1], sizes[layer])) &&
    inputs.length >= 1 &&
    inputs.length <= MOST_SAMPLES &&
    has(inputs, inputs.length, sizes[0]) &&
    has(targets, inputs.length, sizes[weights.length])
  );
}

/** The numbers of one student. Full-width digits, spaces and letter case make no difference. */
export const drawnFor = (student: string, sizes: number[]) =>
  tool<Omit<Exercise, "activations">>("exercise", {
    student: student.normalize("NFKC").replace(/\s/g, "").toUpperCase(),
    sizes,
  });

/** Keeps every number that still has a place. The last layer stays the last. */
export function resized(exercise: Exercise, sizes: number[]): Exercise {
  const fresh = drawnFor("", sizes);
  const depth = sizes.length - 1;
  const source = <Entry>(list: Entry[], layer: number) =>
    layer === depth - 1 ? list.at(-1) : list.slice(0, -1)[layer];
  const over = (drawn: number[], kept?: number[]) => drawn.map((value, place) => kept?.[place] ?? value);
  return {
    weights: fresh.weights.map(({ w, b }, layer) => {
      const old = source(exercise.weights, layer);
      return { w: w.map((row, unit) => over(row, old?.w[unit])), b: over(b, old?.b) };
    }),
    activations: range(depth).map((layer) => source(exercise.activations, layer) ?? exercise.activations[0]),
    inputs: exercise.inputs.map((row) => over(fresh.inputs[0], row)),
    targets: exercise.targets.map((row) => over(fresh.targets[0], row)),
  };
}

/** The course's derivation: plain descent on E = ½Σe², one sample at a time, in order. */
export const networkOf = ({ weights, activations }: Exercise, learningRate: number) =>
  ({
    model: "bp",
    weights,
    activations,
    learningRate,
    method: "gd",
    loss: "half-sse",
    batchSize: 1,
    shuffle: false,
    seed: 1,
  }) as const;
