// What the tests of the JavaScript API share. Importing it starts the engine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Dataset, init } from "neuroslate";

await init();

export const readFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

export const referenceCases = (name) => JSON.parse(readFile(`tests/fixtures/reference/${name}.json`));

/** A file of data/ as `{ names, rows }` of text cells, read without the reader under test. */
export function dataFile(name) {
  const bytes = readFile(`data/${name}`);
  const lines = String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes)
    .trim()
    .split(/\r?\n/);
  const [names, ...rows] = lines.map((line) => line.split(","));
  return { names, rows };
}

/** A file of data/ whose last column is the class. */
export function labelledData(name) {
  const { rows } = dataFile(name);
  return new Dataset({
    inputs: rows.map((row) => row.slice(0, -1).map(Number)),
    labels: rows.map((row) => row.at(-1)),
  });
}

/** Compares numbers, or arrays and objects of them. */
export function assertClose(actual, expected, tolerance = 1e-9, path = "value") {
  if (typeof expected === "number") {
    assert.ok(
      typeof actual === "number" && Math.abs(actual - expected) <= tolerance,
      `${path} is ${actual}, not ${expected}`,
    );
    return;
  }
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `the length of ${path}`);
  for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], tolerance, `${path}.${key}`);
}

/** Asserts a refusal with this code, whose message is complete and holds each of `words`. */
export function assertRefused(action, code, ...words) {
  assert.throws(action, (error) => {
    assert.equal(error.code, code, error.message);
    assert.ok(error.message !== code && !/\{\w+\}/.test(error.message), `unfinished message: ${error.message}`);
    for (const word of words) assert.ok(error.message.includes(word), `"${error.message}" lacks "${word}"`);
    return true;
  });
}

/** Uniform numbers in [0, 1) from a linear congruential generator. */
export function seededRandom(seed) {
  let state = BigInt(seed);
  const next = () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  };
  next();
  return next;
}

export const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
