import { defineLesson, html, type Plan } from "#kit";
import { parseRules } from "../../api/rules/text.ts";
import { tabs } from "../../views/tabs.ts";
import { expertFigure, expertVerdict, questionAsked } from "./expert.ts";
import { fuzzyFigure, fuzzyVerdict } from "./fuzzy.ts";
import styles from "./lesson.css";
import { roughFigure, roughVerdict } from "./rough.ts";
import { FAULTS, PUMP_RULES, questionOf, type RulesStage, settings, SYMPTOMS } from "./settings.ts";

const SYSTEMS = {
  expert: { figure: expertFigure, verdict: expertVerdict },
  fuzzy: { figure: fuzzyFigure, verdict: fuzzyVerdict },
  rough: { figure: roughFigure, verdict: roughVerdict },
};

function systemChoice(stage: RulesStage) {
  const { t } = stage;
  if (stage.hides("system", t("setting.system"))) return undefined;
  const systems = Object.keys(SYSTEMS) as (keyof typeof SYSTEMS)[];
  const all = systems.map((value) => ({ value, label: t(`choice.system.${value}`) }));
  return tabs(t("setting.system"), stage.settings.system, all, (system) => stage.set({ system }));
}

/** So that the reasons shown are those that the try speaks of. */
function playUnasked(stage: RulesStage) {
  questionAsked(stage).name = "";
  return stage.play();
}

export default defineLesson({
  settings,
  styles,
  pace: 3,
  instant: true,

  plan(values): Record<string, Plan> {
    if (values.system === "rough") {
      const [inputs, labels] = [values.cases.map((row) => row.slice(0, -1)), values.cases.map((row) => row.at(-1))];
      const table = { inputs, labels, inputNames: SYMPTOMS, classes: FAULTS };
      return { rough: { simulation: "reduction", options: { table, attributes: values.attributes } } };
    }
    const question = questionOf(values);
    const chaining = { simulation: "chaining", options: question };
    if (!question.fuzzy) return { expert: chaining };
    // The same rules as a network that is never trained, for the map of all its answers.
    const data = [{ make: "rows", inputs: [[0, 0]], targets: [[0]] }];
    return { fuzzy: chaining, map: { network: { model: "fuzzy", weights: question.base, epochs: 0 }, data } };
  },

  figure: (stage) => html`${systemChoice(stage)} ${SYSTEMS[stage.shown.system].figure(stage)}`,

  hint: ({ t, shown }) => t(`hint.${shown.system}`),

  verdict: (stage) => (stage.state === "done" && SYSTEMS[stage.shown.system].verdict(stage)) || "",

  tries: {
    against: {
      settings: { rules: [...PUMP_RULES, ...parseRules("IF low flow THEN bearing wear CF -0.9")] },
      then: playUnasked,
    },
    circle: {
      settings: { rules: [...PUMP_RULES, ...parseRules("IF bearing wear THEN vibration CF 0.9")] },
      then: playUnasked,
    },
    fuzzy: { settings: { system: "fuzzy" } },
    rough: { settings: { system: "rough" }, pace: 1 },
  },
});
