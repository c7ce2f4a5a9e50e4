// Numbers in brackets, as a textbook prints them. With `onChange`, each can be typed over.
import { formatNumber, html, numberBox, styled } from "#kit";
import styles from "./matrix.css";

export interface MatrixOptions {
  /** Stands before the brackets, and names each entry for a screen reader. */
  name: string;
  rows: readonly (readonly number[])[];
  digits?: number;
  highlight?(row: number, column: number): boolean;
  onChange?(row: number, column: number, value: number): unknown;
}

export function matrix({ name, rows, digits = 3, highlight, onChange }: MatrixOptions) {
  const entry = (value: number, row: number, column: number) =>
    html`<span class=${highlight?.(row, column) ? "lit" : ""}>
      ${
        onChange
          ? numberBox({
              label: `${name} (${row + 1}, ${column + 1})`,
              value,
              digits,
              onChange: (typed) => onChange(row, column, typed),
            })
          : formatNumber(value, digits)
      }
    </span>`;
  return styled(
    styles,
    html`<div class="matrix">
      <span><i>${name}</i> =</span>
      <div class="brackets" .style=${`--count:${rows[0]?.length ?? 1}`}>
        ${rows.map((values, row) => values.map((value, column) => entry(value, row, column)))}
      </div>
    </div>`,
  );
}
