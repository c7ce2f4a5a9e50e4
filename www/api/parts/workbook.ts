// One sheet of an .xlsx workbook as tab-separated text, with a line for each of its rows.
import { strFromU8, strToU8, unzipSync, type Unzipped, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import type { Message } from "../messages.ts";
import type { OpenTable } from "../types.ts";
import { wait } from "../wait.ts";

const MAX_UNPACKED_MEGABYTES = 200;
const MAX_CELLS = 10_000_000;
const LAST_ROW = 1_048_576;
/** Stands in for a formula whose result was never stored, which would otherwise read as an empty cell. */
const UNCALCULATED = "\ue000";

type Row = unknown[];

/** This part may be a script of its own, with no share in the API's error class. */
class Refusal implements Message {
  constructor(
    readonly code: string,
    readonly fields: Record<string, unknown> = {},
  ) {}
}

const isXml = (name: string) => /\.(xml|rels)$/.test(name);

function unpack(bytes: Uint8Array): Unzipped {
  let size = 0;
  const measure = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (isXml(name)) size += originalSize / 1e6;
    return false;
  };
  unzipSync(bytes, { filter: measure });
  if (size > MAX_UNPACKED_MEGABYTES) {
    throw new Refusal("workbook-too-large", { size: Math.ceil(size), limit: MAX_UNPACKED_MEGABYTES });
  }
  const files = unzipSync(bytes, { filter: ({ name }) => isXml(name) });
  if (!files["xl/workbook.xml"]) throw new Refusal("archive");
  return files;
}

/** The reader fills the whole rectangle, so one stray cell far away could use up the memory. */
function areaOf(sheet: string): number {
  let [rows, columns] = [0, 0];
  for (const [tag, letters, digits] of sheet.matchAll(
    /<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r=["']([^\d"'<]*)([^"'<]*)[^<>]*/g,
  )) {
    if (!(Number(digits) <= LAST_ROW) || !/^[A-Z]{0,3}$/.test(letters)) throw new Refusal("damaged-workbook");
    if (!letters || tag.endsWith("/")) continue;
    let column = 0;
    for (let place = 0; place < letters.length; place++) column = column * 26 + letters.charCodeAt(place) - 64;
    [rows, columns] = [Math.max(rows, Number(digits)), Math.max(columns, column)];
  }
  return rows * columns;
}

const markUncalculated = (sheet: string) =>
  sheet.replace(/<c (r="\w+")([^<>]*)><f[^<>]*(?:\/>|>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g, (cell, place, rest) =>
    rest.includes('t="str"') ? cell : `<c ${place} t="str"><v>${UNCALCULATED}</v></c>`,
  );

async function readSheets(bytes: Uint8Array): Promise<{ sheet: string; data: Row[] }[]> {
  const files = unpack(bytes);
  let count = 0;
  for (const name of Object.keys(files).filter((name) => /^xl\/(?!sharedStrings|styles)/.test(name))) {
    if (files[name].length > 1e6) await wait();
    const sheet = strFromU8(files[name]);
    count += areaOf(sheet);
    if (count > MAX_CELLS) throw new Refusal("too-large", { what: "cells", count, limit: MAX_CELLS });
    if (sheet.includes("<f")) files[name] = strToU8(markUncalculated(sheet));
  }
  await wait();
  // Handed packed files, the reader would start workers, which many pages forbid.
  const stored = zipSync(files, { level: 0 });
  await wait();
  return readWorkbook(stored.buffer as ArrayBuffer);
}

function textOf(cell: unknown): string {
  if (typeof cell === "number") return String(cell);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  if (cell instanceof Date) {
    const second = new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON() ?? "";
    return second
      .replace(/(T00:00:00)?\.000Z/, "")
      .replace("T", " ")
      .replace(/^1899-12-3\d /, "");
  }
  const text = String(cell ?? "").replace(/\s+/g, " ");
  return text.includes('"') ? `"${text.replace(/"/g, '""')}"` : text;
}

const filled = (row: Row) => row.filter((cell) => cell !== null);

/** A sheet of notes may come first; a table has several rows of several cells, numbers among them. */
const holdsTable = (rows: Row[]) =>
  rows.slice(0, 200).filter((row) => filled(row).length > 1 && row.some((cell) => /^\W?\d/.test(textOf(cell)))).length >
  2;

async function open(bytes: Uint8Array, wanted?: string | number): Promise<OpenTable> {
  const all = await readSheets(bytes);
  await wait();
  const used = all.filter(({ data }) => data.length > 0);
  const chosen =
    wanted == null
      ? (used.find(({ data }) => holdsTable(data)) ?? used[0])
      : all.find(({ sheet }, place) => wanted === sheet || wanted === place);
  if (!chosen && wanted == null) throw new Refusal("empty-file");
  if (!chosen)
    throw new Refusal("not-choice", { field: "sheet", value: wanted, allowed: all.map(({ sheet }) => sheet) });
  const uncalculated = chosen.data.findIndex((row) => row.includes(UNCALCULATED));
  if (uncalculated >= 0) throw new Refusal("uncalculated", { line: uncalculated + 1 });
  const text = chosen.data.map((row) => row.map(textOf).join("\t")).join("\n");
  return { text, sheet: chosen.sheet, sheets: used.map(({ sheet }) => sheet) };
}

export const openWorkbook = (bytes: Uint8Array, sheet?: string | number): Promise<OpenTable | Message> =>
  open(bytes, sheet).catch((error: unknown) => (error instanceof Refusal ? error : new Refusal("damaged-workbook")));
