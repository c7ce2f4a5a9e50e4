import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parameters } from "neuroslate";
import { areas, findGaps, mergedWords } from "../../scripts/build/words.js";
import { root } from "../../scripts/commands.js";
import "../support/api.js";

const textOf = (folder, ending) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(root, folder, name), "utf8"))
    .join("\n");

test("a missing translation or placeholder is found", () => {
  const words = { en: { a: "{n} $x_{i}$", b: "b" }, "zh-Hans": { a: "{n} 个" }, "zh-Hant": { a: "個", b: "乙" } };
  assert.deepEqual(findGaps(words), [
    'zh-Hans.json lacks "b"',
    'zh-Hant.json has other placeholders than en.json in "a"',
  ]);
});

test("every error has words", () => {
  const source = (textOf("crate", ".rs") + textOf("www", ".ts")).replace(
    /#\[cfg\(test\)\]\s+mod tests \{[^]*?\n\}/g,
    "",
  );
  const known = JSON.stringify(mergedWords(areas()).en) + textOf("www/lessons", "en.json");
  const used = (pattern, prefix) => [...source.matchAll(pattern)].map(([, name]) => `${prefix}.${name}`);
  const keys = [
    ...used(/(?:Error::new|\.refuse|new NeuroslateError)\(\s*"([\w-]+)"/g, "error"),
    ...used(/check_limit\(\s*"([\w-]+)"/g, "count"),
  ];
  assert.ok(keys.length > 50);
  assert.deepEqual(
    [...new Set(keys)].filter(
      (key) => !known.includes(`"${key}"`) && !known.includes(`"${key.replace("error", "note")}"`),
    ),
    [],
  );
});

test("every option is in the reference and in the types", () => {
  const [docs, types] = [textOf("docs", ".md"), textOf("www/api", ".ts")];
  const tables = Object.values(parameters()).flatMap(Object.entries);
  const names = new Set(tables.flatMap(([owner, table]) => [owner, ...table.map(({ name }) => name)]));
  assert.deepEqual(
    [...names].filter((name) => !new RegExp(`[\`"]${name}\\b`).test(docs)),
    [],
  );
  assert.deepEqual(
    [...names].filter((name) => !new RegExp(`\\b${name}"?\\??:`).test(types)),
    [],
  );
});
