import type { Rows, Stop } from "./models/shapes.ts";

export type { Rows, Stop };
export type Label = string | number | boolean;

export interface DatasetOptions {
  inputs: Rows;
  targets?: Rows;
  labels?: readonly Label[];
  inputNames?: readonly string[];
  targetNames?: readonly string[];
}

/** A column's name, or its position from 0 among the columns that hold anything. */
export type ColumnChoice = string | number | readonly (string | number)[];

export interface TableOptions {
  /** The last column by default; `[]` for none. */
  target?: ColumnChoice;
  ignore?: ColumnChoice;
  /** Inputs that would be left out otherwise, such as a column of row numbers. */
  include?: ColumnChoice;
  /** Inputs whose numbers are names of classes. */
  categories?: ColumnChoice;
  task?: "classes" | "numbers";
  /** Whether labels that differ only in letter case are one class. */
  mergeCase?: boolean;
  header?: boolean;
  separator?: "," | ";" | "\t" | "|" | " ";
  /** The decimal mark of numbers such as 1,234, which could be read either way. */
  decimal?: "." | ",";
  /** More marks for a missing value, such as "-999". */
  missing?: readonly string[];
  /** The file has one sample in each column, as MATLAB keeps them. */
  transpose?: boolean;
  /** The file has its latest row first. */
  reverse?: boolean;
}

/** @internal */
export interface OpenTable {
  text: string;
  /** For a workbook: the sheets that hold anything, and the one that `text` is. */
  sheets: string[];
  sheet?: string;
}

/** A column of words, which became one 0/1 input named `name=value` for each value. */
export interface TextInput {
  name: string;
  values: string[];
}

/** Rows of inputs, or rows as the table had them, with a word for each text input. */
export type TableRows = Rows | readonly (readonly (number | string)[])[];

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

/** Code for `octave` runs in MATLAB too. */
export type CodeLanguage = "octave" | "python" | "c";

export interface Stopping {
  epochs?: number | null;
  /** Stop once the loss is this low, in the user's units. */
  goal?: number | null;
  /** Epochs with no new lowest validation loss before training stops. */
  patience?: number;
}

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
    textInputs: TextInput[];
    inputScaling: Scaler;
    targetScaling: Scaler;
  } | null;
}

export interface SimulationStatus {
  steps: number;
  epoch: number;
  stopped: Stop | null;
  /** Up to three figures, which the simulation's reference names. */
  measures: (number | null)[];
}
