// A rule worked through with its numbers, a line at a time.
import { type Content, formatFixed, formatNumber, html, styled } from "#kit";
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

/** Puts numbers into a text as one writes them by hand: short, a negative one in brackets, and a list as a vector. */
export function putIn(texts: TemplateStringsArray, ...values: (number | readonly number[] | string)[]): string {
  const written = (value: (typeof values)[0]) => {
    if (typeof value === "string") return value;
    if (typeof value === "number") return value < 0 ? `(${formatNumber(value)})` : formatNumber(value);
    return `(${value.map((part) => formatNumber(part)).join(", ")})`;
  };
  return String.raw({ raw: texts }, ...values.map(written));
}

/** `a₁×b₁ + a₂×b₂…` */
export const products = (first: readonly number[], second: readonly number[]) =>
  first.map((value, index) => putIn`${value}×${second[index]}`).join(" + ");

/** A letter is a variable, and a word is not. */
const typeset = (rule: string) =>
  rule
    .split(/(net|exp|[a-zA-Zα-ω])/)
    .map((part, place) => (place % 2 && part.length === 1 ? html`<i>${part}</i>` : part));

/** `rule = numbers = result` for a line's `sum`, less whichever is not known yet. */
export function equation(rule: string, numbers?: string | null, result?: number | readonly number[] | null): Content {
  const value = typeof result === "number" ? formatNumber(result) : result && putIn`${result}`;
  return html`${typeset(rule)}${numbers && html` <span class="side">= ${numbers}</span>`}${value && html` <span class="side">= <b>${value}</b></span>`}`;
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
