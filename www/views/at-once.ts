// For a figure whose run takes milliseconds, so that a drag should show the result and not the start.
import type { Stage } from "#kit";

/** Changes settings, and goes to the end of the new run unless it is playing. */
export async function setAndFinish<Settings>(stage: Stage<Settings>, changes: Partial<Settings>): Promise<boolean> {
  const accepted = await stage.set(changes);
  if (accepted && (stage.state === "ready" || stage.state === "paused")) await stage.step(Infinity);
  return accepted;
}
