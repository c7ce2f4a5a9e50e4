// The slow-motion simulation, which the backprop lesson walks through.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Simulation } from "neuroslate";
import { assertClose, assertRefused, referenceCases } from "../support/api.js";

const { weights, activations, inputs, targets, train, expected } = referenceCases("bp").find(
  ({ name }) => name === "deep-1-3-3-3-1-pattern",
);
const network = { model: "bp", weights, activations, ...train, shuffle: false };

test("slow motion stays on each update for its slices, and trains as the reference does", () => {
  const [slices, updates] = [7, train.epochs * inputs.length];
  const film = new Simulation("slow-motion", { network, inputs, targets, slices, epochs: slices * updates });
  const first = film.inspect();
  assertClose(first.layers.at(-1).output[0], expected.outputsBefore[0], 1e-14);
  film.run({ epochs: slices - 1 });
  assert.deepEqual(film.inspect(), { ...first, slice: slices - 1 });
  film.step();
  assert.deepEqual([film.inspect().slice, film.inspect().rows], [0, [1]]);
  film.run();
  assertClose(
    film.inspect().layers.map((layer) => layer.weights),
    expected.weightsAfter,
    1e-12,
  );
});

test("slow motion refuses what it cannot train", () => {
  const making = (changes) => () => new Simulation("slow-motion", { network, inputs, targets, ...changes });
  assertRefused(making({ slices: 0 }), "not-whole", "slices");
  assertRefused(making({ inputs: null }), "not-list", "inputs");
  assertRefused(making({ network: null }), "not-choice", "model");
});
