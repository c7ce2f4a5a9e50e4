import type { BreedingOptions, Generation } from "./evolution.ts";
import type { Layer, ModelTypes } from "./shapes.ts";

/** `step` and `sign` have no slope: they predict, and only `genetic` trains them. */
export type BpActivation = "sigmoid" | "tanh" | "linear" | "relu" | "softmax" | "step" | "sign";
export type BpLoss = "sse" | "half-sse" | "mse" | "cross-entropy";
export type BpMethod =
  | "gd"
  | "momentum"
  | "rising-momentum"
  | "adaptive"
  | "rprop"
  | "adam"
  | "conjugate-gradient"
  | "levenberg-marquardt"
  | "genetic";

export interface BpOptions {
  /** Every size, the inputs first. */
  layers?: readonly number[];
  /** The hidden sizes alone; the data gives the rest. */
  hidden?: readonly number[];
  /** One for each layer of weights. */
  activations?: readonly BpActivation[];
  /** For all hidden layers; the data decides the last layer's. */
  activation?: BpActivation;
  /** Outputs for n classes, where `layers` does not say. */
  coding?: "n" | "n-1";
  start?: "uniform" | "nguyen-widrow" | "glorot" | "he";
  /** Multiplies the starting weights. */
  startRange?: number;
  precision?: "f64" | "f32";
}

/** Null brings a default back. The options of breeding are for `genetic`. */
export interface BpTraining extends BreedingOptions {
  /** Without one, Adam runs with a falling rate and a weight decay that suits the rows. */
  method?: BpMethod | null;
  loss?: BpLoss | null;
  learningRate?: number | null;
  momentum?: number;
  /** `matlab` multiplies the gradient by 1 − momentum. */
  momentumForm?: "plain" | "matlab" | null;
  /** What `rising-momentum` adds each epoch, up to `momentum`. */
  momentumGrowth?: number;
  /** 1 is pattern mode; the row count or more is batch mode. */
  batchSize?: number | null;
  shuffle?: boolean;
  l1?: number;
  l2?: number | null;
  /** Keeps the slopes of sigmoid and tanh units from vanishing. */
  outputLimiting?: boolean;
  /** A sample whose errors are all below this, in the user's units, changes nothing. */
  tolerance?: number;
  /** The standard deviation of noise added to scaled inputs at each presentation. */
  noise?: number;
  /** Moves pictures by up to this many pixels at each presentation. */
  shift?: number;
  /** For `shift`, where pictures are not square. */
  imageWidth?: number | null;
  /** What to do once the loss has not fallen by 1% in `plateauEpochs`. The best weights are kept. */
  plateau?: "stay" | "restart" | "perturb";
  plateauEpochs?: number;
  /** `perturb` halves each weight and adds noise of this standard deviation. */
  perturbation?: number;
}

/** A unit, or with `from` a link into it. All count from 0, and `layer` is an index into `weights`. */
export interface BpPart {
  layer: number;
  unit: number;
  from?: number | null;
}

/** One layer's part in a step. The first three have a row for each of the step's `rows`. */
export interface BpLayerStep {
  net: number[][];
  output: number[][];
  /** ∂E/∂net. */
  delta: number[][];
  /** Before the step. */
  weights: Layer;
  /** Of the whole batch, without decay. */
  gradient: Layer;
  change: Layer;
}

/** All in scaled values. The fields from `method` on wait for rows to train on, and from `rows` on for a `step`. */
export interface BpInspection {
  sizes: number[];
  activations: BpActivation[];
  muted: BpPart[];
  /** The options in force, with defaults and schedules worked out. */
  method: BpMethod;
  loss: BpLoss;
  batchSize: number;
  learningRate: number;
  l2: number;
  momentum: number;
  /** Levenberg–Marquardt's μ. */
  damping: number | null;
  /** The present generation, under `genetic`. */
  population: Generation | null;
  /** Restarts or perturbations so far. */
  escapes: number;
  /** The batch's rows; of more than 128, only the last block. */
  rows?: number[];
  inputs?: number[][];
  targets?: number[][];
  /** The batch's loss before the step. */
  error?: number;
  layers?: BpLayerStep[];
}

export type BpModels = { bp: ModelTypes<BpOptions, BpTraining, Layer[], BpInspection> };
