// Reads the locale files, and refuses to build while a translation is missing.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root } from "../commands.js";

export const LANGUAGES = ["en", "zh-Hans", "zh-Hant"];

const placeholders = (text) =>
  [...new Set(text.replace(/\$\$.+?\$\$|\$.+?\$/gs, "").match(/\{\w+\}/g))].sort().join(" ");

/** What is wrong with one folder's `{ language: { key: text } }`. */
export function findGaps(words) {
  const keys = new Set(Object.values(words).flatMap(Object.keys));
  return LANGUAGES.flatMap((language) =>
    [...keys].flatMap((key) => {
      const text = words[language][key];
      if (typeof text !== "string" || !text.trim()) return [`${language}.json lacks "${key}"`];
      const same = placeholders(text) === placeholders(words.en[key] ?? text);
      return same ? [] : [`${language}.json has other placeholders than en.json in "${key}"`];
    }),
  );
}

export function readWords(folder) {
  const read = (language) => JSON.parse(readFileSync(join(root, folder, `${language}.json`), "utf8"));
  const words = Object.fromEntries(LANGUAGES.map((language) => [language, read(language)]));
  const gaps = findGaps(words);
  if (gaps.length) fail(gaps.map((gap) => `${folder}/${gap}`).join("\n"));
  return words;
}

export const areas = () => readdirSync(join(root, "www/locales"));

/** The words of these folders of www/locales, merged.  */
export function mergedWords(names, keep = () => true) {
  const all = names.map((name) => readWords(`www/locales/${name}`));
  const merge = (language) => {
    const merged = {};
    for (const [key, text] of all.flatMap((words) => Object.entries(words[language]))) {
      if (key in merged) fail(`Two folders of www/locales define "${key}".`);
      if (keep(key)) merged[key] = text;
    }
    return merged;
  };
  return Object.fromEntries(LANGUAGES.map((language) => [language, merge(language)]));
}

/** The English that the API needs for its errors and notes. */
export const apiWords = () => mergedWords(areas(), (key) => /^(error|note|count)\./.test(key)).en;
