// Finds the first wrong number of a student's trace: first in the order of working, since the rest follow from it.
import { NeuroslateError } from "#kit";
import { OFFSETS } from "../../views/arithmetic/notation.ts";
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

function grouped<Key>(claims: Claim[], keyOf: (claim: Claim) => Key): Map<Key, Claim[]> {
  const groups = new Map<Key, Claim[]>();
  for (const claim of claims) (groups.get(keyOf(claim)) ?? groups.set(keyOf(claim), []).get(keyOf(claim))!).push(claim);
  return groups;
}

export function markTrace(cells: Cells, task: Task): Marking {
  const byStep = grouped(claimsOf(cells, sizesOf(task.exercise)), ({ step }) => step);
  const marking: Marking = { agreed: 0, steps: 0, missing: 0 };
  // A line says itself whether it holds a bias or a threshold, so both are looked for.
  const compare = (step: number, entriesIn: (notation: Task) => Entry[]) => {
    if (!byStep.has(step)) return;
    const claims = grouped(byStep.get(step)!, nameOf);
    const [withBias, withThreshold] = OFFSETS.map((offset) => entriesIn({ ...task, offset }));
    marking.steps += Number(step > 0);
    byStep.delete(step);
    for (const [place, own] of (task.offset === "bias" ? withBias : withThreshold).entries()) {
      const other = (task.offset === "bias" ? withThreshold : withBias)[place];
      const pairs = (other.quantity === own.quantity ? [own] : [own, other]).flatMap((entry) =>
        (claims.get(nameOf(entry)) ?? []).map((claim) => ({ claim, entry })),
      );
      const wrong = pairs.find(({ claim, entry }) => !isClose(claim, entry.value));
      if (wrong) return void (marking.mistake = { ...wrong, clue: clueFor(wrong.claim, wrong.entry) });
      marking.agreed += pairs.length;
      marking.missing += Number(pairs.length === 0);
    }
  };
  compare(0, startingEntries);
  let step = 0;
  for (const inspect of steps(task)) {
    if (marking.mistake || byStep.size === 0) break;
    compare(++step, (notation) => entriesOf(inspect(), notation));
  }
  if (marking.mistake || byStep.size === 0) return marking;
  throw new NeuroslateError("trace-overflow", { step: step + 1 });
}
