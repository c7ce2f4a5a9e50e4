import type { ModelTypes } from "./shapes.ts";

/** Other options or other rows start the growth again. */
export interface GmdhTraining {
  /** The units that each layer keeps. */
  width?: number;
  /** The share of the rows that judges the units, and is never fitted. */
  check?: number;
  /** Judge on the last rows, as a time series needs, and not on rows drawn by the seed. */
  ordered?: boolean;
  /** The share by which a layer must lower the squared error on the checking rows. */
  improvement?: number;
  /** Offer the inputs to every layer, and not only to the first. */
  keepInputs?: boolean;
  /** Answer with the short formula where it does as well as the units on the checking rows. */
  simplify?: boolean;
}

export interface GmdhUnit {
  /** u and v. The inputs count from 0, and the units count on after them. */
  signals: [number, number];
  /** Of 1, u, v, u·v, u² and v². */
  coefficients: number[];
}

export interface PolynomialTerm {
  coefficient: number;
  /** The inputs that are multiplied, from 0; a square is there twice. */
  factors: number[];
}

export interface GmdhWeights {
  inputs: number;
  outputs: {
    /** The last one gives the answer. */
    units: GmdhUnit[];
    /** The least and the most that a unit passes on to another. */
    bounds?: [number, number];
    formula?: PolynomialTerm[];
    formulaAnswers?: boolean;
  }[];
}

export interface GmdhLayer {
  tried: number;
  /** Zero for the layer that ended the growth. */
  kept: number;
  /** At most 128: those selected, then the others, each with the best first. Errors are in the user's units. */
  candidates: (GmdhUnit & { fitRmse: number; checkRmse: number })[];
}

export interface GmdhGrowth {
  /** Those tried since the network was made or loaded. */
  layers: GmdhLayer[];
  /** For each of the weights' units, whether the answer depends on it. */
  needed: boolean[];
  /** On the checking rows. */
  networkRmse: number | null;
  formulaRmse: number | null;
  formulaAnswers: boolean;
  finished: boolean;
}

export type GmdhModels = { gmdh: ModelTypes<object, GmdhTraining, GmdhWeights, { outputs: GmdhGrowth[] }> };
