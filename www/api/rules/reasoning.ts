import { given, only, tool } from "../engine.ts";
import { NeuroslateError } from "../errors.ts";
import { encodeLabels } from "../labels.ts";
import { parseRules } from "./text.ts";
import type { Approximation, Consultation, DecisionTable, RuleBaseSource } from "./types.ts";

/**
 * Runs a rule base on one case. A fact is a certainty, true or false, or a measurement.
 * A certainty that is left out is unknown.
 */
export function consult(
  source: RuleBaseSource,
  facts: Record<string, number | boolean>,
  options?: { fuzzy?: boolean },
): Consultation {
  const { fuzzy } = only(options, ["fuzzy"]);
  const { rules } = given(source);
  const base = { ...source, rules: typeof rules === "string" ? parseRules(rules) : rules };
  const ask = (row: unknown[]) => tool<Consultation>("consult", { base, row, fuzzy });
  // A blank case has the engine check the rule base, and shows which inputs are measured.
  const blank = ask(Array.from(base.inputs ?? [], () => 0));
  const inputs = blank.variables.filter((variable) => variable.given !== null);
  const names = inputs.map(({ name }) => name);
  const known = new Map(Object.entries(only(facts, names)));
  const measured = new Set(blank.steps.flatMap((step) => step.if.map((term) => (term.test ?? term.is) && term.name)));
  return ask(
    names.map((name) => {
      const value = known.get(name) ?? (measured.has(name) ? undefined : 0);
      if (typeof value === "boolean") return value ? 1 : fuzzy ? 0 : -1;
      if (!Number.isFinite(value)) throw new NeuroslateError("not-number", { field: name, value });
      return value;
    }),
  );
}

function roughSets(name: string, table: DecisionTable, options?: { attributes?: readonly number[] }): Approximation {
  const { inputs, labels, inputNames } = table ?? {};
  const rows = Array.isArray(inputs)
    ? inputs.map((row) => (ArrayBuffer.isView(row) ? [...(row as Float64Array)] : row))
    : inputs;
  return tool(name, { table: { inputs: rows, inputNames, ...encodeLabels(labels) }, ...only(options, ["attributes"]) });
}

/** The rough-set approximations of each class of a table or a `Dataset`, under all or some `attributes`. */
export const approximate = (table: DecisionTable, options?: { attributes?: readonly number[] }): Approximation =>
  roughSets("approximate", table, options);

/** The same, after dropping every attribute that can be spared. */
export const reduct = (table: DecisionTable, options?: { attributes?: readonly number[] }): Approximation =>
  roughSets("reduce", table, options);
