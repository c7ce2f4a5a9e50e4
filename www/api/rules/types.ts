import type { Label, Rows } from "../types.ts";

/** A fact, or with `is` one fuzzy set of a variable. */
export interface Conclusion {
  name: string;
  is?: string;
}

/** With `test` and `value`, it compares an input. */
export interface Condition extends Conclusion {
  test?: ">" | "<=" | ">=" | "<" | "=";
  value?: number;
  not?: boolean;
}

export interface Rule {
  if: Condition[];
  /** Joins the conditions by OR, not AND. */
  any?: boolean;
  then: Conclusion;
  /** The certainty factor, from −1 to 1; in a fuzzy rule a weight from 0 to 1. It is 1 by default. */
  cf?: number;
}

export interface FuzzySet {
  name: string;
  /** The corners of a triangle or a trapezoid, from the left. */
  points: number[];
}

export interface RuleVariable {
  name: string;
  sets?: FuzzySet[];
  /** An output's answer when no rule speaks. */
  otherwise?: number;
}

export interface RuleBase {
  inputs: RuleVariable[];
  /** By default, the conclusions that no rule asks about. */
  outputs?: RuleVariable[];
  rules: Rule[];
}

/** A rule base in which a name may stand for its variable, and text for the rules. */
export interface RuleBaseSource {
  inputs: readonly (string | RuleVariable)[];
  outputs?: readonly (string | RuleVariable)[];
  rules: string | readonly Rule[];
}

export interface TriedRule extends Rule {
  cf: number;
  /** Its position in the rule base, from 0. */
  rule: number;
  outcome: "fired" | "unmet" | "circular";
  /** How far each condition held. */
  degrees: number[];
  premise: number;
  /** premise × cf, if it fired. */
  evidence: number;
  /** The degree of its conclusion. */
  before: number;
  after: number;
}

export interface Consultation {
  /** Every rule, in the order in which it was tried. */
  steps: TriedRule[];
  /** `degrees` has one entry for a fact, and one for each fuzzy set. */
  variables: { name: string; given: number | null; degrees: number[] }[];
  outputs: {
    name: string;
    value: number;
    /** False where no rule spoke, so that `value` is the output's `otherwise`. */
    concluded: boolean;
    /** The union of the cut-off sets, as [x, μ] corners, and its area. */
    shape: [number, number][];
    area: number | null;
  }[];
}

export interface DecisionTable {
  inputs: Rows;
  labels: readonly Label[];
  inputNames?: readonly string[];
}

/** Rows and attributes are positions, from 0. */
export interface Approximation {
  /** The rows that cannot be told apart. */
  blocks: number[][];
  /** For each class, in the order of `base.outputs`. */
  approximations: { lower: number[]; upper: number[] }[];
  /** The share of rows that lie in a lower approximation. */
  dependency: number;
  /** The attributes behind these blocks; after a reduction, the reduct. */
  kept: number[];
  /** The attributes that are in every reduct. */
  core: number[];
  /** The rows that are certain with all the attributes, and after each attempt to drop one. */
  certain: number;
  steps: { attribute: number; certain: number; dropped: boolean }[];
  /** The table as rules. */
  base: Required<RuleBase>;
}
