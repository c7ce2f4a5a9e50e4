import type { ModelTypes, Rows } from "./shapes.ts";

/** A rate that runs from its first value to its last over `scheduleEpochs`, and then stays there. */
export interface ScheduleOptions {
  learningRate?: number | null;
  finalLearningRate?: number | null;
  decay?: "none" | "linear" | "exponential" | "inverse" | null;
  /** Also how long `train` runs when `epochs` is not given. */
  scheduleEpochs?: number | null;
  shuffle?: boolean;
}

export interface SomOptions {
  /** `[1, n]` is a chain. */
  grid?: readonly [rows: number, columns: number];
  lattice?: "square" | "hexagonal";
  start?: "samples" | "uniform" | "centre";
}

export interface SomTraining extends ScheduleOptions {
  /** The neighbourhood's σ, in lattice steps. At 0 only the winner moves. */
  radius?: number | null;
  finalRadius?: number | null;
}

export interface SomWeights {
  /** One for each unit, row by row. */
  prototypes: number[][];
}

export interface SomUnit {
  unit: number;
  place: [row: number, column: number];
  /** From the input, before the step. */
  distance: number;
  /** From the winner. */
  latticeDistance: number;
  before: number[];
  after: number[];
}

export interface SomStep {
  input: number[];
  learningRate: number;
  radius: number;
  winner: SomUnit;
  /** A unit beside the winner. */
  neighbour: SomUnit;
  /** How far of the way to the input each unit moved. */
  shares: number[];
}

export interface SomInspection {
  grid: [rows: number, columns: number] | null;
  /** These two are for the next step. */
  learningRate: number;
  radius: number;
  step: SomStep | null;
}

/** What the query `hits` gives: grids of counts. */
export interface SomHits {
  all: number[][];
  byClass: number[][][];
}

export interface LvqOptions {
  prototypesPerClass?: number;
  start?: "clusters" | "samples" | "centre";
}

export interface LvqTraining extends ScheduleOptions {
  rule?: "lvq1" | "lvq2.1" | "lvq3";
  window?: number;
  epsilon?: number;
}

export interface LvqWeights {
  prototypes: number[][];
  /** Each prototype's position in the network's `classes`. */
  classes: number[];
}

export interface LvqMove {
  prototype: number;
  class: number;
  distance: number;
  /** How far of the way to the input it moved; negative where it was pushed away. */
  share: number;
  before: number[];
  after: number[];
}

export interface LvqInspection {
  learningRate: number;
  step: { input: number[]; class: number; learningRate: number; nearest: LvqMove[] } | null;
}

export interface CmacOptions {
  tilings?: number;
  /** Along each input. */
  tiles?: number;
  inputsPerTiling?: number;
  /** The most cells. Past it, tiles share cells by a hash. */
  memory?: number;
  /** `[low, high]` for each input, in the user's units; by default, the range of the first training rows. */
  bounds?: Rows;
}

export interface CmacWeights {
  ranges: number[][];
  tilings: number;
  tiles: number;
  inputsPerTiling: number;
  /** Tiling by tiling, each cell's weight for each output. */
  cells: number[][];
}

/** What the query `active` gives, in scaled values. Each list has an entry for each tiling. */
export interface CmacRecall {
  active: number[];
  weights: number[][];
  /** `[low, high]` for each input. */
  tiles: number[][][];
  output: number[];
}

export interface CmacInspection {
  cells: number;
  hashed: boolean;
  learningRate: number;
  /** The recall before the update, and the `change` that each active cell then got. */
  step: (CmacRecall & { input: number[]; target: number[]; learningRate: number; change: number[] }) | null;
}

export interface LocalModels {
  som: ModelTypes<SomOptions, SomTraining, SomWeights, SomInspection>;
  lvq: ModelTypes<LvqOptions, LvqTraining, LvqWeights, LvqInspection>;
  cmac: ModelTypes<CmacOptions, ScheduleOptions, CmacWeights, CmacInspection>;
}
