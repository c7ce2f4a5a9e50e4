// Rows to predict are written straight into the engine's memory, and the answers are read from there.
import { layDesk, placeOfOutputs, takeRefusal } from "../../build/engine/engine.js";
import { asError, call, viewMemory } from "./engine.ts";
import { countColumns, readRow, unpackRows, writeRows } from "./rows.ts";
import type { Rows } from "./types.ts";

/** The most rows × columns whose room is kept for the next call. */
const KEPT_CELLS = 2 ** 20;

/** The shape that the desk has room for, where that room is, and a view of the memory. */
const desk = { rows: 0, columns: 0, place: 0, memory: new Float64Array(0) };

function reshape(rows: number, columns: number): void {
  // A refusal leaves the desk empty.
  desk.rows = desk.columns = 0;
  desk.place = call(() => layDesk(rows, columns));
  desk.rows = rows;
  desk.columns = columns;
}

const memory = () => (desk.memory.length ? desk.memory : (desk.memory = viewMemory()));

export function layRows(rows: Rows): void {
  const columns = countColumns("rows", rows);
  if (rows.length !== desk.rows || columns !== desk.columns) reshape(rows.length, columns);
  try {
    writeRows("rows", rows, columns, memory(), desk.place);
  } catch (refusal) {
    tidyDesk();
    throw refusal;
  }
}

/** Lets go of a large job's room. */
export function tidyDesk(outputs = 0): void {
  if (desk.rows * (desk.columns + outputs) > KEPT_CELLS) reshape(0, 0);
}

function takeRows(count: number, columns: number): number[][] {
  try {
    if (columns < 0) throw asError(takeRefusal());
    return unpackRows(memory(), count, columns, placeOfOutputs());
  } finally {
    tidyDesk(columns);
  }
}

/** `columns` is what the handle's `predict` gave. */
export const takeOutputs = (count: number, columns: number): number[][] =>
  count === 1 && columns > 0 ? [readRow(memory(), placeOfOutputs(), columns)] : takeRows(count, columns);
