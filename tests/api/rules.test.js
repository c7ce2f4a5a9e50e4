import assert from "node:assert/strict";
import { test } from "node:test";
import { consult, formatRules, Network, parseRules, Simulation, why } from "neuroslate";
import { assertClose, assertRefused, range, seededRandom } from "../support/api.js";

const degreesOf = ({ variables }) => Object.fromEntries(variables.map(({ name, degrees }) => [name, degrees[0]]));
const PUMP = {
  inputs: ["noise", "vibration", "temperature", "oiled"],
  rules: `
    IF wear AND hot THEN replace bearing CF 0.9
    IF noise AND vibration THEN wear CF 0.8
    IF temperature > 80 THEN hot
    IF noise OR vibration THEN wear CF 0.5
    IF oiled THEN wear CF -0.4
    IF NOT oiled THEN add oil`,
};

test("certainty factors chain as worked by hand", () => {
  const result = consult(PUMP, { noise: 0.9, vibration: 0.5, temperature: 95, oiled: 0.5 });
  // 0.5·0.8 = 0.4 and 0.9·0.5 = 0.45 make 0.67; against −0.2 that is 0.47 / 0.8.
  assertClose(degreesOf(result), { wear: 0.5875, hot: 1, "replace bearing": 0.52875, "add oil": 0 });
  assert.deepEqual(
    result.outputs.map(({ name }) => name),
    ["replace bearing", "add oil"],
  );
  assert.deepEqual(
    why(result, "replace bearing").map(({ rule }) => rule),
    [1, 2, 3, 4, 0],
  );
  assert.deepEqual(
    why(result, "hot").map(({ rule }) => rule),
    [2],
  );
  assert.deepEqual(why(result, "add oil"), []);
});

test("a premise of 0.2 or less does not fire, and certainties for and against cancel", () => {
  assert.equal(degreesOf(consult(PUMP, { noise: 0.2, temperature: 80 })).wear, 0);
  assert.equal(degreesOf(consult(PUMP, { oiled: false, temperature: 0 }))["add oil"], 1);
  const rules = "IF a THEN c\nIF a THEN c CF -1\nIF a THEN d CF -0.5\nIF a THEN d CF -0.5";
  assertClose(degreesOf(consult({ inputs: ["a"], rules }, { a: true })), { c: 0, d: -0.75 });
});

test("circular rules end, and nothing supports itself", () => {
  const rules =
    "IF b THEN out\nIF c THEN a CF 0.9\nIF b THEN c CF 0.5\nIF a THEN b\nIF b THEN b\nIF start THEN c CF 0.8";
  const result = consult({ inputs: ["start"], rules }, { start: 1 });
  assertClose(degreesOf(result), { c: 0.8, a: 0.72, b: 0.72, out: 0.72 });
  const circular = result.steps.filter(({ outcome }) => outcome === "circular");
  assert.deepEqual(circular.map(({ rule }) => rule).sort(), [2, 4]);
  assert.deepEqual(
    why(result, "out").map(({ rule }) => rule),
    [5, 1, 3, 0],
  );
});

test("any rules end within bounds; without circles their order does not matter", () => {
  for (const seed of range(100)) {
    const random = seededRandom(seed);
    const below = (count) => Math.floor(random() * count);
    const circles = seed % 2;
    const rules = range(25).map((index) => {
      const conclusion = 3 + (index % 6);
      const conditions = range(1 + below(3)).map(() => ({
        name: `f${below(circles ? 9 : conclusion)}`,
        not: random() < 0.2,
      }));
      return { if: conditions, any: random() < 0.5, then: { name: `f${conclusion}` }, cf: 1.3 * random() - 0.4 };
    });
    const facts = { f0: random(), f1: random(), f2: -random() };
    const run = (order) => consult({ inputs: Object.keys(facts), rules: order }, facts);
    const result = run(rules);
    assert.equal(new Set(result.steps.map(({ rule }) => rule)).size, 25);
    assert.ok(Object.values(degreesOf(result)).every((degree) => Math.abs(degree) <= 1));
    if (!circles) assertClose(degreesOf(run(rules.toReversed())), degreesOf(result));
  }
});

test("a fault is reported at its rule", () => {
  const second = (rule) => () => consult({ inputs: ["a"], rules: `IF a THEN b\n\n# a note\n${rule}` }, {});
  assertRefused(second("IF a AND nosie THEN c"), "bad-rule", "Rule 2", '"nosie"', "a, b");
  assertRefused(second("IF a THEN c CF 2"), "bad-rule", "Rule 2", "-1 to 1");
  assertRefused(second("IF b > 1 THEN c"), "bad-rule", "Rule 2", "compared");
  assertRefused(second("IF a IS high THEN c"), "bad-rule", "Rule 2", "fuzzy sets");
  for (const broken of [
    "IF a",
    "a THEN b",
    "IF a AND b OR a THEN c",
    "IF a > x THEN c",
    "IF a THEN NOT c",
    "IF a THEN c CF",
  ]) {
    assertRefused(second(broken), "bad-rule", "Rule 2", broken);
  }
  assertRefused(() => consult(PUMP, { noise: 1 }), "not-number", "temperature");
  assertRefused(() => consult(PUMP, { nosie: 1 }), "unknown-option", "nosie");
  assertRefused(() => consult({ inputs: ["a", "a"], rules: [] }, {}), "repeated-name");
  assertRefused(() => consult({ inputs: ["a"], rules: "IF a THEN b\n".repeat(1001) }, {}), "too-large", "1000");
});

test("rules survive being written and read, whatever their names", () => {
  for (const name of ["fan is not on", "A AND B", 'say "x"', " padded ", "温度>高", "", "1", "a\nb", "#1"]) {
    const rules = [
      {
        if: [
          { name, not: true },
          { name, test: "<=", value: -1e-7 },
        ],
        then: { name },
        cf: -0.25,
        any: true,
      },
      { if: [{ name, is: name, not: true }], then: { name, is: name }, cf: 1 },
    ];
    assert.deepEqual(parseRules(formatRules(rules)), rules);
  }
  assert.deepEqual(
    parseRules("if 温度≥80 and not 有油 then 过热 cf = 0.5"),
    parseRules("IF 温度 >= 80 AND NOT 有油 THEN 过热 CF 0.5"),
  );
});

test("a network and a simulation reason as consult does", () => {
  const base = { inputs: PUMP.inputs, rules: parseRules(PUMP.rules) };
  const row = [0.9, 0.5, 95, 0.5];
  const net = new Network({ model: "rules", weights: base });
  assertClose(Network.load(net.save()).predict([row]), [[0.52875, 0]]);
  const stepped = new Simulation("chaining", { base, row });
  stepped.step();
  assertClose(degreesOf(stepped.inspect()), { wear: 0.4, hot: 0 });
  assert.equal(stepped.run().steps, 6);
  assert.deepEqual(stepped.inspect(), net.query("explain", { row }));
});
