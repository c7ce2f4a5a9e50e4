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

export function packRows(field: string, rows: Rows): Packed {
  if (!Array.isArray(rows) || (rows.length > 0 && !(isList(rows[0]) && rows[0].length > 0))) {
    throw new NeuroslateError("not-rows", { field, value: rows });
  }
  const columns = rows[0]?.length ?? 0;
  const count = rows.length * columns;
  if (count > MAX_CELLS) throw new NeuroslateError("too-large", { what: "cells", count, limit: MAX_CELLS });
  const cells = new Float64Array(count);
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
