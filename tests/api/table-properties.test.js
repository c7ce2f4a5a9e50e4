// Seeded tests: a table written in any mixture of styles reads back the same, and no damage traps the reader.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { Dataset, NeuroslateError } from "neuroslate";
import { range, readFile, seededRandom } from "../support/api.js";
import { workbook } from "../support/workbook.js";

/** A longer run: ROUNDS=50 node --test tests/api/table-properties.test.js */
const ROUNDS = Number(process.env.ROUNDS ?? 1);
const NAMES = ["speed", "wing length", "温度", "Größe (mm)", "x2", "p, bar", "Na"];
const LABELS = [
  ["oak", "elm"],
  ["合格", "不合格", "优秀"],
  ["type 1", "type 2"],
  ['5" pipe', "a, b", "c;d"],
];

function dice(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  return { random, below, chance: (share) => random() < share, pick: (list) => list[below(list.length)] };
}

function inventTable({ random, below, chance, pick }) {
  const first = below(NAMES.length);
  const names = range(2 + below(4)).map((column) => NAMES[(first + column) % NAMES.length]);
  const styles = names.map((_, column) => ({ size: 10 ** (1 + below(6)), decimals: column ? below(5) : 1 + below(2) }));
  const labels = chance(0.7) ? pick(LABELS) : undefined;
  const rows = range(10 + below(40)).map((row) => [
    ...styles.map(({ size, decimals }) => ((random() - 0.3) * size).toFixed(decimals)),
    labels ? labels[row % labels.length] : (random() * 50 + 0.01).toFixed(2),
  ]);
  return { names, labels, rows };
}

