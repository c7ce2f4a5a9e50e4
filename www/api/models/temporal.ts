import type { Layer, ModelTypes, SimulationTypes, Stop } from "./shapes.ts";

export interface RecurrentOptions {
  /** Inputs, hidden units and outputs. */
  layers?: readonly number[];
  /** The hidden size alone, as in `[8]`; the data gives the rest. */
  hidden?: readonly number[];
  activations?: readonly ["tanh" | "sigmoid", "linear" | "tanh" | "sigmoid" | "softmax"];
  /** The share of itself that a context unit keeps from one moment to the next. */
  retention?: number;
  start?: "uniform" | "nguyen-widrow" | "glorot" | "he";
  startRange?: number;
  precision?: "f64" | "f32";
}

/** Null brings a default back. */
export interface RecurrentTraining {
  /** `one-step` takes the context for an input; `through-time` goes back to the start of the batch. */
  gradient?: "through-time" | "one-step";
  /** Without one, Adam runs with a falling rate and a clipped gradient. */
  method?: "gd" | "momentum" | "rprop" | "adam" | null;
  loss?: "sse" | "half-sse" | "mse" | "cross-entropy" | null;
  learningRate?: number | null;
  momentum?: number;
  /** The moments between updates. */
  batchSize?: number | null;
  shuffle?: false;
  l2?: number;
  /** A longer gradient is shortened to this length. */
  clip?: number | null;
}

export interface JordanTraining extends RecurrentTraining {
  /** In training, the context copies the targets in place of the outputs. */
  teacherForcing?: boolean;
}

/** `u` holds the weights from the context, one row for each hidden unit. */
export type RecurrentWeights = [Layer & { u: number[][] }, Layer];

/** What the query `moments` gives, a row for each moment. The outputs are in the user's units. */
export interface Moments {
  context: number[][];
  hidden: number[][];
  outputs: number[][];
  /** The context that the following moment would meet. */
  next: number[][];
}

/** A step in scaled values. The lists with a row for each moment are left out of a very large batch. */
export interface RecurrentStep extends Partial<Omit<Moments, "next">> {
  firstRow: number;
  rowCount: number;
  learningRate: number;
  /** Before the step. */
  weights: RecurrentWeights;
  /** Without decay or clipping. */
  gradient: RecurrentWeights;
  /** Absent where the step diverged. */
  change?: RecurrentWeights;
  inputs?: number[][];
  targets?: number[][];
  /** ∂E/∂net. */
  outputDeltas?: number[][];
  hiddenDeltas?: number[][];
  /** What came back from the following moment to the units that the context copies. */
  carried?: number[][];
}

export type ForecastModel = "bp" | "elman" | "jordan" | "gmdh" | "linear" | "last";

export interface ForecastSettings {
  model?: ForecastModel;
  /** The length of the window. */
  lags?: number;
  /** The share of the series, at its end, that is held out. */
  test?: number;
  /** In place of `test`: the position, from 0, of the first value held out. */
  testFrom?: number;
  /** The model learns this function of the series. Forecasts and errors are in the series' own units. */
  transform?: "none" | "sqrt" | "log";
  /** Whether the network learns what a linear model leaves over, as it does by default, or the series itself. */
  onLinear?: boolean;
  /** Options of the model's own, as `new Network` takes them. */
  network?: object;
}

export interface ForecastInspection {
  lags: number;
  testFrom: number;
  /** The linear part: a weight for each lag, the oldest first, and then a constant. */
  coefficients: number[];
  /** What the network's own `inspect` gives; null without one. */
  network: unknown;
}

/** What the query `forecasts` gives. An error is null where its part of the series is empty. */
export interface Hindsight {
  /** The position in the series of the first of `values`. */
  first: number;
  values: number[];
  trainRmse: number | null;
  testRmse: number | null;
  /** For one step ahead, two steps ahead, and so on. */
  testRmseByDistance: (number | null)[];
}

/** What the query `parts` gives: one forecast, taken apart. All but `forecast` are before any transform is undone. */
export interface ForecastParts {
  window: number[];
  coefficients: number[];
  linear: number;
  correction: number;
  forecast: number;
}

export interface Forecast extends Hindsight {
  seed: number;
  /** Why the training ended. */
  stopped: Stop;
  testFrom: number;
  /** The same test of a linear model on the same window, and of repeating the last value seen. */
  baselines: { linear: number | null; last: number | null };
  /** The values after the end of the series. */
  future: number[];
}

export interface PlantOptions {
  plant?: "second-order" | "cubic" | "third-order" | "linear";
  hiddenUnits?: number;
  /** The share of each prediction error that its update takes away. */
  learningRate?: number;
}

export interface ControlOptions extends PlantOptions {
  /** Epochs of identification before control starts. */
  practice?: number;
  /** Without one, the set-point steps through four levels. */
  setPoint?: number | null;
  /** From sample `changeAt` on, the plant's input is multiplied by `gain`, and `load` is added to its output. */
  gain?: number;
  load?: number;
  changeAt?: number;
  /** The standard deviation of the error in measuring the output. */
  noise?: number;
  /** Kp, Ki and Kd, in place of the tuned gains. */
  pid?: readonly number[] | null;
}

/** One update of the plant's model. */
export interface PlantLearning {
  /** As many of u(k), y(k), y(k−1), y(k−2) and u(k−1) as the plant depends on. */
  regressors: number[];
  predicted: number;
  actual: number;
  rate: number;
  squaredGradient: number;
  predictedAfter: number;
}

/** A free run: three outputs for one input. */
export interface IdentificationInspection extends Record<"input" | "plant" | "network" | "linear", number[]> {
  samples: number;
  /** The largest input either way. */
  reach: number;
  networkError: number;
  linearError: number;
  learning: PlantLearning | null;
}

export type ControlTrace = "setPoint" | "network" | "pid" | "networkInput" | "pidInput" | "gain" | "load";

/** Each trace holds the last 300 samples. */
export interface ControlInspection extends Record<ControlTrace, number[]> {
  time: number;
  /** The set-point that stands in place of the programme. */
  held: number | null;
  reach: number;
  /** The lowest and the highest of the programmed set-points. */
  span: [number, number];
  pidGains: number[];
  /** The output that each input would have given at the last sample: as the network expected, and in truth. */
  response: Record<"input" | "network" | "plant", number[]> | null;
  learning: PlantLearning | null;
}

export type TemporalModels = {
  elman: ModelTypes<RecurrentOptions, RecurrentTraining, RecurrentWeights, RecurrentStep | null>;
  jordan: ModelTypes<RecurrentOptions, JordanTraining, RecurrentWeights, RecurrentStep | null>;
};

export type TemporalSimulations = {
  forecast: SimulationTypes<ForecastSettings & { series: readonly number[] }, ForecastInspection>;
  identification: SimulationTypes<PlantOptions & { samplesPerStep?: number }, IdentificationInspection>;
  control: SimulationTypes<ControlOptions, ControlInspection>;
};
