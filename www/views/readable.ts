import type { Stage } from "#kit";

/** In milliseconds. Shorter than a step at any pace that one can follow. */
const HOLD = 250;

/** The same `value` for a moment while a run races, since nobody reads numbers that change every frame. */
export function readable<Settings, Value>(stage: Stage<Settings>, name: string, value: Value): Value {
  const { held } = stage.local(`readable ${name}`, { held: { value, since: 0, shown: stage.shown } });
  const now = performance.now();
  const stale = stage.state !== "running" || now - held.since > HOLD || held.shown !== stage.shown;
  if (stale && value !== held.value) Object.assign(held, { value, since: now, shown: stage.shown });
  return held.value;
}
