// The rules, each with how strongly it fired. A tap opens one for editing.
import { button, formatFixed, html, icon, live, type Message, NeuroslateError, panel, slider } from "#kit";
import { formatRules, parseRules } from "../../api/rules/text.ts";
import type { Conclusion, Consultation, Rule, TriedRule } from "../../api/rules/types.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { signedMeter } from "../../views/meter.ts";
import { nameIn, ruleLine } from "../../views/rule.ts";
import {
  FACTS,
  FAN_VARIABLES,
  FAULTS,
  MAX_FACTS,
  MAX_RULES,
  PUMP_RULES,
  questionOf,
  type RulesSettings,
  type RulesStage,
} from "./settings.ts";

const FAN_NAMES = FAN_VARIABLES.flatMap(({ name, sets }) => [name, ...sets]);
const OWN_NAMES = [
  ...FACTS.map(({ name }) => name),
  ...PUMP_RULES.map(({ then }) => then.name),
  ...FAULTS,
  ...FAN_NAMES,
];

interface Failure {
  rule: number;
  cause: Message;
}

interface Draft {
  system: string;
  index: number;
  text: string;
  failure?: Failure;
}

const editing = (stage: RulesStage) => stage.local<{ draft?: Draft }>("rules-editor", {});

export const consultationOf = (stage: RulesStage) =>
  stage.probe<Consultation>("inspect", undefined, { run: stage.shown.system });

function renamed(rule: Rule, rename: (name: string) => string): Rule {
  const term = <Term extends Conclusion>(old: Term) => ({
    ...old,
    name: rename(old.name),
    ...(old.is !== undefined && { is: rename(old.is) }),
  });
  return { ...rule, if: rule.if.map(term), then: term(rule.then) };
}

/** The lesson's own names are kept in English, so that a link works in any language. */
const textOf = ({ t }: RulesStage, rule: Rule) => formatRules([renamed(rule, (name) => nameIn(t, name))]);
const rulesFrom = ({ t }: RulesStage, text: string) =>
  parseRules(text).map((rule) =>
    renamed(rule, (typed) => OWN_NAMES.find((name) => nameIn(t, name) === typed) ?? typed),
  );

const withRules = ({ system }: RulesSettings, rules: Rule[]) =>
  system === "fuzzy" ? { fuzzyRules: rules } : { rules };

/** Puts the draft's rules in place of its own, or shows at the draft why they cannot be. */
async function commit(stage: RulesStage, draft: Draft): Promise<void> {
  const rules = [...questionOf(stage.settings).base.rules];
  let typed: Rule[] = [];
  try {
    typed = rulesFrom(stage, draft.text);
    rules.splice(draft.index, 1, ...typed);
    if (rules.length > MAX_RULES)
      throw new NeuroslateError("too-large", { what: "rules", count: rules.length, limit: MAX_RULES });
    const changes = withRules(stage.settings, rules);
    await stage.compute("consult", questionOf({ ...stage.settings, ...changes }));
    editing(stage).draft = undefined;
    void setAndFinish(stage, changes);
  } catch (thrown) {
    if (!(thrown instanceof NeuroslateError)) throw thrown;
    const cause = thrown.fields.cause as Message | undefined;
    // The engine counts the rules as they would be, and the list shows them as they are.
    const found = cause && cause.code !== "rule-syntax" ? Number(thrown.fields.rule) : 0;
    const rule = !found
      ? draft.index + 1
      : found > draft.index + typed.length
        ? found + 1 - typed.length
        : Math.min(found, draft.index + 1);
    editing(stage).draft = { ...draft, failure: { rule, cause: cause ?? thrown } };
  }
}

function trouble(stage: RulesStage, draft: Draft, { rule, cause }: Failure) {
  const { t } = stage;
  const { name, field, allowed } = cause.fields as { name?: string; field?: string; allowed?: string[] };
  const fields = {
    ...cause.fields,
    name: nameIn(t, name ?? ""),
    field: nameIn(t, field ?? ""),
    allowed: allowed?.map((each) => nameIn(t, each)),
  };
  const { facts, system } = stage.settings;
  const addable = cause.code === "unknown-name" && system === "expert" && facts.length < MAX_FACTS;
  const add = async () => {
    await stage.set({ facts: [...facts, { name: name!, value: 0.5 }] });
    await commit(stage, draft);
  };
  return html`<p class="trouble" role="alert">
      ${t.error({ code: "bad-rule", fields: { rule, cause: { code: cause.code, fields } } })}
    </p>
    ${addable ? button({ label: t("edit.add-fact", { name: fields.name }), icon: "plus", onClick: add }) : undefined}`;
}

