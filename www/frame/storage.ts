// Keeps what the user made across a reload. It stays with the tab, so a shared computer forgets it.
import { checkState, type LessonState } from "./state.ts";

const named = (key: string) => `neuroslate:${location.pathname}${location.search}:${key}`;

export function recall(key: string): LessonState | undefined {
  try {
    return checkState(JSON.parse(sessionStorage.getItem(named(key)) ?? ""));
  } catch {
    return undefined;
  }
}

/** Tells whether the state was too large to keep. A sandbox has no storage, and nothing to tell. */
export function remember(key: string, state: LessonState | undefined): { tooLarge: boolean } {
  try {
    sessionStorage.removeItem(named(key));
    if (state) sessionStorage.setItem(named(key), JSON.stringify(state));
  } catch (error) {
    return { tooLarge: error instanceof DOMException && error.name === "QuotaExceededError" };
  }
  return { tooLarge: false };
}
