import { NeuroslateError } from "../errors.ts";
import type { Consultation, TriedRule } from "./types.ts";

/** The rules that fired on the way to a conclusion, in the order in which they fired. */
export function why(consultation: Consultation, name: string): TriedRule[] {
  const allowed = consultation.variables.map((variable) => variable.name);
  if (!allowed.includes(name)) throw new NeuroslateError("unknown-name", { name, allowed });
  const chain: TriedRule[] = [];
  const wanted: { name: string; is?: string }[] = [{ name }];
  for (const step of [...consultation.steps].reverse()) {
    const asked = wanted.some((term) => term.name === step.then.name && (term.is ?? step.then.is) === step.then.is);
    if (step.outcome !== "fired" || !asked) continue;
    chain.unshift(step);
    wanted.push(...step.if.filter((term, index) => !term.test && step.degrees[index] > 0));
  }
  return chain;
}
