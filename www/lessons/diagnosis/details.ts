// Under the strips, one at a time: the reasons for a case, where a method errs, and the rules that two of them learnt.
import { type Content, formatNumber, html, nothing, panel } from "#kit";
import type { LearntRule } from "../../api/models/rules.ts";
import { confusionMatrix } from "../../views/confusion.ts";
import { quietChoice } from "../../views/quiet-choice.ts";
import { bareRuleLine } from "../../views/rule.ts";
import { inTurns } from "../../views/sparing.ts";
import { tabs } from "../../views/tabs.ts";
import { casePanel } from "./reasons.ts";
import { baseOf, classNames, type DiagnosisStage, type Method, METHODS, scoresOf } from "./settings.ts";

function confusionPanel(stage: DiagnosisStage) {
  const { t } = stage;
  const chosen = stage.local("confusion", { method: "bp" as Method });
  const scores = scoresOf(stage, chosen.method);
  const tools = quietChoice(
    t("confusion.title"),
    chosen.method,
    METHODS,
    (method) => t(`method.${method}`),
    (method) => (chosen.method = method),
  );
  return panel(
    stage,
    { name: "confusion", title: t("confusion.title"), tools },
    scores && confusionMatrix(stage, classNames(stage), scores),
  );
}

function ruleList(stage: DiagnosisStage, run: "fuzzy" | "rules") {
  const { t } = stage;
  const rules = baseOf(stage, run)?.rules ?? [];
  const last = stage.probe<LearntRule | null>("inspect", undefined, { run });
  const title = t(`list.${run}`, { count: rules.length });
  const [right, wrong] = [last?.right, last?.wrong].map((count) => formatNumber(count, 4));
  const items = rules.map((rule) => () => html`<li>${bareRuleLine(t, rule)}</li>`);
  const list = (lines: Content[]) =>
    html`<ol class="diagnosis-rules" tabindex="0" aria-label=${title}>
      ${lines}
    </ol>`;
  return panel(
    stage,
    { name: `${run}-list`, title },
    inTurns({ items, step: 4, depends: [rules, t.language] }, list),
    html` <p class="note">
      ${last ? t(run === "fuzzy" ? "list.last-fuzzy" : "list.last", { rule: last.index + 1, right, wrong, certainty: last.rule.cf }) : t("list.hint")}
    </p>`,
  );
}

const ruleLists = (stage: DiagnosisStage) =>
  html`<div class="columns">${ruleList(stage, "fuzzy")} ${ruleList(stage, "rules")}</div>`;

const VIEWS = [
  { value: "why", panels: ["why"], figure: casePanel },
  { value: "confusion", panels: ["confusion"], figure: confusionPanel },
  { value: "rules", panels: ["fuzzy-list", "rules-list"], figure: ruleLists },
] as const;

export function details(stage: DiagnosisStage) {
  const { t } = stage;
  // Every panel is asked about, so that a lecturer can hide one that is not on show.
  const offered = VIEWS.filter(({ panels }) => panels.filter((name) => !stage.hides(name, t(`panel.${name}`))).length);
  const shown = offered.find(({ value }) => value === stage.settings.view) ?? offered.at(0);
  const all = offered.map(({ value }) => ({ value, label: t(`panel.${value}`) }));
  return html`${all.length > 1 ? tabs(t("setting.view"), shown!.value, all, (view) => stage.set({ view })) : nothing}
  ${shown?.figure(stage)}`;
}
