import { defineLesson, formatPercent, html, type Plan } from "#kit";
import { credit } from "../../views/credit.ts";
import { tablePicker, tableRecipe } from "../../views/table-picker.ts";
import { casePanel } from "./case.ts";
import { confusions, ruleLists } from "./details.ts";
import styles from "./lesson.css";
import { type DiagnosisStage, METHODS, scoresOf, settings } from "./settings.ts";
import { baselineOf, nextDisagreement, stripsPanel } from "./strips.ts";

const AS_CLASSES = { task: "classes" };

/** They stand within the figure, which is too long for them to be seen with the scores from below it. */
function controls(stage: DiagnosisStage) {
  if (stage.hides("controls", stage.t("frame.controls"))) return undefined;
  const names = ["hiddenUnits", "C", "ruleCount", "conditions"] as const;
  return html`<div class="controls">${names.map((name) => stage.control(name))}</div>`;
}

export default defineLesson({
  settings,
  styles,
  pace: 10_000,
  independentRuns: true,
  without: ["timeline"],
  more: ["sets", "testShare"],

  plan({ hiddenUnits, C, ruleCount, conditions, sets, testShare, table, seed }): Record<string, Plan> {
    const steel = { make: "table", text: { asset: "steel-plates-faults" } };
    const data = [table ? tableRecipe(table, AS_CLASSES) : steel];
    const run = (model: string, options: object) => ({
      network: { model, seed, ...options },
      data,
      split: { test: testShare, seed },
    });
    return {
      bp: run("bp", { hidden: [hiddenUnits] }),
      svm: run("svm", { C, tolerance: 0.001 }),
      fuzzy: run("fuzzy", { epochs: ruleCount, conditions, sets }),
      rules: run("rules", { epochs: ruleCount, conditions }),
    };
  },

  figure: (stage) =>
    html`<div class="stack">
      ${controls(stage)} ${stripsPanel(stage)} ${casePanel(stage)} ${tablePicker(stage, { options: AS_CLASSES })}
      ${confusions(stage)} ${ruleLists(stage)} ${stage.shown.table ? undefined : credit(stage.t, "steel-plates")}
    </div>`,

  verdict(stage) {
    if (stage.state !== "done") return undefined;
    const shares = METHODS.map((method) => [method, formatPercent(scoresOf(stage, method)?.accuracy)]);
    return stage.t("verdict", { ...Object.fromEntries(shares), baseline: formatPercent(baselineOf(stage)) });
  },

  tries: {
    few: { settings: { ruleCount: 5, conditions: 2 } },
    overfit: { settings: { C: 1000 }, pace: Infinity },
    disagree: {
      async then(stage) {
        await stage.step(Infinity);
        await nextDisagreement(stage);
      },
    },
  },
});
