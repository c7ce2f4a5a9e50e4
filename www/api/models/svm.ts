import type { ModelTypes } from "./shapes.ts";

export type SvmKernel = "linear" | "rbf" | "polynomial";

export interface SvmOptions {
  kernel?: SvmKernel;
  /** The price of each unit by which a row falls short of its margin. */
  C?: number;
  /** Acts on scaled inputs. By default, 1 over the sum of their variances. */
  gamma?: number | null;
  degree?: number;
  /** For numbers: errors up to this cost nothing. By default 1% of the target's range. */
  epsilon?: number | null;
  /** A machine is finished when no pair of rows is further than this from the optimum's conditions. */
  tolerance?: number;
}

/** f(x) = Σ coefficient · K(vector, x) + b. */
export interface SvmMachine {
  /** [negative side, positive side], as positions in `classes`; null for numbers. */
  classes?: [number, number] | null;
  /** The training rows that are its support vectors, counted from 0. */
  rows: number[];
  /** α·y for each of those rows. */
  coefficients: number[];
  b: number;
  /** Under the linear kernel f(x) = w·x + b. It is worked out from the rest, and ignored when assigned. */
  w?: number[] | null;
}

export interface SvmWeights {
  kernel: SvmKernel;
  gamma?: number;
  degree?: number;
  inputCount: number;
  /** Zero for numbers. */
  classCount: number;
  /** The training rows that any machine keeps, and their scaled inputs. */
  rows: number[];
  vectors: number[][];
  machines: SvmMachine[];
}

/** One SMO step. Each pair is [the row whose α·y rose, the row whose α·y fell]. */
export interface SvmStep {
  machine: number;
  rows: [number, number];
  targets: [number, number];
  /** y − Σ α·y·K, before the step. */
  errors: [number, number];
  /** Kᵢᵢ, Kⱼⱼ and Kᵢⱼ. */
  kernels: [number, number, number];
  curvature: number;
  /** The difference of the errors over the curvature, and as much of that as the bounds allow. */
  wanted: number;
  amount: number;
  before: [number, number];
  after: [number, number];
  /** What is left to do; the machine is finished when this is within `tolerance`. */
  gap: number;
}

/** One machine's entry in the answer to `query("margins")`. */
export interface SvmMargins {
  classes: [number, number];
  /** The training rows of those classes, with each one's α and y·f(x). */
  rows: number[];
  alphas: number[];
  margins: number[];
  /** 2 / |w|, in scaled units. */
  width: number | null;
}

/** The answer to `query("explain", { row })`. */
export interface SvmExplanation {
  outputs: number[];
  /** `decision` is `b` plus the `terms`, one for each of the `rows`. */
  machines: { classes: [number, number] | null; decision: number; b: number; rows: number[]; terms: number[] }[];
}

export interface SvmModels {
  svm: ModelTypes<object, SvmOptions, SvmWeights, SvmStep | null>;
}