/** Writes the table in a random style, and says which rows it spoiled with a missing mark. */
function write({ names, labels, rows }, { below, chance, pick }) {
  const separator = pick([",", ";", "\t", " ", "   ", "，", ", ", "sheet"]);
  const spaced = separator.trim() === "" && separator !== "\t";
  const decimal = /[,，]/.test(separator) || chance(0.6) ? "." : ",";
  const group = separator === "，" ? "" : pick(["", "", "\u202f", decimal === "." ? "," : "."]);
  const [named, numbered, fullWidth, quoteAll] = [chance(0.8), chance(0.3), chance(0.15), chance(0.15)];
  const number = (text) => {
    if (separator === "sheet" && decimal === "." && chance(0.9)) return Number(text);
    // A workbook's text cannot show that a point groups thousands, since its numbers are written with one.
    const grouping = separator === "sheet" && group === "." ? "" : group;
    const [whole, fraction] = text.split(".");
    const plain = whole.replace(/\B(?=(\d{3})+$)/g, grouping) + (fraction ? decimal + fraction : "");
    return fullWidth ? plain.replace(/[\d.-]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0)) : plain;
  };
  const spoiled = new Set(range(below(3)).map(() => 1 + below(rows.length - 1)));
  let lines = rows.map((row, place) => {
    const cells = row.map((cell, column) => (labels && column === names.length ? cell : number(cell)));
    if (labels && place > 8 && place === rows.length - 1) cells.push(cells.pop().toUpperCase());
    if (spoiled.has(place)) cells[below(cells.length)] = pick(["?", "NA", "NaN", "#N/A", spaced ? "n/a" : ""]);
    return numbered ? [String(place + 1), ...cells] : cells;
  });
  if (chance(0.3)) lines.splice(1 + below(lines.length), 0, []);
  if (chance(0.2) && !spaced) lines.push(["Total", ...range(lines[0].length - 2).map(() => "12"), ""]);
  if (named) lines.unshift([...(numbered ? [pick(["id", "No.", "序号", ""])] : []), ...names, "result"]);
  const width = lines[0].length;
  if (chance(0.3)) lines.unshift(["Lab 3: bearing wear"], ["实验数据"], ...(chance(0.5) ? [[]] : []));
  if (!spaced && chance(0.4)) {
    const [left, right] = [below(2), below(3)];
    lines = [...lines, []].map((cells) => range(left + width + right).map((column) => cells[column - left] ?? ""));
  }
  if (separator === "sheet")
    return {
      named,
      spoiled,
      file: workbook({ s: lines.map((cells) => cells.map((cell) => (cell === "" ? null : cell))) }),
    };
  const needsQuotes = (cell) =>
    /["]/.test(cell) || (spaced ? /^$| /.test(cell) : cell.includes(separator.replace("，", ",")[0]));
  const quoted = (cell) => (quoteAll || needsQuotes(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const text = lines.map((cells) => cells.map(quoted).join(separator)).join(pick(["\n", "\r\n", "\r"]));
  return {
    named,
    spoiled,
    text,
    file: pick([Buffer.from(text), Buffer.from(`\ufeff${text}\n`), Buffer.from(`\ufeff${text}`, "utf16le")]),
  };
}

test("the kinds combine", async () => {
  for (const seed of range(600 * ROUNDS)) {
    const table = inventTable(dice(seed));
    const { named, spoiled, file, text } = write(table, dice(seed + 1e6));
    const about = `seed ${seed}\n${text?.replaceAll("\r", "\n").slice(0, 400)}`;
    const data = await Dataset.read(file).catch((error) => assert.fail(`${error.message} ${about}`));
    const kept = table.rows.filter((_, place) => !spoiled.has(place));
    const numbers = (cells) => cells.map((cell) => Number(cell) + 0 || 0);
    assert.deepEqual(
      data.inputs.map(numbers),
      kept.map((row) => numbers(row.slice(0, -1))),
      about,
    );
    assert.deepEqual(
      table.labels ? data.labels : data.targets.flat(),
      kept.map((row) => (table.labels ? row.at(-1) : Number(row.at(-1)))),
      about,
    );
    assert.equal(data.skipped, spoiled.size, about);
    if (named) assert.deepEqual(data.inputNames, table.names, about);
    data.free();
  }
});

test("numbers are rounded as JavaScript rounds them", async () => {
  const { random, below, pick } = dice(1);
  const forms = [
    String,
    (x) => x.toFixed(below(18)),
    (x) => x.toPrecision(1 + below(20)),
    (x) => x.toExponential(below(17)),
  ];
  const cells = range(20_000).map(() => pick(forms)((random() - 0.5) * 10 ** (below(30) - 12)));
  cells.push("5e-324", "1.7976931348623157e308", "9007199254740993", "0.1e1");
  const data = await Dataset.read(`x\n${cells.join("\n")}`, { target: [] });
  assert.deepEqual(data.inputs.flat(), cells.map(Number));
});

const PIECES = [
  ...'",;\t |\n\r.-e%()[]#\0，．😀',
  '""',
  "\r\n",
  "1,234",
  "1.234",
  "NA",
  "1e999",
  "Total",
  "2024-01-02",
  "id",
  "99999999999999999999",
  "\ufeff",
];

function damaged(text, { below, pick }) {
  for (let edits = 1 + below(6); edits > 0; edits--) {
    const [at, length] = [below(text.length), below(pick([2, 8, 200]))];
    const copy = text.slice(below(text.length)).slice(0, length);
    text =
      text.slice(0, at) +
      pick(["", pick(PIECES), pick(PIECES).repeat(length), copy]) +
      text.slice(at + pick([0, length]));
  }
  return text;
}

/** Either a sound data set or a finished message; a trap is neither. */
async function assertSurvives(file, options, about) {
  try {
    const data = await Dataset.read(file, options);
    assert.ok(
      data.rows > 0 && data.inputs.flat().every(Number.isFinite) && data.inputNames.length === data.inputs[0].length,
    );
    data.free();
  } catch (error) {
    assert.ok(error instanceof NeuroslateError && error.message !== error.code, `${error.stack}\n${about}`);
  }
}

test("damaged text gives a table or a message", async () => {
  const folder = "tests/fixtures/tables";
  const files = readdirSync(new URL(`../../${folder}`, import.meta.url)).filter((name) =>
    /\.(csv|txt|data)$/.test(name),
  );
  const texts = files.map((name) => String(readFile(`${folder}/${name}`)));
  texts.push("P = [1 2; 3 4];", "a,b\n1,2", "# a b\nu v\n", "c,a,y\nred,1kg,2\nblue,3kg,4");
  const like = await Dataset.read(texts.at(-1));
  const choices = [
    { transpose: true },
    { header: true },
    { header: false },
    { target: [] },
    { target: [0, 1] },
    { categories: [0, 1] },
    { task: "classes" },
    { task: "numbers" },
    { include: 0 },
    { ignore: 1 },
    { like },
    { reverse: true },
    { separator: " " },
    { decimal: "," },
    { mergeCase: true },
    { missing: ["1"] },
  ];
  const roll = dice(2);
  for (let round = 0; round < 5000 * ROUNDS; round++) {
    const text = damaged(roll.pick(texts), roll);
    const options = Object.assign({}, ...range(roll.below(4)).map(() => roll.pick(choices)));
    await assertSurvives(text, options, JSON.stringify([text, options]));
  }
});

test("a damaged workbook gives a table or a message", async () => {
  const [bytes, roll] = [readFile("tests/fixtures/tables/workbook.xlsx"), dice(3)];
  const files = unzipSync(bytes);
  for (const round of range(150 * ROUNDS)) {
    const name = roll.pick(Object.keys(files).filter((name) => name.startsWith("xl/") && !name.includes("theme")));
    await assertSurvives(
      zipSync({ ...files, [name]: strToU8(damaged(strFromU8(files[name]), roll)) }, { level: 0 }),
      {},
      `${name} ${round}`,
    );
    await assertSurvives(
      Uint8Array.from(bytes, (byte) => (roll.chance(0.001) ? roll.below(256) : byte)),
      {},
      `bytes ${round}`,
    );
  }
});

test("numbers of any length read as JavaScript reads them, to the last bit", async () => {
  const { random, below } = dice(1);
  const digits = (count) =>
    range(count)
      .map(() => below(10))
      .join("");
  const forms = [
    () => String((random() - 0.5) * 10 ** (below(40) - 20)),
    () => `${1 + below(9)}.${digits(4 + below(30))}`,
    () => `0.${digits(4 + below(20))}e${below(400) - 200}`,
    // Exactly half way between two doubles, and a hair more.
    () => `${2n ** 53n + BigInt(2 * below(1e6) + 1)}.${"0".repeat(4 + below(20))}${below(2)}`,
  ];
  const rows = range(3000 * ROUNDS).map(() => forms.map((form) => form()));
  const data = await Dataset.read(rows.join("\n"), { target: [], header: false });
  assert.deepEqual(
    data.inputs,
    rows.map((row) => row.map(Number)),
  );
});

test("a long table keeps its words, wherever the first that is not ASCII comes", async () => {
  for (const plainRows of [0, 1, 400, 799]) {
    const labels = range(800).map((row) => (row < plainRows ? ["oak", "elm"] : ["橡树🌳", "orme é"])[row % 2]);
    const data = await Dataset.read(
      ["size,tree", ...labels.map((label, row) => `${(row * 7) % 13}.5,${label}`)].join("\n"),
    );
    assert.deepEqual(data.labels, labels);
  }
});
