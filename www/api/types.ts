import type { Dataset } from "./dataset.ts";
import type { Models, Simulations } from "./models/index.ts";
import type { Rows } from "./models/shapes.ts";

export type { Rows };
export type Label = string | number | boolean;
export type ModelName = keyof Models;
export type Stop = "goal" | "epochs" | "validation" | "stalled" | "diverged";

export interface DatasetOptions {
  inputs: Rows;
  targets?: Rows;
  labels?: readonly Label[];
  inputNames?: readonly string[];
  targetNames?: readonly string[];
}

export interface SplitOptions {
  /** The share held out; 0.3 by default. */
  test?: number;
  seed?: number;
  /** Hold out the last rows, as a time series needs. */
  ordered?: boolean;
  /** For cross-validation: hold out part `fold`, counted from 0, of `folds`. */
  fold?: number;
  folds?: number;
}

export interface Stopping {
  epochs?: number | null;
  /** Stop once the loss is this low, in the user's units. */
  goal?: number | null;
  /** Epochs with no new lowest validation loss before training stops. */
  patience?: number;
}

export type NetworkOptions<Model extends ModelName> = {
  model: Model;
  seed?: number;
  scaling?: "auto" | "standard" | "zero-one" | "symmetric" | "shared" | "none";
  weights?: Models[Model]["weights"];
} & Stopping &
  Models[Model]["create"] &
  Models[Model]["train"];

export type TrainOptions<Model extends ModelName> = Stopping & { validation?: Dataset | null } & Models[Model]["train"];

export interface Report {
  /** Of this call. */
  epochs: number;
  loss: number;
  stopped: Stop;
}

export interface StepReport {
  /** Whole epochs so far, over all calls. */
  epoch: number;
  stopped: Stop | null;
}

/** Which of these there are depends on the model, and on whether it learns numbers or classes. */
export interface Scores {
  rmse?: number;
  mae?: number;
  r2?: number | null;
  accuracy?: number;
  /** `confusion[actual][predicted]`, in the order of the network's `classes`. */
  confusion?: number[][];
  recall?: (number | null)[];
  quantizationError?: number;
  [other: string]: unknown;
}

/** `scaled = (value − offset) / unit`, column by column. Empty where there is no scaling. */
export interface Scaler {
  offsets: number[];
  units: number[];
}

export interface NetworkSummary {
  settings: Record<string, unknown>;
  epoch: number;
  /** The epoch with the lowest validation loss. */
  bestEpoch: number | null;
  /** Null until the first training. */
  data: {
    inputCount: number;
    targetCount: number;
    inputNames: string[];
    targetNames: string[];
    classes: string[];
    labelKind: "string" | "number" | "boolean";
    inputScaling: Scaler;
    targetScaling: Scaler;
  } | null;
}

export type SimulationOptions<Kind extends keyof Simulations> = {
  seed?: number;
  /** The most epochs to run. */
  epochs?: number;
} & Simulations[Kind]["options"];

export interface SimulationStatus {
  steps: number;
  epoch: number;
  stopped: Stop | null;
  /** Up to three figures, which the simulation's reference names. */
  measures: (number | null)[];
}
