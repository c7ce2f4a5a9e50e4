// Exported functions are run by Octave, Python and gcc, and compared with the network they came from.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Dataset, Network } from "neuroslate";
import { assertClose, labelledData, range, seededRandom } from "../support/api.js";

const AWKWARD = [
  `it's "quoted"`,
  "*/ end ??/",
  "line\nbreak\r\t\x01",
  "back\\",
  "%{ ... %d",
  "等级 é 😀\u2028\u202e",
  "'''\"\"\"",
  "char(65)",
  "coding: rot13",
  "",
];

const random = seededRandom(5);
const inputs = range(60).map(() => AWKWARD.map((_, column) => (random() - 0.3) * 10 ** (column - 4)));
const named = { inputs, inputNames: AWKWARD };
const labelled = (count) =>
  new Dataset({ ...named, labels: inputs.map((row) => AWKWARD[Math.floor((row[4] + 0.3) * count)]) });
const numbers = new Dataset({
  ...named,
  targets: inputs.map((row) => [row[4] * 900, row[5] ** 2]),
  targetNames: AWKWARD.slice(1, 3),
});

function trained(data, options) {
  const network = new Network({ model: "bp", seed: 3, ...options });
  network.train(data, { epochs: 30 });
  return { network, rows: data.inputs };
}

const muted = trained(numbers, { hidden: [5, 4] });
muted.network.edit("mute", { layer: 0, unit: 1, off: true });
const gate = [
  {
    w: [
      [1, 1],
      [1, 1],
    ],
    b: [-1, -2],
  },
  { w: [[1, -2]], b: [-1] },
];
const cases = [
  muted,
  trained(labelled(10), {}),
  trained(labelledData("wine.csv"), { hidden: [150], activation: "relu" }),
  trained(numbers, { layers: [10, 1, 2], activations: ["sigmoid", "tanh"], scaling: "zero-one" }),
  trained(labelled(2), { layers: [10, 3, 1], activations: ["tanh", "sigmoid"] }),
  trained(labelled(3), { layers: [10, 4, 2], activations: ["relu", "tanh"] }),
  {
    network: new Network({ model: "bp", layers: [2, 2, 1], activations: ["step", "sign"], weights: gate }),
    rows: [
      [0, 0],
      [0, 1],
      [1, 1],
    ],
  },
];
for (const model of ["perceptron", "adaline", "hebb"]) {
  cases.push(
    trained(labelled(2), { model, scaling: "standard" }),
    trained(labelled(3), { model, scaling: "standard" }),
  );
}

const scratch = mkdtempSync(join(tmpdir(), "neuroslate-code-"));
after(() => rmSync(scratch, { recursive: true }));
const run = (command, cwd, ...options) =>
  execFileSync(command, options, { cwd, encoding: "utf8", stdio: "pipe", timeout: 60_000 });

/** Each prints a line for each row: the outputs, then "|" and the bytes of the class in hexadecimal. */
const runners = {
  octave: {
    command: "octave-cli",
    run(folder, code, rows, classifies) {
      writeFileSync(join(folder, "neuroslate_predict.m"), code);
      const script = `[y${classifies ? ", labels" : ""}] = neuroslate_predict([${rows.join(";")}]);
        for i = 1:rows(y) printf('%.17g ', y(i, :)); printf('|'); ${classifies ? "printf('%02x', double(labels{i}));" : ""} printf('\\n'); end`;
      writeFileSync(join(folder, "check.m"), script);
      return run(this.command, folder, "--norc", "--no-history", "check.m");
    },
  },
  python: {
    command: "python3",
    run(folder, code, rows, classifies) {
      writeFileSync(join(folder, "network.py"), code);
      const script = `from network import *\nfor row in ${JSON.stringify(rows)}: print(*predict(row), "|"${classifies ? " + classify(row).encode().hex()" : ""})`;
      writeFileSync(join(folder, "check.py"), script);
      return run(this.command, folder, "-W", "error", "check.py");
    },
  },
  c: {
    command: "gcc",
    run(folder, code, rows, classifies, outputs) {
      const main = `#include <stdio.h>
        int main(void) {
          double rows[][${rows[0].length}] = {{${rows.join("}, {")}}}, y[${outputs}];
          for (int row = 0; row < ${rows.length}; row++) {
            neuroslate_predict(rows[row], y);
            for (int i = 0; i < ${outputs}; i++) printf("%.17g ", y[i]);
            printf("|");
            ${classifies ? 'for (const char *at = neuroslate_classify(rows[row]); *at; at++) printf("%02x", (unsigned char)*at);' : ""}
            printf("\\n");
          }
        }\n`;
      writeFileSync(join(folder, "check.c"), code + main);
      run(
        this.command,
        folder,
        "-std=c99",
        "-pedantic",
        "-Wall",
        "-Wextra",
        "-Werror",
        "check.c",
        "-lm",
        "-o",
        "check",
      );
      return run(join(folder, "check"), folder);
    },
  },
};

for (const [language, runner] of Object.entries(runners)) {
  const skip = spawnSync(runner.command, ["--version"]).error && `${runner.command} is not installed`;
  test(`${language} code gives what the network gives, whatever the names hold`, { skip }, async () => {
    for (const [place, { network, rows }] of cases.entries()) {
      const folder = join(scratch, language + place);
      mkdirSync(folder);
      const [expected, classifies] = [network.predict(rows), network.classes.length > 0];
      const printed = runner.run(folder, await network.toCode(language), rows, classifies, expected[0].length);
      const lines = printed
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split("|"));
      assertClose(
        lines.map(([outputs]) => outputs.trim().split(" ").map(Number)),
        expected,
        1e-9,
        `case ${place}`,
      );
      if (!classifies) continue;
      assert.deepEqual(
        lines.map(([, name]) => Buffer.from(name, "hex").toString()),
        network.classify(rows),
        `case ${place}`,
      );
    }
  });
}

test("what cannot be exported is refused", async () => {
  await assert.rejects(new Network({ model: "bp" }).toCode("c"), { code: "untrained" });
  await assert.rejects(new Network({ model: "svm" }).toCode("c"), { code: "no-code", message: /svm.*bp/ });
  await assert.rejects(muted.network.toCode("java"), { code: "not-choice", message: /octave, python, c/ });
});
