// A rule worked through with its numbers, a line at a time.
import { type Content, formatFixed, html, styled } from "#kit";
import styles from "./working.css";

export interface WorkingLine {
  /** What the line does, in words. */
  says: string;
  sum: Content;
}

/** A number that can stand after a sign. */
export function operand(value: number, decimals = 2): string {
  const text = formatFixed(value, decimals);
  return text.startsWith("−") ? `(${text})` : text;
}

/** `(0.25, −1.00)`, with only the first few entries of a long one. */
export const tuple = (values: readonly number[], most = 3, decimals = 2) =>
  `(${values
    .slice(0, most)
    .map((value) => formatFixed(value, decimals))
    .join(", ")}${values.length > most ? ", …" : ""})`;

/** `a·x + b·y − …` from pairs of a coefficient and what it multiplies, which may be nothing. */
export function signedSum(terms: readonly (readonly [number, string])[], show: (size: number) => string): string {
  const term = ([coefficient, factor]: (typeof terms)[0], place: number) =>
    (coefficient < 0 ? (place ? " − " : "−") : place ? " + " : "") +
    show(Math.abs(coefficient)) +
    (factor && `·${factor}`);
  return terms.map(term).join("") || "0";
}

/** Until there are `lines`, it says `waiting`, and holds the room for `count` of them. */
export const working = (lines: readonly WorkingLine[] | undefined, waiting: string, count: number) =>
  styled(
    styles,
    html`<div class="formula working" .style=${`--lines:${count}`}>
      ${
        lines?.map(({ says, sum }) => html`<div><span class="note">${says}</span><span>${sum}</span></div>`) ??
        html`<p class="note">${waiting}</p>`
      }
    </div>`,
  );
