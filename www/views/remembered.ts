// For what a figure works out that costs more than a frame can spare.
import type { Stage } from "#kit";

/** Works `make` out again only when `key` changes. */
export function remembered<Settings, Value>(
  stage: Stage<Settings>,
  name: string,
  key: unknown,
  make: () => Value,
): Value {
  const { kept } = stage.local(name, { kept: {} as { key?: string; value?: Value } });
  const text = JSON.stringify(key);
  if (kept.key !== text) Object.assign(kept, { value: make(), key: text });
  return kept.value!;
}
