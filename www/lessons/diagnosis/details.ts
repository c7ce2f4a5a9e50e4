// Where each method errs, and the rules that two of them learnt.
import { formatNumber, html, panel } from "#kit";
import type { LearntRule } from "../../api/models/rules.ts";
import { confusionMatrix } from "../../views/confusion.ts";
import { ruleLine } from "../../views/rule.ts";
import { baseOf, classNames, type DiagnosisStage, METHODS, scoresOf } from "./settings.ts";

export function confusions(stage: DiagnosisStage) {
  const { t } = stage;
  const matrices = METHODS.map((method) => {
    const scores = scoresOf(stage, method);
    return html`<div><b>${t(`method.${method}`)}</b>${scores && confusionMatrix(t, classNames(stage), scores)}</div>`;
  });
  return panel(
    stage,
    { name: "confusion", title: t("confusion.title") },
    html`<div class="diagnosis-matrices">${matrices}</div>`,
  );
}

function ruleList(stage: DiagnosisStage, run: "fuzzy" | "rules") {
  const { t } = stage;
  const [rules, last] = [
    baseOf(stage, run)?.rules ?? [],
    stage.probe<LearntRule | null>("inspect", undefined, { run }),
  ];
  const title = t(`list.${run}`, { count: rules.length });
  const [right, wrong] = [last?.right, last?.wrong].map((count) => formatNumber(count, 4));
  return panel(
    stage,
    { name: `${run}-list`, title },
    html`<div class="diagnosis-rules" tabindex="0" role="group" aria-label=${title}>
        <ol>
          ${rules.map((rule) => html`<li>${ruleLine(t, rule)}</li>`)}
        </ol>
      </div>
      <p class="note">
        ${last ? t(run === "fuzzy" ? "list.last-fuzzy" : "list.last", { rule: last.index + 1, right, wrong, certainty: last.rule.cf }) : t("list.hint")}
      </p>`,
  );
}

export const ruleLists = (stage: DiagnosisStage) =>
  html`<div class="columns">${ruleList(stage, "fuzzy")} ${ruleList(stage, "rules")}</div>`;
