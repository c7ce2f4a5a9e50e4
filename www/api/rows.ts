// Rows cross into the engine as one block of doubles, which is far quicker than cell by cell.
import { NeuroslateError } from "./errors.ts";
import type { Rows } from "./types.ts";

/** The engine's own limit, checked here before the block is allocated. */
const MAX_CELLS = 25_000_000;

export interface Packed {
  cells: Float64Array;
  columns: number;
}

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

let lent = new Float64Array(0);

/** Making a typed array can take longer than the answer, so the last is used again unless it is huge. */
export function borrowCells(count: number): Float64Array {
  if (count > 2 ** 20) return new Float64Array(count);
  return lent.length === count ? lent : (lent = new Float64Array(count));
}

export function packRows(
  field: string,
  rows: Rows,
  cellsFor = (count: number): Float64Array => new Float64Array(count),
): Packed {
  if (!Array.isArray(rows) || (rows.length > 0 && !(isList(rows[0]) && rows[0].length > 0))) {
    throw new NeuroslateError("not-rows", { field, value: rows });
  }
  const columns = rows[0]?.length ?? 0;
  const count = rows.length * columns;
  if (count > MAX_CELLS) throw new NeuroslateError("too-large", { what: "cells", count, limit: MAX_CELLS });
  const cells = cellsFor(count);
  for (let index = 0; index < rows.length; index++) {
    const row: unknown = rows[index];
    if (!isList(row) || row.length !== columns) {
      throw new NeuroslateError("ragged", {
        field,
        row: index + 1,
        found: isList(row) ? row.length : 0,
        expected: columns,
      });
    }
    for (let column = 0; column < columns; column++) {
      const value = row[column];
      if (typeof value !== "number")
        throw new NeuroslateError("bad-cell", { field, row: index + 1, column: column + 1, value });
      cells[index * columns + column] = value;
    }
  }
  return { cells, columns };
}

export function unpackRows(cells: Float64Array, count: number): number[][] {
  const columns = cells.length / count;
  const rows: number[][] = [];
  for (let index = 0; index < count; index++) {
    const row: number[] = [];
    for (let column = 0; column < columns; column++) row.push(cells[index * columns + column]);
    rows.push(row);
  }
  return rows;
}
