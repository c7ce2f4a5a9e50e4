// Finding the words for a key, in the reader's language.
import coreWords from "generated:words";
import { english, NeuroslateError } from "../api/errors.ts";
import { fill, type Lookup, type Message, phrase } from "../api/messages.ts";
import { loadPart } from "./parts.ts";

export const LANGUAGES = ["en", "zh-Hans", "zh-Hant"] as const;
export type Language = (typeof LANGUAGES)[number];
export type Words = Record<Language, Record<string, string>>;

export interface Translator {
  (key: string, fields?: Record<string, unknown>): string;
  language: Language;
  has(key: string): boolean;
  /** An error of the engine or the frame. */
  error(failure: Message): string;
  /** Something that the table reader inferred. */
  note(note: Message): string;
}

let errorsAskedFor = false;

/** Fires `change` when words arrive that a drawing has already done without. */
export const lateWords = new EventTarget();

/** Each part brings the shared words that it uses. */
export function addWords(words: Partial<Words>): void {
  for (const language of LANGUAGES) Object.assign(coreWords[language], words[language]);
}

/** The models' errors are rare, so their translations load at the first. Until then English stands in. */
function translateErrors(): void {
  if (errorsAskedFor) return;
  errorsAskedFor = true;
  loadPart("errors").then(
    () => lateWords.dispatchEvent(new Event("change")),
    () => {},
  );
}

function ours(tag: string | null | undefined): Language | undefined {
  const [language, ...rest] = (tag ?? "").toLowerCase().split(/[-_]/);
  if (language === "en") return "en";
  if (language !== "zh") return undefined;
  const traditional = !rest.includes("hans") && rest.some((part) => ["hant", "tw", "hk", "mo"].includes(part));
  return traditional ? "zh-Hant" : "zh-Hans";
}

/** The first of `tags` that we have, else the browser's choice, else English. */
export const pickLanguage = (...tags: (string | null | undefined)[]): Language =>
  [...tags, ...navigator.languages].map(ours).find(Boolean) ?? "en";

export function translator(language: Language, own?: Words): Translator {
  const untranslated: Lookup = (key) => {
    if (language !== "en" && english(key)) translateErrors();
    return english(key);
  };
  const lookup: Lookup = (key) => own?.[language][key] ?? coreWords[language][key] ?? untranslated(key);
  const translate = (key: string, fields: Record<string, unknown> = {}) => {
    const text = lookup(key);
    if (text === undefined) console.error(`No words for "${key}".`);
    return fill(text ?? key, fields, lookup);
  };
  return Object.assign(translate, {
    language,
    has: (key: string) => lookup(key) !== undefined,
    error: (failure: Message) => phrase("error", failure, lookup),
    note: (note: Message) => phrase("note", note, lookup),
  });
}

/** Anything thrown, as something that can be said to the reader. */
export function asFailure(thrown: unknown): Message {
  if (thrown instanceof NeuroslateError) return thrown;
  console.error(thrown);
  return { code: "unexpected", fields: { reason: String(thrown) } };
}
