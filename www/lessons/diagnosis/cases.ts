// The held-out cases in the order that the strips show them, and the way from one to another.
import { clamp } from "#kit";
import { answersOf, caseOf, type DiagnosisStage, heldOut, METHODS } from "./settings.ts";

type Answers = (number[] | undefined)[];

/** Class by class, and the easiest first, so that the mistakes that methods share line up. */
function sorted(labels: number[], answers: Answers): number[] {
  const mistakes = labels.map((label, row) => answers.filter((own) => own?.[row] !== label).length);
  const byAnswers = (a: number, b: number) =>
    mistakes[a] && answers.reduce((order, own) => order || (own ? own[a] - own[b] : 0), 0);
  return [...labels.keys()].sort((a, b) => labels[a] - labels[b] || mistakes[a] - mistakes[b] || byAnswers(a, b));
}

/** It is the same array until an answer changes. */
export function orderOf(stage: DiagnosisStage): number[] {
  const { last } = stage.local("order", { last: { sources: [] as Answers, order: [] as number[] } });
  const sources = [heldOut(stage)?.labels, ...METHODS.map((method) => answersOf(stage, method))];
  if (sources.some((source, index) => source !== last.sources[index]))
    Object.assign(last, { sources, order: sorted(sources[0] ?? [], sources.slice(1)) });
  return last.order;
}

export function goToPlace(stage: DiagnosisStage, place: number): void {
  const order = orderOf(stage);
  if (order.length) void stage.set({ case: order[clamp(place, 0, order.length - 1)] });
}

/** Moves on to a case about which the methods differ, and not in the way that they do now. */
export async function nextDisagreement(stage: DiagnosisStage): Promise<void> {
  const ask = async (run: string) => (await stage.ask<{ classes: number[] }>("predict", { set: "test" }, run)).classes;
  const [answers, present] = [await Promise.all(METHODS.map(ask)), caseOf(stage)];
  const order = sorted(heldOut(stage)?.labels ?? [], answers);
  const round = [...order.slice(order.indexOf(present) + 1), ...order];
  const disputed = round.filter((row) => answers.some((own) => own[row] !== answers[0][row]));
  const next = disputed.find((row) => answers.some((own) => own[row] !== own[present])) ?? disputed[0];
  await stage.set({ case: next ?? present, view: "why" });
}
