// Rules as people write them: IF temperature > 80 AND NOT fan runs THEN overheating CF 0.9
import { NeuroslateError } from "../errors.ts";
import type { Condition, Rule } from "./types.ts";

const MARKS = String.raw`("(?:[^"\\]|\\.)*"|\b(?:IF|THEN|AND|OR|NOT|IS|CF)\b|<=|>=|[<>=≤≥＜＞＝])`;
const SIGNS: Record<string, string> = { "≤": "<=", "≥": ">=", "＜": "<", "＞": ">", "＝": "=" };
/** In a rule's outline, n stands for a name or a number, and ~ for a comparison. */
const CONDITION = /^(NOT )?n(?: (~|IS|IS NOT) n)?$/;

interface Token {
  kind: string;
  text: string;
}

/** After a capital IF only capitals are keywords, which leaves "is" and "not" free for names. */
function tokenise(line: string): Token[] {
  return line.split(new RegExp(MARKS, line.startsWith("IF") ? "" : "i")).flatMap((piece, index) => {
    const text = piece.trim();
    if (index % 2 === 0) return text ? [{ kind: "n", text }] : [];
    if (text.startsWith('"')) return [{ kind: "n", text: JSON.parse(text) as string }];
    return [{ kind: /\w/.test(text) ? text.toUpperCase() : "~", text: SIGNS[text] ?? text }];
  });
}

function numberOf(token: Token): number {
  const value = Number(token.text.replace("−", "-"));
  if (!Number.isFinite(value)) throw new SyntaxError();
  return value;
}

function conditionOf(tokens: Token[]): Condition {
  const match = CONDITION.exec(tokens.map(({ kind }) => kind).join(" "));
  if (!match) throw new SyntaxError();
  const [, not, link] = match;
  const [name, sign] = tokens.slice(not ? 1 : 0);
  const last = tokens[tokens.length - 1];
  const condition: Condition = { name: name.text };
  if (link === "~") Object.assign(condition, { test: sign.text, value: numberOf(last) });
  else if (link) condition.is = last.text;
  return Boolean(not) === (link === "IS NOT") ? condition : { ...condition, not: true };
}

function ruleOf(tokens: Token[]): Rule {
  const clauses: { word: string; tokens: Token[] }[] = [];
  for (const token of tokens) {
    if (/^(IF|AND|OR|THEN|CF)$/.test(token.kind) || !clauses.length) clauses.push({ word: token.kind, tokens: [] });
    else clauses[clauses.length - 1].tokens.push(token);
  }
  const words = clauses.map(({ word }) => word);
  if (!/^IF(( AND)*|( OR)*) THEN( CF)?$/.test(words.join(" "))) throw new SyntaxError();
  const end = words.indexOf("THEN");
  const then = conditionOf(clauses[end].tokens);
  const certainty = clauses[end + 1]?.tokens.filter(({ text }) => text !== "=");
  if (then.not || then.test || (certainty && certainty.length !== 1)) throw new SyntaxError();
  const always = end === 1 && !clauses[0].tokens.length;
  return {
    if: always ? [] : clauses.slice(0, end).map((clause) => conditionOf(clause.tokens)),
    then,
    cf: certainty ? numberOf(certainty[0]) : 1,
    ...(words.includes("OR") && { any: true }),
  };
}

/** Reads one rule a line. Blank lines, and lines that start with #, are skipped. */
export function parseRules(text: string): Rule[] {
  if (typeof text !== "string") throw new NeuroslateError("not-text", { field: "rules", value: text });
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return lines
    .filter((line) => line && !line.startsWith("#"))
    .map((line, index) => {
      try {
        return ruleOf(tokenise(line));
      } catch {
        const cause = { code: "rule-syntax", fields: { value: line } };
        throw new NeuroslateError("bad-rule", { rule: index + 1, cause });
      }
    });
}

const nameText = (name: string) =>
  /^$|^\s|\s$|["\r\n]/.test(name) || new RegExp(MARKS).test(name) ? JSON.stringify(name) : name;

function conditionText({ name, is, test, value, not }: Condition): string {
  if (is !== undefined) return `${nameText(name)} IS ${not ? "NOT " : ""}${nameText(is)}`;
  return `${not ? "NOT " : ""}${nameText(name)}${test ? ` ${test} ${value}` : ""}`;
}

/** The text that `parseRules` reads back. */
export function formatRules(rules: readonly Rule[]): string {
  const line = ({ if: conditions, any, then, cf = 1 }: Rule) =>
    `IF ${conditions.map(conditionText).join(any ? " OR " : " AND ")} THEN ${conditionText(then)}${cf === 1 ? "" : ` CF ${cf}`}`;
  return rules.map(line).join("\n");
}
