import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { root } from "../../scripts/commands.js";

const www = join(root, "www");

function importsOf(file) {
  const names = ts.preProcessFile(readFileSync(join(www, file), "utf8")).importedFiles.map(({ fileName }) => fileName);
  return names
    .map((name) => (name === "#kit" ? join("kit", "index.ts") : join(dirname(file), name)))
    .filter((name) => name.endsWith(".ts"));
}

test("no module imports itself by any path, even for a type", () => {
  const clear = new Set();
  const follow = (file, path) => {
    assert.ok(!path.includes(file), [...path.slice(path.indexOf(file)), file].join(" → "));
    if (!clear.has(file)) importsOf(file).forEach((imported) => follow(imported, [...path, file]));
    clear.add(file);
  };
  const files = readdirSync(www, { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));
  for (const file of files) follow(file, []);
  assert.ok(clear.size > 100);
});
