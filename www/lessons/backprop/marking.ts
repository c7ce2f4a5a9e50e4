// Finds the first wrong number of a student's trace: first in the order of working, since the rest follow from it.
import { NeuroslateError } from "#kit";
import { OFFSETS } from "../../views/arithmetic/notation.ts";
import type { Work } from "../../views/in-slices.ts";
import { sizesOf } from "./exercise.ts";
import { type Cells, type Claim, claimsOf } from "./trace-reading.ts";
import { entriesOf, type Entry, startingEntries, steps, type Task } from "./trace.ts";

/** Fewer digits than MATLAB's short format would hide real mistakes. */
const COARSEST_ROUNDING = 5e-5;
/** What a program in single precision may gather over its first steps. */
const DRIFT = { relative: 1e-5, absolute: 5e-7 };

export interface Mistake {
  claim: Claim;
  entry: Entry;
  /** What the two numbers suggest, if anything. */
  clue?: "overflow" | "digits" | "sign" | "delta-sign" | "double";
}

export interface Marking {
  /** The numbers found right, which come before any mistake. */
  agreed: number;
  steps: number;
  /** Numbers of those steps that the trace leaves out. */
  missing: number;
  mistake?: Mistake;
}

function isClose(
  { value, rounding }: Claim,
  right: number,
  coarsest = COARSEST_ROUNDING * Math.max(1, Math.abs(right)),
) {
  return Math.abs(value - right) <= Math.min(rounding, coarsest) + DRIFT.relative * Math.abs(right) + DRIFT.absolute;
}

function clueFor(claim: Claim, { value, quantity }: Entry): Mistake["clue"] {
  if (!Number.isFinite(claim.value)) return "overflow";
  if (isClose(claim, -value)) return quantity === "delta" ? "delta-sign" : "sign";
  if (isClose(claim, 2 * value) && ["error", "delta"].includes(quantity)) return "double";
  return claim.value !== 0 && claim.rounding < 0.01 && isClose(claim, value, Infinity) ? "digits" : undefined;
}

const nameOf = ({ quantity, layer, neuron, from }: Claim | Entry) => [quantity, layer, neuron, from].join();

/** Those of one step, by name. */
type Claims = Map<string, Claim[]>;

function* claimsByStep(cells: Cells, task: Task): Work<Map<number, Claims>> {
  const byStep = new Map<number, Claims>();
  for (const claim of claimsOf(cells, sizesOf(task.exercise))) {
    const claims: Claims = byStep.get(claim.step) ?? new Map();
    const name = nameOf(claim);
    const alike = claims.get(name) ?? [];
    alike.push(claim);
    byStep.set(claim.step, claims.set(name, alike));
    yield;
  }
  return byStep;
}

export function* markTrace(cells: Cells, task: Task): Work<Marking> {
  const byStep = yield* claimsByStep(cells, task);
  const marking: Marking = { agreed: 0, steps: 0, missing: 0 };
  // A line says itself whether it holds a bias or a threshold, so both are looked for.
  function* compare(step: number, entriesIn: (notation: Task) => Entry[]): Work<void> {
    const claims = byStep.get(step);
    yield;
    if (!claims) return;
    const entries = entriesIn(task);
    yield;
    const others = entriesIn({ ...task, offset: OFFSETS.find((offset) => offset !== task.offset)! });
    marking.steps += Number(step > 0);
    byStep.delete(step);
    for (const [place, own] of entries.entries()) {
      const pairs = (others[place].quantity === own.quantity ? [own] : [own, others[place]]).flatMap((entry) =>
        (claims.get(nameOf(entry)) ?? []).map((claim) => ({ claim, entry })),
      );
      const wrong = pairs.find(({ claim, entry }) => !isClose(claim, entry.value));
      if (wrong) return void (marking.mistake = { ...wrong, clue: clueFor(wrong.claim, wrong.entry) });
      marking.agreed += pairs.length;
      marking.missing += Number(pairs.length === 0);
    }
  }
  yield* compare(0, startingEntries);
  let step = 0;
  for (const inspect of steps(task)) {
    if (marking.mistake || byStep.size === 0) break;
    yield* compare(++step, (notation) => entriesOf(inspect(), notation));
  }
  if (marking.mistake || byStep.size === 0) return marking;
  throw new NeuroslateError("trace-overflow", { step: step + 1 });
}