function editor(stage: RulesStage, draft: Draft) {
  const { t } = stage;
  const { base, fuzzy } = questionOf(stage.settings);
  const state = editing(stage);
  const write = (text: string) => (state.draft = { ...draft, text, failure: undefined });
  const boxOf = (event: Event) => (event.currentTarget as Element).closest(".rules-editor")!.querySelector("textarea")!;
  const insert = (word: string) => (event: Event) => {
    const box = boxOf(event);
    const gap = /\S/.test(box.value[box.selectionStart - 1] ?? "") ? " " : "";
    box.setRangeText(`${gap}${word} `, box.selectionStart, box.selectionEnd, "end");
    write(box.value);
  };
  const onKey = async (event: KeyboardEvent) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    const rows = boxOf(event).closest("ol")!.parentElement!;
    if (event.key === "Enter") await commit(stage, state.draft!);
    else state.draft = undefined;
    if (!state.draft) rows.querySelectorAll<HTMLElement>(".rules-rule, .rules-add button")[draft.index]?.focus();
  };
  const names = fuzzy
    ? FAN_NAMES
    : [...new Set([...base.inputs, ...base.rules.map(({ then }) => then)].map(({ name }) => name))];
  const words = ["IF", "AND", "OR", "NOT", fuzzy ? "IS" : ">", "THEN", ...names.map((name) => nameIn(t, name))];
  const rule = base.rules[draft.index];
  const setCertainty = (cf: number) => {
    write(`${draft.text.replace(/\s+CF\s*=?\s*\S*\s*$/i, "").trimEnd()} CF ${cf}`);
    void setAndFinish(
      stage,
      withRules(
        stage.settings,
        base.rules.map((old) => (old === rule ? { ...old, cf } : old)),
      ),
    );
  };
  return html`<div class="rules-editor">
    <textarea
      rows="2"
      spellcheck="false"
      autocapitalize="off"
      aria-label=${t("edit.text", { rule: draft.index + 1 })}
      aria-invalid=${String(!!draft.failure)}
      .value=${live(draft.text)}
      @input=${(event: Event) => write(boxOf(event).value)}
      @keydown=${onKey}
    ></textarea>
    ${draft.failure && trouble(stage, draft, draft.failure)}
    <div class="segments">${words.map((word) => html`<button @click=${insert(word)}>${word}</button>`)}</div>
    ${rule && slider({ label: t("edit.certainty"), value: rule.cf ?? 1, min: fuzzy ? 0 : -1, max: 1, step: 0.05, onChange: setCertainty })}
    <div class="row">
      ${button({ label: t("edit.save"), icon: "check", kind: "strong", onClick: () => commit(stage, draft) })}
      ${button({ label: t("edit.close"), kind: "quiet", onClick: () => (state.draft = undefined) })}
      ${rule && button({ label: t("edit.remove"), icon: "trash", kind: "quiet", onClick: () => commit(stage, { ...draft, text: "" }) })}
    </div>
  </div>`;
}

function outcome({ t }: RulesStage, tried?: TriedRule) {
  if (tried?.outcome !== "fired")
    return html`<span class="rules-outcome note">${tried && t(`outcome.${tried.outcome}`)}</span>`;

  return html`<span class="rules-outcome"> <b>${formatFixed(tried.evidence)}</b>${signedMeter(tried.evidence)} </span>`;
}

export function ruleList(stage: RulesStage) {
  const { t } = stage;
  const [steps, state] = [consultationOf(stage)?.steps ?? [], editing(stage)];
  const { system } = stage.shown;
  const { rules } = questionOf(stage.shown).base;
  const draft = state.draft?.system === system && state.draft.index <= rules.length ? state.draft : undefined;
  const open = (index: number, text: string) =>
    (state.draft = draft?.index === index ? undefined : { system, index, text });
  const row = (rule: Rule, index: number) => {
    const tried = steps.find((step) => step.rule === index);
    const current = stage.state !== "done" && tried && tried === steps.at(-1);
    return html`<li>
      <button
        class="rules-rule ${current ? "current" : ""}"
        aria-expanded=${draft?.index === index}
        @click=${() => open(index, textOf(stage, rule))}
      >
        <span class="rules-number ${tried?.outcome ?? ""}">${index + 1}</span>
        ${ruleLine(t, rule, tried?.degrees)} ${outcome(stage, tried)} ${icon("brush")}
      </button>
      ${draft?.index === index ? editor(stage, draft) : undefined}
    </li>`;
  };
  const list = html`<ol class="rules-list">
    ${rules.map(row)} ${draft?.index === rules.length ? html`<li>${editor(stage, draft)}</li>` : undefined}
  </ol>`;
  const add = () => open(rules.length, "IF ");
  return panel(
    stage,
    { name: "rule-list", title: t("rules.title") },
    list,
    html`<div class="rules-add">
      ${button({ label: t("edit.add"), icon: "plus", kind: "quiet", disabled: rules.length >= MAX_RULES, onClick: add })}
    </div>`,
  );
}
