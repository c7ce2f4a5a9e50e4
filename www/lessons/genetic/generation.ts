// What the panels share: the present generation, and the member that the student picked.
import type { Birth, Generation } from "../../api/models/evolution.ts";
import type { GeneticStage } from "./settings.ts";

interface Search extends Generation {
  values: number[][];
  cities: number[][] | null;
}

export const searchOf = (stage: GeneticStage) =>
  stage.probe<Search>("inspect", undefined, { run: stage.shown.problem });

/** Undefined until answered, and null once BP has taken over. */
export function generationOf(stage: GeneticStage): Generation | null | undefined {
  if (stage.shown.problem !== "network") return searchOf(stage);
  return stage.probe<{ population: Generation | null }>("inspect", undefined, { run: "network" })?.population;
}

const selection = (stage: GeneticStage) =>
  stage.local("picked", { birth: undefined as Birth | undefined, generation: -1 });

export async function pick(stage: GeneticStage, member: number): Promise<void> {
  const generation = stage.status()!.epoch;
  await stage.ask<Birth>("birth", { member }).then(
    (birth) => Object.assign(selection(stage), { birth, generation }),
    (error) => stage.complain(error),
  );
}

/** The member that the student picked, for as long as it lives; otherwise the child that the engine offers. */
export function shownMember(stage: GeneticStage): Birth | undefined {
  const [{ birth, generation }, present] = [selection(stage), generationOf(stage)];
  const lives = birth && present?.generation === generation && present.fitness[birth.member] === birth.fitness;
  // The last birth stays in view once BP has taken over.
  const { last } = stage.local("last", { last: {} as { child?: Birth } });
  if (present !== null || !stage.status()!.epoch) last.child = present?.child;
  return lives ? birth : last.child;
}

/** Plays, and goes on to `next` if the student lets this run reach its end. */
export async function playThrough(stage: GeneticStage, next: (stage: GeneticStage) => unknown): Promise<void> {
  const { problem } = stage.settings;
  const check = () => {
    if (stage.settings.problem !== problem) return;
    if (stage.state === "running") setTimeout(check, 200);
    else if (stage.state === "done") next(stage);
  };
  if (await stage.play()) check();
}
