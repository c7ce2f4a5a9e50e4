// Rough sets: a decision table, the blocks that its columns make, and the rules that it comes down to.
import { button, type Content, formatNumber, html, icon, panel, segments, stepper, swatch } from "#kit";
import type { Approximation, Rule } from "../../api/rules/types.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { nameIn, ruleLine } from "../../views/rule.ts";
import { inTurns } from "../../views/sparing.ts";
import { FAULTS, MAX_CASES, type RulesStage, SYMPTOMS } from "./settings.ts";

const DECISION = SYMPTOMS.length;
const CASES_AT_ONCE = 4;
const RULES_AT_ONCE = 3;

const reductionOf = (stage: RulesStage) => stage.probe<Approximation>("inspect", undefined, { run: "rough" });
const namesOf = ({ t }: RulesStage, columns: number[]) =>
  columns.map((column) => nameIn(t, SYMPTOMS[column])).join(t("list.comma")) || "∅";

/** A symptom that is 1 or 0 becomes a fact that holds or does not. */
const asFacts = (rules: Rule[]): Rule[] =>
  rules.map((rule) => ({
    if: rule.if.map(({ name, value }) => (value ? { name } : { name, not: true })),
    then: rule.then,
    cf: Number(rule.cf!.toFixed(2)),
  }));

function tablePanel(stage: RulesStage) {
  const { t } = stage;
  const { cases, attributes } = stage.settings;
  const kept = reductionOf(stage)?.kept ?? attributes;
  const change = (cases: number[][]) => stage.set({ cases });
  const cycle = (row: number, column: number) => () => {
    const next = structuredClone(cases);
    next[row][column] = (next[row][column] + 1) % (column === DECISION ? FAULTS.length : 2);
    void change(next);
  };
  const heading = (name: string, column: number) => {
    const on = attributes.includes(column);
    const onClick = () =>
      stage.set({
        attributes: [...SYMPTOMS.keys()].filter((other) => (other === column ? !on : attributes.includes(other))),
      });
    return html`<th scope="col" class=${kept.includes(column) ? "" : "dropped"}>
      ${button({ label: nameIn(t, name), pressed: on, onClick })}
    </th>`;
  };
  const cell = (row: number) => (value: number, column: number) => {
    const name = nameIn(t, column === DECISION ? FAULTS[value] : SYMPTOMS[column]);
    const label = t("table.cell", { row: row + 1, name });
    return column === DECISION
      ? html`<td>
          <button class="fault" aria-label=${label} @click=${cycle(row, column)}>
            ${swatch({ class: value })}${name}
          </button>
        </td>`
      : html`<td class=${kept.includes(column) ? "" : "dropped"}>
          <button role="switch" aria-label=${label} aria-checked=${!!value} @click=${cycle(row, column)}>
            ${value ? icon("check") : "–"}
          </button>
        </td>`;
  };
  const tools = stepper({
    value: cases.length,
    min: 2,
    max: MAX_CASES,
    text: t("table.cases", { count: cases.length }),
    less: t("table.less"),
    more: t("table.more"),
    onChange: (count) => change([...cases, [0, 0, 0, 0, 2]].slice(0, count)),
  });
  const items = cases.map(
    (row, index) => () =>
      html`<tr>
        <th scope="row">${index + 1}</th>
        ${row.map(cell(index))}
      </tr>`,
  );
  const table = (rows: Content[]) =>
    html`<table class="rules-table">
      <tr>
        <td></td>
        ${SYMPTOMS.map(heading)}
        <th scope="col">${t("table.decision")}</th>
      </tr>
      ${rows}
    </table>`;
  return panel(
    stage,
    { name: "decision-table", title: t("table.title"), tools },
    inTurns({ items, step: CASES_AT_ONCE }, table),
  );
}

