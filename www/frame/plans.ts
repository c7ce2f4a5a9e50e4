// What it takes to turn the runs of one set of plans into those of another.
import type { Edit, Plan } from "../runner/protocol.ts";
import { differences, same, type Values } from "./state.ts";

const ROWS = ["data", "split", "test", "validation", "validationSplit", "features", "stopEarly"];

const part = (plan: Plan, wanted: (name: string) => boolean): Values =>
  Object.fromEntries(Object.entries(plan).filter(([name]) => wanted(name)));
const rowsOf = (plan: Plan) => part(plan, (name) => ROWS.includes(name));
const subjectOf = (plan: Plan) => part(plan, (name) => name !== "train" && !ROWS.includes(name));

export const mapRuns = <From, To>(runs: Record<string, From>, change: (run: From, name: string) => To) =>
  Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, change(run, name)]));

/** The edits that change the runs in mid-run, or undefined where they must start again. */
export function editsBetween(before: Record<string, Plan>, after: Record<string, Plan>, mayChangeRows: boolean) {
  if (!same(Object.keys(before), Object.keys(after))) return undefined;
  const edits: { run: string; name: string; arguments: unknown }[] = [];
  for (const [run, plan] of Object.entries(after)) {
    const old = before[run];
    const rowsChange = !same(rowsOf(old), rowsOf(plan));
    if (!same(subjectOf(old), subjectOf(plan)) || (rowsChange && !mayChangeRows)) return undefined;
    if (rowsChange) edits.push({ run, name: "data", arguments: rowsOf(plan) });
    if (!same(old.train, plan.train)) {
      // An option that is no longer given goes back to its default.
      const dropped = Object.keys(old.train ?? {}).map((name) => [name, null]);
      const options = differences({ ...Object.fromEntries(dropped), ...plan.train }, old.train ?? {});
      edits.push({ run, name: "configure", arguments: options });
    }
  }
  return edits;
}

/** Weights set by hand before the first step belong to the start, as long as the network is the same. */
export function startingEdits(before: Plan | undefined, after: Plan, log: Edit[] = [], passing: string[] = []): Edit[] {
  const features = (plan: Plan) => rowsOf(plan).features;
  if (!before || !same(subjectOf(before), subjectOf(after)) || !same(features(before), features(after))) return [];
  return log.filter((edit) => edit.step === 0 && !["configure", "data", ...passing].includes(edit.name));
}
