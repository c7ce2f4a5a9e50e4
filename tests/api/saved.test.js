// The saved file: its forms, its damage, and what earlier releases wrote.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, assertRefused, labelledData, readFile } from "../support/api.js";

const iris = labelledData("iris.csv");

test("a saved file that cannot be opened says why", () => {
  const text = String(readFile("tests/fixtures/stored/network-1.json"));
  assertRefused(() => Network.load(text.slice(0, 200)), "not-a-network");
  assertRefused(() => Network.load("[]"), "not-a-network");
  assertRefused(() => Network.load(JSON.stringify({ ...JSON.parse(text), version: 3 })), "newer-network", "3");
  assertRefused(() => Network.load(JSON.stringify({ ...JSON.parse(text), state: {} })), "damaged-network");
});

for (const version of [1, 2]) {
  test(`a network stored in format version ${version} opens, and goes on training`, () => {
    const network = Network.load(String(readFile(`tests/fixtures/stored/network-${version}.json`)));
    assert.deepEqual(network.classify([iris.inputs[0], iris.inputs[60], iris.inputs[140]]), iris.classes);
    assert.equal(network.train(iris, { epochs: 2 }).epochs, 2);
    assert.ok(network.evaluate(iris).accuracy > 0.95);
  });
}

for (const [precision, name, Numbers] of [
  ["f64", "float64", Float64Array],
  ["f32", "float32", Float32Array],
]) {
  test(`a long list is saved as ${name} in base64, and opens from plain numbers too`, () => {
    const network = new Network({ model: "bp", hidden: [70], precision, seed: 1 });
    network.train(iris, { epochs: 3 });
    const saved = JSON.parse(network.save());
    const packed = saved.state.parameters[name];
    const numbers = [...new Numbers(new Uint8Array(Buffer.from(packed, "base64")).buffer)];
    assert.deepEqual(
      numbers,
      network.weights.flatMap(({ w, b }) => [...w.flat(), ...b]),
    );

    const holding = (parameters) => JSON.stringify({ ...saved, state: { ...saved.state, parameters } });
    const copies = [network, Network.load(network.save()), Network.load(holding(numbers))];
    for (const copy of copies) copy.train(iris, { epochs: 2 });
    assert.equal(new Set(copies.map((copy) => copy.save())).size, 1);

    const notFinite = Buffer.from(Numbers.from(numbers).fill(NaN).buffer).toString("base64");
    for (const damaged of [packed.slice(4), packed.slice(32), `!${packed.slice(1)}`, notFinite, 7])
      assertRefused(() => Network.load(holding({ [name]: damaged })), "damaged-network");
  });
}

for (const { saved, rows, outputs, outputsAfterMore } of JSON.parse(readFile("tests/fixtures/stored/models-1.json"))) {
  test(`${saved.settings.model} from release 0.1.0 answers and goes on training as it did there`, () => {
    const network = Network.load(JSON.stringify(saved));
    assertClose(network.predict(rows.inputs.slice(0, 3)), outputs, 1e-12);
    network.train(new Dataset(rows));
    assertClose(network.predict(rows.inputs.slice(0, 3)), outputsAfterMore);
  });
}
