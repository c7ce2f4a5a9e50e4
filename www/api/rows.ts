// Rows cross into the engine as one block of doubles, which is far quicker than cell by cell.
import { NeuroslateError } from "./errors.ts";
import type { Rows } from "./types.ts";

/** The engine's own limit, checked here before the block is allocated. */
const MAX_CELLS = 25_000_000;

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

/** The length of the first row. */
export function countColumns(field: string, rows: Rows): number {
  if (!Array.isArray(rows) || (rows.length > 0 && !(isList(rows[0]) && rows[0].length > 0))) {
    throw new NeuroslateError("not-rows", { field, value: rows });
  }
  return rows.length && rows[0].length;
}

const ragged = (field: string, row: number, found: unknown, expected: number) =>
  new NeuroslateError("ragged", { field, row: row + 1, found: isList(found) ? found.length : 0, expected });

const badCell = (field: string, row: number, column: number, value: unknown) =>
  new NeuroslateError("bad-cell", { field, row: row + 1, column: column + 1, value });

export function writeRows(field: string, rows: Rows, columns: number, cells: Float64Array, place: number): void {
  for (let index = 0; index < rows.length; index++) {
    const row: unknown = rows[index];
    if (!isList(row) || row.length !== columns) throw ragged(field, index, row, columns);
    for (let column = 0; column < columns; column++) {
      const value = row[column];
      if (typeof value !== "number") throw badCell(field, index, column, value);
      cells[place++] = value;
    }
  }
}

export function packRows(field: string, rows: Rows): { cells: Float64Array; columns: number } {
  const columns = countColumns(field, rows);
  const count = rows.length * columns;
  if (count > MAX_CELLS) throw new NeuroslateError("too-large", { what: "cells", count, limit: MAX_CELLS });
  const cells = new Float64Array(count);
  writeRows(field, rows, columns, cells, 0);
  return { cells, columns };
}

export function readRow(cells: Float64Array, place: number, columns: number): number[] {
  if (columns === 1) return [cells[place]];
  const row = new Array<number>(columns);
  for (let column = 0; column < columns; column++) row[column] = cells[place + column];
  return row;
}

export function unpackRows(cells: Float64Array, count: number, columns = cells.length / count, place = 0): number[][] {
  const rows: number[][] = [];
  for (let index = 0; index < count; index++) rows.push(readRow(cells, place + index * columns, columns));
  return rows;
}
