// One held-out case, and why each method answered as it did.
import { button, formatFixed, formatNumber, formatPercent, html, panel, swatch } from "#kit";
import type { SvmExplanation } from "../../api/models/svm.ts";
import type { Consultation } from "../../api/rules/types.ts";
import type { NetworkSummary } from "../../api/types.ts";
import { bars } from "../../views/bars.ts";
import { bareRuleLine, nameIn } from "../../views/rule.ts";
import { inTurns } from "../../views/sparing.ts";
import { goToPlace, nextDisagreement, orderOf } from "./cases.ts";
import { baseOf, caseOf, classNames, type DiagnosisStage, heldOut, type Method, METHODS } from "./settings.ts";

const MOST_REASONS = 3;
const MOST_RIVALS = 4;
/** Past this many inputs, blanking each in turn would slow the page. */
const MOST_PROBED = 100;

interface Reasoning {
  answer: number;
  reasons: unknown;
}

/** Positions, from that of the greatest value down. */
const ranked = (values: readonly number[]) => [...values.keys()].sort((a, b) => values[b] - values[a]);

const measure = (stage: DiagnosisStage, input: number, row: number[]) =>
  `${nameIn(stage.t, heldOut(stage)!.inputNames[input] ?? `x${input + 1}`)} = ${formatNumber(row[input], 4)}`;

/** BP gives no reasons, so each input in turn is set to its usual value to see what the answer loses. */
function explainBp(stage: DiagnosisStage, row: number[]): Reasoning | undefined {
  const { t } = stage;
  const usual =
    stage.probe<NetworkSummary>("summary", undefined, { refresh: "edit" })?.data?.inputScaling.offsets ?? [];
  const blanked =
    row.length > MOST_PROBED
      ? []
      : usual.map((value, input) => row.map((own, other) => (other === input ? value : own)));
  const answers = stage.probe<{ outputs: number[][]; classes: number[] }>(
    "predict",
    { inputs: [row, ...blanked] },
    { refresh: "slow" },
  );
  if (!answers) return undefined;
  const [[scores, ...without], [answer]] = [
    answers.outputs.map((all) => (all.length > 1 ? all : [1 - all[0], all[0]])),
    answers.classes,
  ];
  const score = (kind: number) => ({
    label: classNames(stage)[kind],
    share: scores[kind],
    text: formatPercent(scores[kind], 0),
    colour: `var(--class-${kind % 10})`,
  });
  const telling = ranked(without.map((other) => scores[answer] - other[answer])).slice(0, MOST_REASONS);
  const reasons = html`${bars(ranked(scores).slice(0, MOST_REASONS).map(score))}
  ${telling.length ? html`<p class="note">${t("bp.without")}</p>` : undefined}
  ${telling.map((input) => html`<div class="diagnosis-pair"><span>${measure(stage, input, row)}</span><b>${formatPercent(without[input][answer], 0)}</b></div>`)}`;
  return { answer, reasons };
}

function explainSvm(stage: DiagnosisStage, row: number[]): Reasoning | undefined {
  const { t } = stage;
  const explanation = stage.probe<SvmExplanation>("explain", { row }, { run: "svm", refresh: "slow" });
  if (!explanation) return undefined;
  const { outputs, machines } = explanation;
  const answer = outputs.length > 1 ? ranked(outputs)[0] : Number(outputs[0] > 0);
  const duels = machines
    .filter(({ classes }) => classes!.includes(answer))
    .map(({ classes, decision }) => {
      const sign = classes![1] === answer ? 1 : -1;
      return { rival: classes![sign > 0 ? 0 : 1], lead: sign * decision };
    })
    .sort((a, b) => a.lead - b.lead);
  const bar = ({ rival, lead }: (typeof duels)[0]) => ({
    label: classNames(stage)[rival],
    share: Math.abs(lead) / Math.max(2, duels.at(-1)!.lead),
    text: formatFixed(lead),
    colour: `var(--class-${(lead > 0 ? answer : rival) % 10})`,
  });
  const reasons = html`<p class="note">
      ${t("svm.duels", { won: duels.filter(({ lead }) => lead > 0).length, duels: duels.length })}
    </p>
    ${bars(duels.slice(0, MOST_RIVALS).map(bar))}`;
  return { answer, reasons };
}

function explainRules(stage: DiagnosisStage, row: number[], run: "fuzzy" | "rules"): Reasoning | undefined {
  const { t } = stage;
  const [result, base] = [stage.probe<Consultation>("explain", { row }, { run }), baseOf(stage, run)];
  if (!result || !base) return undefined;
  const fired = result.steps.filter(({ outcome }) => outcome === "fired").sort((a, b) => b.evidence - a.evidence);
  const inputOf = (name: string) => base.inputs.findIndex((input) => input.name === name);
  const [step] = fired;
  const reasons = step
    ? html`<div class="diagnosis-pair">
          <span class="note">${t("rule.fired", { count: fired.length, rule: step.rule + 1 })}</span>
          <b>${formatNumber(step.premise, 2)} × ${formatNumber(step.cf, 2)} = ${formatFixed(step.evidence)}</b>
        </div>
        ${bareRuleLine(t, step, run === "fuzzy" ? step.degrees : undefined)}
        ${run === "fuzzy" ? undefined : html`<p class="note">${[...new Set(step.if.map(({ name }) => measure(stage, inputOf(name), row)))].join("; ")}</p>`}`
    : html`<p class="note">${t("rule.silent")}</p>`;
  return { answer: ranked(result.outputs.map(({ value }) => value))[0], reasons };
}

export function casePanel(stage: DiagnosisStage) {
  const { t } = stage;
  const [rows, names] = [heldOut(stage), classNames(stage)];
  const [row, truth] = [rows?.inputs[caseOf(stage)], rows?.labels?.[caseOf(stage)] ?? 0];
  const card = (method: Method) => {
    const found =
      row &&
      (method === "bp"
        ? explainBp(stage, row)
        : method === "svm"
          ? explainSvm(stage, row)
          : explainRules(stage, row, method));
    const right = found?.answer === truth;
    const answer =
      found &&
      html`<span class="diagnosis-answer">
        ${swatch({ class: found.answer })}${names[found.answer]}
        <span class=${right ? "good" : "bad"} role="img" aria-label=${t(right ? "case.right" : "case.wrong")}
          >${right ? "✓" : "✗"}</span
        >
      </span>`;
    return html`<div class="diagnosis-card">
      <div class="diagnosis-pair"><b>${t(`method.${method}`)}</b>${answer}</div>
      ${found?.reasons}
    </div>`;
  };
  const title = t("case.title", { name: names[truth] ?? "" });
  const move = (by: number) => () => goToPlace(stage, orderOf(stage).indexOf(caseOf(stage)) + by);
  const tools = [
    button({ label: t("case.previous"), icon: "back", bare: true, kind: "quiet", onClick: move(-1) }),
    button({ label: t("case.next"), icon: "next", bare: true, kind: "quiet", onClick: move(1) }),
    button({ label: t("case.disagree"), kind: "quiet", onClick: () => nextDisagreement(stage) }),
  ];
  // Made here, since a figure must ask its questions as it draws.
  const items = METHODS.map(card).map((made) => () => made);
  const cards = inTurns({ items, step: 2 }, (cards) => html`<div class="diagnosis-four">${cards}</div>`);
  return panel(stage, { name: "why", title, tools }, cards);
}
