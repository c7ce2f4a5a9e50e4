import { isLike, setting, type StageOf } from "#kit";
import { parseRules } from "../../api/rules/text.ts";
import type { Rule, RuleBase } from "../../api/rules/types.ts";

export const MAX_RULES = 30;
export const MAX_FACTS = 16;
export const MAX_CASES = 16;

export const PUMP_RULES = parseRules(`
  IF temperature > 80 THEN overheating CF 0.9
  IF dirty oil THEN bearing wear CF 0.5
  IF vibration AND noise THEN bearing wear CF 0.8
  IF noise AND low flow THEN cavitation CF 0.7
  IF overheating AND NOT bearing wear THEN check the cooling CF 0.8
  IF overheating AND bearing wear THEN replace the bearing CF 0.9
  IF cavitation THEN clean the inlet CF 0.8
`);

const FAN_RULES = parseRules(`
  IF temperature IS cool THEN fan IS slow
  IF temperature IS warm AND load IS light THEN fan IS medium
  IF temperature IS warm AND load IS heavy THEN fan IS fast
  IF temperature IS hot THEN fan IS fast
`);

/** The two inputs and the output of the fuzzy system, with the names of their sets. */
export const FAN_VARIABLES = [
  { name: "temperature", sets: ["cool", "warm", "hot"] },
  { name: "load", sets: ["light", "heavy"] },
  { name: "fan", sets: ["slow", "medium", "fast"] },
];

/** For each variable, each set's left foot, peak and right foot. */
// prettier-ignore
const TRIANGLES = [
  [[0, 0, 50], [15, 50, 85], [50, 100, 100]],
  [[0, 0, 80], [20, 100, 100]],
  [[0, 15, 45], [25, 50, 75], [55, 85, 100]],
];

export const SYMPTOMS = ["noise", "vibration", "dirty oil", "low flow"];
export const FAULTS = ["bearing wear", "cavitation", "healthy"];
/** Each case's symptoms, then its place in `FAULTS`. The third and the eighth look alike. */
const CASES = "11100 11000 01100 10011 10111 00002 00102 01102 00012".split(" ").map((row) => [...row].map(Number));

/** The engine checks the rest. */
const ruleList = (initial: Rule[]) =>
  setting.data(
    initial,
    (value) => isLike(value, [{ if: [{ name: "" }], then: { name: "" } }]) && (value as []).length <= MAX_RULES,
  );

const listOf = <Entry>(
  initial: Entry[],
  least: number,
  most: number,
  accepts: (entry: Entry, place: number) => boolean,
) =>
  setting.data(initial, (value) => {
    const list = value as Entry[];
    return isLike(value, initial) && list.length >= least && list.length <= most && list.every(accepts);
  });

const isPercent = (value: number) => value >= 0 && value <= 100;
const isCase = (row: number[]) =>
  row.length === SYMPTOMS.length + 1 &&
  row.every((cell, column) => [0, 1, column === SYMPTOMS.length ? 2 : 0].includes(cell));

export const FACTS = [
  { name: "temperature", value: 92 },
  { name: "dirty oil", value: 0.6 },
  { name: "vibration", value: 0.7 },
  { name: "noise", value: 0.9 },
  { name: "low flow", value: 0.4 },
];

export const settings = {
  system: setting.choice("expert", ["expert", "fuzzy", "rough"]),
  rules: ruleList(PUMP_RULES),
  facts: listOf(FACTS, 1, MAX_FACTS, () => true),
  fuzzyRules: ruleList(FAN_RULES),
  triangles: listOf(
    TRIANGLES,
    3,
    3,
    (sets, place) =>
      sets.length === TRIANGLES[place].length &&
      sets.every((corners) => corners.length === 3 && corners.every(isPercent)),
  ),
  reading: listOf([36, 38], 2, 2, isPercent),
  cases: listOf(CASES, 2, MAX_CASES, isCase),
  attributes: listOf([0, 1, 2, 3], 0, SYMPTOMS.length, (place) => place in SYMPTOMS),
};

export type RulesStage = StageOf<typeof settings>;
export type RulesSettings = RulesStage["settings"];

/** The rule base and the case of the expert system, or of the fuzzy one. */
export function questionOf(values: RulesSettings): { base: RuleBase; row: number[]; fuzzy: boolean } {
  if (values.system !== "fuzzy") {
    const inputs = values.facts.map(({ name }) => ({ name }));
    return { base: { inputs, rules: values.rules }, row: values.facts.map(({ value }) => value), fuzzy: false };
  }
  const [temperature, load, fan] = FAN_VARIABLES.map(({ name, sets }, variable) => ({
    name,
    sets: sets.map((set, place) => ({ name: set, points: values.triangles[variable][place] })),
  }));
  return {
    base: { inputs: [temperature, load], outputs: [fan], rules: values.fuzzyRules },
    row: values.reading,
    fuzzy: true,
  };
}