function blocksPanel(stage: RulesStage) {
  const { t } = stage;
  const [result, chosen] = [reductionOf(stage), stage.local("rules-fault", { fault: 0 })];
  const { lower = [], upper = [] } = result?.approximations[chosen.fault] ?? {};
  const member = (row: number) => html`<span>${swatch({ class: stage.shown.cases[row]?.[DECISION] })}${row + 1}</span>`;
  const region = (name: string, holds: (row: number) => boolean) =>
    html`<div class="rules-blocks">
      <div class="note">${t(`region.${name}`)}</div>
      ${result?.blocks.filter(([row]) => holds(row)).map((block) => html`<div class="rules-block">${block.map(member)}</div>`)}
    </div>`;
  const tools = segments({
    label: t("blocks.class"),
    value: chosen.fault,
    options: FAULTS.map((name, value) => ({
      value,
      label: nameIn(t, name),
      picture: swatch({ class: value }),
      bare: true,
    })),
    onChange: (fault) => (chosen.fault = fault),
  });
  return panel(
    stage,
    { name: "blocks", title: t("blocks.title", { name: nameIn(t, FAULTS[chosen.fault]) }), tools },
    html`<div class="rules-universe" .style=${`--tint:var(--class-${chosen.fault})`}>
        <div class="rules-upper">
          <div class="rules-lower">${region("lower", (row) => lower.includes(row))}</div>
          ${region("boundary", (row) => upper.includes(row) && !lower.includes(row))}
        </div>
        ${region("outside", (row) => !upper.includes(row))}
      </div>
      <p class="note">${t("blocks.note")}</p>`,
  );
}

function reductionPanel(stage: RulesStage) {
  const { t } = stage;
  const [result, rows] = [reductionOf(stage), stage.shown.cases.length];
  const share = (certain: number) => `${certain} / ${rows}`;
  const trial = ({ attribute, certain, dropped }: Approximation["steps"][0]) =>
    html`<div>
      ${t("reduction.without", { name: namesOf(stage, [attribute]), share: share(certain) })}
      <b>${t(dropped ? "reduction.dropped" : "reduction.kept")}</b>
    </div>`;
  return panel(
    stage,
    { name: "reduction", title: t("reduction.title") },
    html`<div class="formula rules-why">
      ${result && html`<div>${t("reduction.all", { share: share(result.certain), number: formatNumber(result.dependency, 2) })}</div>`}
      ${result?.steps.map(trial)}
    </div>`,
  );
}

function derivedPanel(stage: RulesStage) {
  const { t } = stage;
  const rules = asFacts(reductionOf(stage)?.base.rules ?? []);
  const facts = SYMPTOMS.map((name, column) => ({ name, value: stage.shown.cases[0][column] ? 0.8 : -0.8 }));
  const use = () => setAndFinish(stage, { system: "expert", rules, facts });
  const row = (rule: Rule, index: number) => () =>
    html`<li class="rules-rule"><span class="rules-number">${index + 1}</span>${ruleLine(t, rule)}</li>`;
  return panel(
    stage,
    {
      name: "derived",
      title: t("derived.title"),
      tools: button({ label: t("derived.use"), icon: "next", onClick: use }),
    },
    inTurns(
      { items: rules.map(row), step: RULES_AT_ONCE },
      (rows) =>
        html`<ol class="rules-list">
          ${rows}
        </ol>`,
    ),
  );
}

export const roughFigure = (stage: RulesStage) =>
  html`<div class="rules-rough">
    ${tablePanel(stage)}
    <div class="stack">${blocksPanel(stage)} ${reductionPanel(stage)}</div>
    ${derivedPanel(stage)}
  </div>`;

export function roughVerdict(stage: RulesStage) {
  const result = reductionOf(stage);
  if (!result) return undefined;
  const { kept, core, base } = result;
  return stage.t("verdict.reduct", {
    kept: namesOf(stage, kept),
    core: namesOf(stage, core),
    rules: base.rules.length,
    cases: stage.shown.cases.length,
  });
}
