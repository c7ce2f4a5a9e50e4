// The files of tests/fixtures/tables, and those of data/.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Dataset } from "neuroslate";
import { dataFile, readFile } from "../support/api.js";

for (const { file, options, expect } of JSON.parse(readFile("tests/fixtures/tables/expected.json"))) {
  test(`${file} with ${JSON.stringify(options ?? {})}`, async () => {
    const reading = Dataset.read(readFile(`tests/fixtures/tables/${file}`), options);
    if (expect.error)
      return assert.rejects(reading, ({ message }) => expect.error.every((word) => message.includes(word)));
    const data = await reading;
    const found = {
      rows: data.rows,
      skipped: data.skipped,
      inputNames: data.inputNames,
      inputs: data.inputs.slice(0, 2),
      targetName: data.targetNames[0],
      targets: data.targets.slice(0, 2).flat(),
      classes: data.classes,
    };
    for (const [name, value] of Object.entries({ skipped: 0, classes: [], ...expect }))
      assert.deepEqual(found[name], value, name);
    for (const note of data.notes) assert.match(note, /^[A-Z][^{}]+\.$/);
  });
}

for (const name of ["iris.csv", "wine.csv", "steel-plates-faults.csv", "digits-8x8-test.csv", "mnist-5000.csv.gz"]) {
  test(`${name} is read cell for cell`, async () => {
    const [bytes, { names, rows }] = [readFile(`data/${name}`), dataFile(name)];
    const data = await Dataset.read(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
    assert.deepEqual([...data.inputNames, ...data.targetNames], names);
    assert.deepEqual(
      data.labels,
      rows.map((row) => row.at(-1)),
    );
    assert.ok(data.inputs.every((row, index) => row.every((value, column) => value === Number(rows[index][column]))));
  });
}
