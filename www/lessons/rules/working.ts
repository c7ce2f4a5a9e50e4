// The arithmetic of one rule, with its numbers.
import { formatNumber, html, type Translator } from "#kit";
import type { TriedRule } from "../../api/rules/types.ts";
import { nameIn, ruleLine } from "../../views/rule.ts";

const plain = (value: number) => formatNumber(value, 3);
const term = (value: number) => (value < 0 ? `(${plain(value)})` : plain(value));

function combination({ before, evidence }: TriedRule, fuzzy: boolean): string {
  const [a, b] = [plain(before), term(evidence)];
  if (fuzzy) return `max(${a}, ${b})`;
  if (before * evidence < 0) return `(${a} + ${b}) / (1 − ${plain(Math.min(Math.abs(before), Math.abs(evidence)))})`;
  return `${a} + ${b} ${before < 0 ? "+" : "−"} ${term(before)} × ${b}`;
}

export function working(t: Translator, step: TriedRule, fuzzy: boolean) {
  const { degrees, premise, then } = step;
  const held = degrees.length > 1 ? `${step.any ? "max" : "min"}(${degrees.map(plain).join(", ")})` : plain(premise);
  const conclusion = [then.name, then.is].flatMap((name) => (name === undefined ? [] : nameIn(t, name))).join(" IS ");
  const number = html`<span class="rules-number ${step.outcome}">${step.rule + 1}</span>`;
  if (step.outcome !== "fired") {
    const reason = step.outcome === "unmet" && fuzzy ? "zero" : step.outcome;
    return html`<div class="rules-working">
      ${number}
      <div>${t(`working.${reason}`, { name: conclusion, premise: plain(premise) })}</div>
    </div>`;
  }
  const result = html`<b>${plain(step.after)}</b>`;
  return html`<div class="rules-working">
    ${number}
    <div>
      ${fuzzy ? undefined : ruleLine(t, step)}
      <div>
        ${fuzzy ? `${conclusion}: ` : ""}${held} × ${term(step.cf)} = ${step.before ? plain(step.evidence) : result}
      </div>
      ${step.before ? html`<div>${t("working.combined")} <span>${combination(step, fuzzy)} = ${result}</span></div>` : undefined}
    </div>
  </div>`;
}
