import type { Layer, ModelTypes, Rows, SimulationTypes } from "./shapes.ts";

export interface SingleLayerOptions {
  /** `[inputs, outputs]`; taken from `weights` or the data when absent. */
  layers?: readonly [number, number];
  start?: "zero" | "uniform";
}

export interface SingleLayerTraining {
  learningRate?: number | null;
  /** The change is averaged over this many rows. */
  batchSize?: number;
  shuffle?: boolean | null;
}

export interface PerceptronOptions extends SingleLayerOptions {
  /** By default, the one that the targets or labels call for. */
  activations?: readonly ["step" | "sign" | "winner"];
}

export interface PerceptronTraining extends SingleLayerTraining {
  rule?: "plain" | "normalised";
  /** 1 if a net input of exactly zero fires the unit, else 0. */
  outputAtZero?: 0 | 1;
  /** Answer with the best weights that ended any epoch. On for labels, off for targets. */
  pocket?: boolean | null;
}

export interface AdalineOptions extends SingleLayerOptions {
  activations?: readonly ["linear" | "sigmoid" | "tanh"];
}

export interface AdalineTraining extends SingleLayerTraining {
  /** `gd` is the LMS rule. */
  method?: "gd" | "least-squares";
  loss?: "mse" | "sse" | "half-sse" | null;
}

export interface HebbTraining extends SingleLayerTraining {
  /** `hebb` for targets and `instar` for labels, unless given. */
  rule?: "hebb" | "delta" | "pseudo-inverse" | "instar" | null;
  bias?: boolean;
}

/** One application of a rule. Of a batch, the numbers from `row` to `slopes` are those of its last row. */
export interface SingleLayerStep {
  batchSize: number;
  rate: number;
  row: number;
  inputs: number[];
  /** Of the inputs with the bias's constant 1. */
  length: number;
  nets: number[];
  outputs: number[];
  targets: number[];
  /** Target minus output. */
  errors: number[];
  slopes: number[];
  before: Layer[];
  change: Layer[];
  after: Layer[];
}

export interface SingleLayerInspection {
  /** Steps that changed the weights since they were last set: a perceptron's mistakes. */
  updates: number;
  /** Null before the first step, and where `train` stopped early. */
  step: SingleLayerStep | null;
}

/** The answer to the query `trail`. Each row of `weights` runs unit by unit, with each bias last. */
export interface WeightTrail {
  updates: number[];
  weights: number[][];
}

/** The answer to a perceptron's query `proof`. */
export type PerceptronProof = {
  radius: number;
  /** Two epochs that ended on the same weights, with rows still wrong. */
  cycle: [number, number] | null;
} & (
  | { separable: false }
  | {
      separable: true;
      /** The unit vector with the widest margin, bias last. */
      separator: number[];
      margin: number;
      /** (radius / margin)² */
      bound: number;
      mistakes: number[];
      /** Between the weights and `separator`, after each count of `mistakes`. */
      cosines: number[];
      /** The least that the proof allows each cosine to be, from zero weights. */
      floors: number[];
    }
);

/** The answer to an Adaline's query `curvature`. */
export interface AdalineCurvature {
  /** Largest first. */
  eigenvalues: number[];
  axes: number[][];
  batchLimit: number;
  bestRate: number;
  /** Per-sample LMS is stable below this, in any order of the rows. */
  sampleSafe: number;
  /** Where per-sample LMS starts to diverge with the rows in order; null for a large table. */
  sampleLimit: number | null;
  solution: Layer[];
}

/** The answer to the query `overlaps` of a `hebb` network. */
export interface PatternOverlaps {
  cosines: number[][];
  independent: boolean;
}

export type UnitActivation = "step" | "sign" | "linear" | "sigmoid" | "tanh" | "relu";

export interface NeuronOptions {
  inputs?: readonly number[];
  weights?: readonly number[];
  /** The further terms of a sigma-pi unit: each is its weight times the inputs at these positions. */
  products?: readonly { inputs: readonly number[]; weight: number }[] | null;
  threshold?: number;
  activation?: UnitActivation;
  kind?: "static" | "dynamic" | "stochastic";
  temperature?: number;
  /** This and the refractory times are in milliseconds. */
  leakTime?: number;
  absoluteRefractory?: number;
  relativeRefractory?: number;
}

export interface NeuronInspection {
  terms: number[];
  sum: number;
  net: number;
  output: number;
  /** Static and stochastic units. */
  slope?: number;
  /** Dynamic and stochastic units: the last 1000 steps, and the count over all steps. */
  outputs?: number[];
  spikes?: number;
  /** Stochastic units: the chance of firing, and the share of steps that fired. */
  probability?: number;
  share?: number;
  /** Dynamic units, in milliseconds, hertz and millivolts. */
  time?: number;
  frequency?: number;
  potential?: number;
  steadyPotential?: number;
  potentials?: number[];
  /** The firing level at each step; null in the absolute refractory time. */
  levels?: (number | null)[];
}

export interface CoactivationOptions {
  patterns: Rows;
  weights?: readonly number[];
  threshold?: number;
  activation?: UnitActivation;
  rule?: "hebb" | "oja";
  learningRate?: number;
  decay?: number;
}

export interface CoactivationInspection {
  weights: number[];
  /** What each pattern would give now. */
  outputs: number[];
  /** The weights over the last 200 steps. */
  trace: number[][];
  step: { row: number; inputs: number[]; net: number; output: number; before: number[]; change: number[] } | null;
}

export interface LinearModels {
  perceptron: ModelTypes<PerceptronOptions, PerceptronTraining, Layer[], SingleLayerInspection>;
  adaline: ModelTypes<AdalineOptions, AdalineTraining, Layer[], SingleLayerInspection>;
  hebb: ModelTypes<SingleLayerOptions, HebbTraining, Layer[], SingleLayerInspection>;
}

export interface LinearSimulations {
  neuron: SimulationTypes<NeuronOptions, NeuronInspection>;
  coactivation: SimulationTypes<CoactivationOptions, CoactivationInspection>;
}
