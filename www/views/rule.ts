// An IF–THEN rule as a line to read, with how far each condition held.
import { formatFixed, formatNumber, html, styled, type Translator } from "#kit";
import type { Condition, Rule } from "../api/rules/types.ts";
import styles from "./rule.css";

const SIGNS = { ">": ">", "<=": "≤", ">=": "≥", "<": "<", "=": "=" };

/** A name in the reader's language, where the lesson has the word `name.<name>`. */
export const nameIn = (t: Translator, name: string) => (t.has(`name.${name}`) ? t(`name.${name}`) : name);

const keyword = (word: string) => html`<span class="keyword">${word}</span>`;

function term(t: Translator, { name, is, test, value, not }: Condition, degree?: number) {
  const negation = not ? html`${keyword("NOT")} ` : "";
  const text =
    is === undefined
      ? html`${negation}${nameIn(t, name)}${test ? ` ${SIGNS[test]} ${formatNumber(value, 6)}` : ""}`
      : html`${nameIn(t, name)} ${keyword("IS")} ${negation}${nameIn(t, is)}`;
  if (degree === undefined) return html`<span class="term">${text}</span>`;
  const tint = `--tint:var(--${degree < 0 ? "negative" : "positive"});--depth:${Math.abs(degree) * 0.28}`;
  return html`<span class="term held" .style=${tint}>${text} <b>${formatFixed(degree)}</b></span>`;
}

/** For a long list, where a view for each line would be slow. The lesson's styles must then include rule.css. */
export function bareRuleLine(t: Translator, rule: Rule, degrees?: readonly number[]) {
  const conditions = rule.if.map(
    (condition, place) =>
      html`${place ? keyword(rule.any ? "OR" : "AND") : ""} ${term(t, condition, degrees?.[place])} `,
  );
  const certainty =
    (rule.cf ?? 1) === 1 ? "" : html`<span class="term">${keyword("CF")} ${formatNumber(rule.cf, 2)}</span>`;
  return html`<span class="rule-line"
    >${keyword("IF")}${conditions}${keyword("THEN")} ${term(t, rule.then)} ${certainty}</span
  >`;
}

export const ruleLine = (t: Translator, rule: Rule, degrees?: readonly number[]) =>
  styled(styles, bareRuleLine(t, rule, degrees));
