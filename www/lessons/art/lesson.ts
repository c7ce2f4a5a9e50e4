import { defineLesson, formatFixed, html } from "#kit";
import { drawing, toValues, withPatterns } from "../../views/patterns.ts";
import { categoriesPanel, templatesOf } from "./categories.ts";
import { addPattern, padPanel, shelfPanel } from "./inputs.ts";
import styles from "./lesson.css";
import { searchPanel } from "./search.ts";
import { patternsOf, settings } from "./settings.ts";

const STRANGER = drawing("..#.. .#.#. #...# .#.#. ..#..");

export default defineLesson({
  settings,
  styles,
  pace: 20,
  instant: true,
  passingEdits: ["next"],
  keepsWeights: ["drawn"],
  controls: ["preset", "staged"],
  more: ["choice"],

  plan: (values) => ({
    main: {
      network: { model: "art", vigilance: values.vigilance, choice: values.choice, seed: 1 },
      data: [{ make: "rows", inputs: patternsOf(values).map((pattern) => toValues(pattern, 0)) }],
      train: { staged: values.staged, epochs: 1000 },
    },
  }),

  figure(stage) {
    const rows = [
      html`<div class="columns wide-first art-inputs">${shelfPanel(stage)} ${padPanel(stage)}</div>`,
      html`<div class="columns">${searchPanel(stage)} ${categoriesPanel(stage)}</div>`,
    ];
    // A phone has room for only one of the two near the Step button.
    return withPatterns(html`<div class="stack">${stage.width < 620 ? rows.reverse() : rows}</div>`);
  },

  verdict(stage) {
    const count = templatesOf(stage).length;
    if (stage.state !== "done") return undefined;
    const vigilance = formatFixed(stage.shown.vigilance);
    return stage.t("end.settled", { count, vigilance, patterns: patternsOf(stage.shown).length });
  },

  tries: {
    slow: { settings: { vigilance: 0.8 }, pace: 1 },
    coarse: { settings: { vigilance: 0.3 } },
    fine: { settings: { vigilance: 0.95 }, pace: 30 },
    stranger: { pace: 3, then: async (stage) => (await stage.step(Infinity)) && addPattern(stage, STRANGER) },
  },
});
