import { decades, type Rows, type Scores, setting, type StageOf } from "#kit";
import type { RuleBase } from "../../api/rules/types.ts";
import { nameIn } from "../../views/rule.ts";

export const METHODS = ["bp", "svm", "fuzzy", "rules"] as const;
export type Method = (typeof METHODS)[number];

export const settings = {
  hiddenUnits: setting.scale(32, [1, 2, 4, 8, 16, 32, 64, 128]),
  C: setting.scale(10, decades(0.1, 10_000)),
  ruleCount: setting.slider(20, 1, 60),
  conditions: setting.slider(3, 1, 6),
  sets: setting.slider(5, 2, 5),
  testShare: setting.slider(0.3, 0.1, 0.9, 0.05),
  /** The held-out row that is explained. */
  case: setting.data(60, (value) => Number.isInteger(value) && (value as number) >= 0),
  view: setting.choice("why", ["why", "confusion", "rules"]),
  table: setting.table(),
  seed: setting.seed(),
};

export type DiagnosisStage = StageOf<typeof settings>;

export const heldOut = (stage: DiagnosisStage) => stage.probe<Rows>("rows", { set: "test" }, { refresh: "edit" });

export const scoresOf = (stage: DiagnosisStage, run: Method, set = "test") =>
  stage.probe<Scores>("evaluate", { set }, { run, refresh: "slow" });

export const answersOf = (stage: DiagnosisStage, run: Method) =>
  stage.probe<{ classes: number[] }>("predict", { set: "test" }, { run, refresh: "slow" })?.classes;

export const baseOf = (stage: DiagnosisStage, run: "fuzzy" | "rules") =>
  stage.probe<Required<RuleBase>>("rules", undefined, { run });

/** The score of always naming the commonest class of the training rows, as rules do when none fires. */
export function baselineOf(stage: DiagnosisStage): number | undefined {
  const [labels, shares] = [heldOut(stage)?.labels, baseOf(stage, "rules")?.outputs.map(({ otherwise }) => otherwise!)];
  const majority = shares?.indexOf(Math.max(...shares));
  return shares && labels && labels.filter((label) => label === majority).length / labels.length;
}

export const classNames = (stage: DiagnosisStage) => heldOut(stage)?.classes.map((name) => nameIn(stage.t, name)) ?? [];

export const caseOf = (stage: DiagnosisStage) =>
  Math.min(stage.settings.case, (heldOut(stage)?.inputs.length ?? 1) - 1);
