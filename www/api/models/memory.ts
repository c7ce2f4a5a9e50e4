import type { Layer, ModelTypes, Rows, SimulationTypes } from "./shapes.ts";

export type HopfieldStorage = "hebbian" | "pseudo-inverse";
export type HopfieldUpdate = "asynchronous" | "synchronous";

/** The last step added `factor · vector · vectorᵀ` to the weights, off the diagonal. */
export interface HopfieldInspection {
  row: number;
  factor: number;
  vector: number[];
}

/** A state of a Hopfield network, and what it is. */
export interface HopfieldVerdict {
  state: number[];
  /** Null while the recall goes on. */
  outcome: "settled" | "oscillating" | "restless" | null;
  kind: "stored" | "near" | "inverse" | "mixture" | "spurious";
  /** The stored patterns that `kind` refers to. */
  parts: number[];
  /** With each stored pattern, from −1 to 1. */
  overlaps: number[];
}

/** What `query("recall", { state })` gives. */
export interface HopfieldRecall extends HopfieldVerdict {
  /** After each sweep. */
  states: number[][];
  /** Of the cue, and after each sweep. */
  energies: number[];
}

/** What `query("patterns")` gives. */
export interface HopfieldPatterns {
  patterns: number[][];
  overlaps: number[][];
  /** How many units of each pattern one update would flip. */
  unstableUnits: number[];
  energies: number[];
}

export interface RecallOptions {
  patterns: Rows;
  storage?: HopfieldStorage;
  update?: HopfieldUpdate;
  cue?: readonly number[];
  /** In place of `cue`: the patterns' majority vote, with one weight for each. */
  blend?: readonly number[];
  noise?: number;
  seekOscillation?: boolean;
  stopOnCycle?: boolean;
  cut?: number;
  asymmetry?: number;
  selfWeight?: number;
}

export interface RecallInspection extends HopfieldVerdict {
  cue: number[];
  /** The state before the last whole sweep. */
  previous: number[];
  /** The last asynchronous update, with the unit's own weights. */
  update: { unit: number; net: number; before: number; weights: number[] } | null;
  energy: number;
  energyChange: number;
  traceSteps: number[];
  traceEnergies: number[];
}

export type BamStorage = "hebbian" | "corrected";

export interface BamInspection {
  row: number;
  input: number[];
  target: number[];
  /** In a correcting pass: how many units were too weak. */
  corrected?: number;
}

export interface PairRecallOptions {
  inputs: Rows;
  targets: Rows;
  storage?: BamStorage;
  from?: "inputs" | "targets";
  cue?: readonly number[];
  noise?: number;
}

export interface PairRecallInspection {
  /** The layer without the cue holds zeros until the first pass. */
  input: number[];
  target: number[];
  /** Of the layer that was updated last. */
  nets: number[];
  /** The cue, then each pass. Layer 0 is the inputs. */
  passes: { layer: 0 | 1; state: number[]; changed: number; energy: number }[];
  settled: boolean;
  /** The stored pair that the two layers show. */
  pair: number | null;
}

export interface BoltzmannOptions {
  hidden?: number;
  restricted?: boolean;
  /** For an encoder: the sizes of groups of visible units, which meet only through the hidden ones. */
  groups?: readonly number[];
}

export interface BoltzmannTraining {
  method?: "annealing" | "contrastive" | "exact" | null;
  roughSteps?: number | null;
  rateDecay?: number | null;
  learningRate?: number | null;
  batchSize?: number;
  samples?: number;
  sweeps?: number | null;
  startTemperature?: number;
  shuffle?: boolean;
}

export interface BoltzmannPhase {
  /** `together[i][j]`, for j ≤ i, is how often units i and j were both on. */
  together: number[][];
  state: number[];
}

export interface BoltzmannInspection {
  clamped: BoltzmannPhase;
  free: BoltzmannPhase;
  rate: number;
  /** Each change was `rate` times the sign of the difference. */
  rough: boolean;
}

/** What `query("distribution")` gives. Unit i is bit i of an index. */
export interface BoltzmannDistribution {
  states: number[];
  visible: number[];
  on: number[];
}

export interface AnnealingOptions {
  weights: readonly Layer[];
  start?: readonly number[];
  clamp?: readonly (number | null)[];
  copies?: number;
  temperature?: number;
  startTemperature?: number;
  coolingSweeps?: number;
}

export interface AnnealingInspection {
  temperature: number;
  /** One for each copy. */
  states: number[][];
  /** Where the first copy's start leads at zero temperature. */
  descent: number[];
  /** In the first copy. */
  update: { unit: number; net: number; chance: number; draw: number; temperature: number } | null;
  /** For each state, where unit i is bit i of the index. Null above 12 units. */
  energies: number[] | null;
  counts: number[] | null;
  exact: number[] | null;
  /** The total variation distance from `counts` to `exact`. */
  distance: number | null;
}

export interface ArtTraining {
  vigilance?: number;
  choice?: number;
  maxCategories?: number;
  shuffle?: boolean;
  /** A step is one stage of the search, not a whole pattern. */
  staged?: boolean;
}

export interface ArtWeights {
  /** One template for each category. */
  topDown: number[][];
  /** Follows from `topDown`, and is ignored when assigned. */
  bottomUp?: number[][];
}

export interface ArtInspection {
  row: number;
  stage: "choice" | "match" | "reset" | "resonance" | "new" | "empty" | "full";
  /** For each category that there was before this row. */
  scores: number[];
  matches: number[];
  /** The categories chosen so far, in order. */
  tried: number[];
  /** Of the category on trial, before it learned. */
  template: number[] | null;
  category: number | null;
}

export interface TspOptions {
  /** `[x, y]` for each. */
  cities: Rows;
  energy?: "annealed" | "1985";
  cityPenalty?: number;
  positionPenalty?: number;
  countPenalty?: number;
  distanceWeight?: number;
  duration?: number;
}

export interface TspInspection {
  /** `outputs[city][position]`, from 0 to 1. */
  outputs: number[][];
  /** The cities whose output is over a half, at each position. */
  stops: number[][];
  /** Each position's place on the map, as the outputs' weighted mean of the cities. */
  route: (number[] | null)[];
  valid: boolean;
  /** Null unless valid. */
  tour: number[] | null;
  length: number | null;
  energy: number;
  coupling: number | null;
  /** The unit that the last step moved most. */
  update: { city: number; position: number; forces: number[]; rate: number; before: number; after: number } | null;
}

export interface MemoryModels {
  hopfield: ModelTypes<{ storage?: HopfieldStorage }, { update?: HopfieldUpdate }, Layer[], HopfieldInspection | null>;
  bam: ModelTypes<{ storage?: BamStorage }, object, Layer[], BamInspection | null>;
  boltzmann: ModelTypes<BoltzmannOptions, BoltzmannTraining, Layer[], BoltzmannInspection | null>;
  art: ModelTypes<object, ArtTraining, ArtWeights, ArtInspection | null>;
}

export interface MemorySimulations {
  recall: SimulationTypes<RecallOptions, RecallInspection>;
  capacity: SimulationTypes<
    { units?: number; trials?: number; noise?: number },
    { hebbian: number; pseudoInverse: number }
  >;
  "pair-recall": SimulationTypes<PairRecallOptions, PairRecallInspection>;
  annealing: SimulationTypes<AnnealingOptions, AnnealingInspection>;
  tsp: SimulationTypes<TspOptions, TspInspection>;
}
