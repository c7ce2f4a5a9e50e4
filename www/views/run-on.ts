import type { Stage } from "#kit";

/** Lets a run that has ended go on for more epochs, after the student has disturbed it. */
export async function runOn<Settings>(stage: Stage<Settings>, epochs: number): Promise<void> {
  const { stopped, epoch } = stage.status()!;
  if (stopped && (await stage.edit("configure", { epochs: epoch + epochs }))) await stage.play();
}
