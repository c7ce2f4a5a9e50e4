// The reader's language and theme, kept from one visit to the next.
import { type Language, pickLanguage } from "../frame/words.ts";

function stored(name: string): string | null {
  try {
    return localStorage.getItem(`neuroslate:${name}`);
  } catch {
    return null;
  }
}

const asked = new URLSearchParams(location.search);

export const preferences: { language: Language; theme: string | null } = {
  language: pickLanguage(asked.get("lang"), stored("language")),
  theme: asked.get("theme") ?? stored("theme"),
};

export function prefer<Name extends keyof typeof preferences>(
  name: Name,
  value: NonNullable<(typeof preferences)[Name]>,
): void {
  preferences[name] = value;
  try {
    localStorage.setItem(`neuroslate:${name}`, value);
  } catch {
    // A sandbox has no storage, and the choice lasts for this visit.
  }
}
