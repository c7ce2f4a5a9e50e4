import assert from "node:assert/strict";
import { test } from "node:test";
import { consult, Dataset, formatRules, Network } from "neuroslate";
import { assertClose, assertRefused, range, seededRandom } from "../support/api.js";

const variable = (name, sets) => ({ name, sets: Object.entries(sets).map(([set, points]) => ({ name: set, points })) });
const FAN = {
  inputs: [variable("heat", { low: [0, 0, 40], high: [0, 40, 40] }), variable("load", { heavy: [0, 10, 10] })],
  outputs: [variable("fan", { slow: [0, 2, 4], fast: [4, 6, 8] })],
  rules: "IF heat IS low THEN fan IS slow\nIF heat IS high AND load IS heavy THEN fan IS fast",
};
const infer = (base, facts) => consult(base, facts, { fuzzy: true });

test("Mamdani inference is as worked by hand", () => {
  const { steps, outputs } = infer(FAN, { heat: 30, load: 5 });
  assertClose(steps, [
    { degrees: [0.25], premise: 0.25 },
    { degrees: [0.75, 0.5], premise: 0.5 },
  ]);
  // A triangle of base 4 cut off at h has the area 2h(2 − h): 0.875 about 2, and 1.5 about 6.
  assertClose(outputs[0], { area: 2.375, value: (0.875 * 2 + 1.5 * 6) / 2.375 });
});

test("a value beyond the sets counts as their end, and silence is reported", () => {
  assertClose(infer(FAN, { heat: -50, load: 0 }).outputs[0].value, 2);
  const [silent] = infer(FAN, { heat: 90, load: 0 }).outputs;
  assert.deepEqual([silent.concluded, silent.value], [false, 4]);
  assertRefused(
    () => infer({ ...FAN, rules: "IF heat IS warm THEN fan IS slow" }, {}),
    "bad-rule",
    "Rule 1",
    "warm",
    "low, high",
  );
  assertRefused(() => infer({ ...FAN, inputs: [variable("heat", { low: [3, 2, 1] })] }, {}), "not-corners");
});

test("the centroid of any cut-off trapezoids is that of a fine sum", () => {
  for (const seed of range(40)) {
    const random = seededRandom(seed);
    const corners = range(1 + (seed % 5)).map(() =>
      range(4)
        .map((at) => Math.floor(random() * 8) + (at ? 0 : 8))
        .sort((a, b) => a - b),
    );
    const levels = corners.map(() => Math.min(1, 0.05 + 1.2 * random()));
    const rules = levels.map((cf, set) => ({ if: [], then: { name: "y", is: `${set}` }, cf }));
    const [output] = infer({ inputs: ["x"], outputs: [variable("y", { ...corners })], rules }, {}).outputs;
    let [area, moment] = [0, 0];
    for (let x = 0.0005; x < 16; x += 0.001) {
      const height = Math.max(
        0,
        ...corners.map(([a, b, c, d], set) => Math.min((x - a) / (b - a), (d - x) / (d - c), levels[set])),
      );
      [area, moment] = [area + height / 1000, moment + (x * height) / 1000];
    }
    assertClose(output, { area, value: moment / area }, 1e-4);
  }
});

test("Wang and Mendel's method keeps the strongest row of each cell", () => {
  // The peaks are 0, 5 and 10. The rows at 1 and 9 disagree with those on the peaks, and lose.
  const data = new Dataset({ inputs: [[0], [1], [5], [9], [10]], targets: [[20], [0], [0], [20], [10]] });
  const net = new Network({ model: "fuzzy", method: "wang-mendel", sets: 3, outputSets: 3 });
  assert.deepEqual([net.train(data).epochs, net.train(data).epochs], [3, 0]);
  const { rules, inputs } = net.query("rules");
  assert.deepEqual(formatRules(rules).split("\n"), [
    "IF x1 IS low THEN y1 IS high",
    "IF x1 IS medium THEN y1 IS low",
    "IF x1 IS high THEN y1 IS medium",
  ]);
  assertClose(inputs[0].sets[1].points, [0, 5, 5, 10]);
  assertClose(net.predict([[0], [2.5], [5], [10]]).flat(), [20, 10, 0, 10]);
});
