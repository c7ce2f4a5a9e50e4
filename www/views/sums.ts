// A rule with its numbers put in.
import { type Content, formatNumber, html, styled } from "#kit";
import styles from "./sums.css";

/** A number that follows an operator, in brackets if it is negative. */
export const operand = (value: number) => (value < 0 ? `(${formatNumber(value)})` : formatNumber(value));

export const tuple = (values: readonly number[]) => `(${values.map((value) => formatNumber(value)).join(", ")})`;

/** a₁×b₁ + a₂×b₂… */
export const products = (first: readonly number[], second: readonly number[]) =>
  first.map((value, index) => `${operand(value)}×${operand(second[index])}`).join(" + ");

/** A letter is a variable, and a word is not. */
const typeset = (rule: string) =>
  rule
    .split(/(net|exp|[a-zA-Zα-ω])/)
    .map((part, place) => (place % 2 && part.length === 1 ? html`<i>${part}</i>` : part));

/** `rule = numbers = result`, or the rule alone while there are no numbers. */
export const equation = (rule: string, numbers?: string, result?: string) =>
  html`<p>
    ${typeset(rule)}${numbers && html` <span>= ${numbers}</span>`}${result && html` <span>= <b>${result}</b></span>`}
  </p>`;

/** It keeps room for `lines` lines, or `narrowLines` on a phone, so that stepping does not shift the page. */
export const sums = ([lines, narrowLines]: readonly [number, number], ...content: Content[]) =>
  styled(styles, html`<div class="formula sums" .style=${`--lines:${lines};--narrow:${narrowLines}`}>${content}</div>`);
