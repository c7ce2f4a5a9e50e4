// What can be raced on, and who can race.
import { METHODS, type Range, type Recipe } from "#kit";
import { COURSE_ROWS } from "../../views/course-curve.ts";

export const RULES = [...METHODS, "matlab-momentum"] as const;
export const TRICKS = ["pattern", "output-limiting", "restart", "perturb", "noise", "tolerance"] as const;
/** These change how a table is put to the network, so only a table has them. */
export const CODINGS = ["zero-one", "symmetric", "standard", "n-1"] as const;
export type Racer = (typeof RULES | typeof TRICKS | typeof CODINGS)[number];

export interface Tuning {
  learningRate: number;
  momentum: number;
  goal: number;
  epochs: number;
  racers: Racer[];
}

/** The plane of one neuron's weight and bias. */
export interface Landscape {
  x: Range;
  y: Range;
  origin: number[];
  minimum: number[];
}

export interface Problem {
  network: { activations: string[]; [option: string]: unknown };
  data: Recipe;
  loss: string;
  /** Steps a second. */
  pace: number;
  tuning: Tuning;
  landscape?: Landscape;
}

const column = (values: number[]) => values.map((value) => [value]);

// prettier-ignore
const XOR = { make: "rows", inputs: [[0, 0], [0, 1], [1, 0], [1, 1]], targets: column([0, 1, 1, 0]) };

export const PROBLEM_NAMES = ["curve", "xor", "saturated", "iris", "ravine", "plateau"] as const;

export const PROBLEMS: Record<(typeof PROBLEM_NAMES)[number], Problem> = {
  curve: {
    network: { layers: [1, 5, 1], activations: ["tanh", "linear"] },
    data: { make: "rows", ...COURSE_ROWS },
    loss: "sse",
    pace: 1000,
    tuning: {
      learningRate: 0.01,
      momentum: 0.9,
      goal: 0.02,
      epochs: 8000,
      racers: ["gd", "momentum", "rising-momentum", "adaptive", "rprop", "levenberg-marquardt"],
    },
  },
  xor: {
    network: { layers: [2, 2, 1], activations: ["tanh", "tanh"] },
    data: XOR,
    loss: "half-sse",
    pace: 10_000,
    tuning: {
      learningRate: 0.2,
      momentum: 0.9,
      goal: 0.0001,
      epochs: 20_000,
      racers: ["gd", "restart", "perturb", "noise"],
    },
  },
  saturated: {
    network: { layers: [2, 4, 1], activations: ["sigmoid", "sigmoid"], startRange: 12 },
    data: XOR,
    loss: "half-sse",
    pace: 1000,
    tuning: { learningRate: 2, momentum: 0.9, goal: 0.01, epochs: 5000, racers: ["gd", "output-limiting", "rprop"] },
  },
  iris: {
    network: { hidden: [4], activations: ["tanh", "sigmoid"] },
    data: { make: "rows", asset: "iris" },
    loss: "mse",
    pace: 300,
    tuning: { learningRate: 2, momentum: 0.9, goal: 0.02, epochs: 2000, racers: ["gd", ...CODINGS] },
  },
  ravine: {
    network: { activations: ["linear"] },
    data: { make: "rows", inputs: column([0.7, 0.85, 1, 1.15, 1.3]), targets: column([0.2, 0.35, 0.5, 0.65, 0.8]) },
    loss: "half-sse",
    pace: 30,
    tuning: { learningRate: 0.18, momentum: 0.7, goal: 0.001, epochs: 300, racers: ["gd", "momentum"] },
    landscape: { x: [-3, 3], y: [-2, 3], origin: [-2.2, 1.2], minimum: [1, -0.5] },
  },
  plateau: {
    network: { activations: ["tanh"] },
    data: {
      make: "rows",
      inputs: column([-1, -0.5, 0, 0.5, 1]),
      targets: column([-0.7616, -0.2449, 0.4621, 0.8483, 0.964]),
    },
    loss: "half-sse",
    pace: 30,
    tuning: {
      learningRate: 0.3,
      momentum: 0.6,
      goal: 0.001,
      epochs: 500,
      racers: ["gd", "momentum", "adaptive", "rprop"],
    },
    landscape: { x: [-4, 5.6], y: [-3.5, 4.5], origin: [-0.4, 3.6], minimum: [1.5, 0.5] },
  },
};
