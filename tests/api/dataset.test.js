import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset } from "neuroslate";
import { assertRefused, labelledData, range, seededRandom } from "../support/api.js";

const numbered = (rows, label) =>
  new Dataset({ inputs: range(rows).map((row) => [row]), labels: range(rows).map(label) });

test("a data set gives back what it was given", () => {
  const data = new Dataset({ inputs: [[1, 2], Float32Array.of(3, 4)], targets: [[5], [6]], inputNames: ["a", "b"] });
  assert.deepEqual(
    [data.rows, data.inputs, data.targets],
    [
      2,
      [
        [1, 2],
        [3, 4],
      ],
      [[5], [6]],
    ],
  );
  assert.deepEqual([data.inputNames, data.targetNames, data.classes, data.skipped], [["a", "b"], ["y1"], [], 0]);
  const coded = new Dataset({ inputs: [[0], [1], [2]], labels: [10, 2, 10] });
  assert.deepEqual(
    [coded.classes, coded.labels],
    [
      ["2", "10"],
      [10, 2, 10],
    ],
  );
});

test("a split keeps every row once, and each class's share", () => {
  const random = seededRandom(1);
  for (const seed of range(100)) {
    const [rows, classes, share] = [20 + Math.floor(random() * 200), 2 + (seed % 4), 0.1 + random() * 0.5];
    const data = numbered(rows, (row) => Math.floor((row * classes) / rows));
    const [train, held] = data.split({ test: share, seed });
    assert.deepEqual(
      [...train.inputs, ...held.inputs].flat().sort((a, b) => a - b),
      range(rows),
    );
    assert.equal(held.rows, Math.round(rows * share));
    for (const label of range(classes)) {
      const count = (set) => set.labels.filter((own) => own === label).length;
      assert.ok(Math.abs(count(held) - count(data) * share) <= 1);
    }
  }
});

test("a split follows its seed", () => {
  const iris = labelledData("iris.csv");
  const heldOut = (seed) => iris.split({ test: 0.3, seed })[1].inputs;
  assert.deepEqual(heldOut(4), heldOut(4));
  assert.notDeepEqual(heldOut(4), heldOut(5));
});

test("an ordered split and its folds never train on the future", () => {
  const data = numbered(10, (row) => row % 2);
  assert.deepEqual(data.split({ test: 0.3, ordered: true })[1].inputs.flat(), [7, 8, 9]);
  for (const fold of range(4)) {
    const [train, held] = data.split({ ordered: true, fold, folds: 4 });
    assert.deepEqual([...train.inputs, ...held.inputs].flat(), range(2 * fold + 4));
  }
});

test("the folds hold each row out once", () => {
  const data = numbered(23, (row) => row % 3);
  const held = range(5).flatMap((fold) => data.split({ fold, folds: 5, seed: 2 })[1].inputs.flat());
  assert.deepEqual(
    held.sort((a, b) => a - b),
    range(23),
  );
});

test("bad rows are refused with their place", () => {
  assertRefused(() => new Dataset({ inputs: [[1, 2], [3]] }), "ragged", "Row 2");
  assertRefused(
    () =>
      new Dataset({
        inputs: [
          [1, 2],
          [3, NaN],
        ],
      }),
    "bad-cell",
    "Row 2, column 2",
    "NaN",
  );
  assertRefused(() => new Dataset({ inputs: [[1]], targets: [[Infinity]] }), "bad-cell", "targets");
  assertRefused(() => new Dataset({ inputs: [1, 2] }), "not-rows", "inputs");
  assertRefused(() => new Dataset({ inputs: [] }), "no-rows");
  assertRefused(() => new Dataset({ inputs: [[1], [2]], labels: ["a"] }), "wrong-length", "labels");
  assertRefused(() => new Dataset({ inputs: [[1]], labels: [null] }), "bad-label");
  assertRefused(() => new Dataset({ inputs: [[1]], lables: ["a"] }), "unknown-option", "lables", "labels");
  assertRefused(() => new Dataset({ inputs: Array(1e5).fill(Array(1e3).fill(0)) }), "too-large", "25000000");
  assertRefused(() => numbered(10, String).split({ test: 1.5 }), "out-of-range", "test", "1.5");
  assertRefused(() => numbered(1, String).split(), "too-few-to-split");
});
