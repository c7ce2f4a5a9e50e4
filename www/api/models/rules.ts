import type { Approximation, Consultation, Rule, RuleBase } from "../rules/types.ts";
import type { ModelTypes, Rows, SimulationTypes } from "./shapes.ts";

export { approximate, consult, reduct } from "../rules/reasoning.ts";
export { formatRules, parseRules } from "../rules/text.ts";
export { why } from "../rules/why.ts";
export type * from "../rules/types.ts";

/** The rule that the last step learnt. The counts are of training rows, each as far as the rule holds. */
export interface LearntRule {
  rule: Rule;
  index: number;
  right: number;
  wrong: number;
  /** The part of `right` that no earlier rule covered. */
  newlyCovered: number;
}

export interface RulesModels {
  rules: ModelTypes<
    { outputSets?: number },
    { method?: "covering" | "rough"; conditions?: number; levels?: number | null },
    RuleBase,
    LearntRule | null
  >;
  fuzzy: ModelTypes<
    { sets?: number; outputSets?: number },
    { method?: "covering" | "wang-mendel"; conditions?: number },
    RuleBase,
    LearntRule | null
  >;
}

export interface RulesSimulations {
  /** `consult`, a rule a step. `row` holds a value for each input. */
  chaining: SimulationTypes<{ base: RuleBase; row: number[]; fuzzy?: boolean }, Consultation>;
  /** `reduct`, an attribute a step. `labels` are positions in `classes`. */
  reduction: SimulationTypes<
    { table: { inputs: Rows; inputNames?: string[]; classes: string[]; labels: number[] }; attributes?: number[] },
    Approximation
  >;
}
