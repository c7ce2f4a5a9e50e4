// Shapes that several models share.

export type Rows = readonly ArrayLike<number>[];

export type Stop = "goal" | "epochs" | "validation" | "stalled" | "diverged";

export interface Layer {
  /** One row for each neuron. */
  w: number[][];
  b: number[];
}

/** The types of one model: its fixed options, its training options, its weights and what `inspect` gives. */
export interface ModelTypes<Create, Train, Weights, Inspection> {
  create: Create;
  train: Train;
  weights: Weights;
  inspection: Inspection;
}

export interface SimulationTypes<Options, Inspection> {
  options: Options;
  inspection: Inspection;
}
