import { defineLesson, formatNumber, html } from "#kit";
import type { RecallInspection } from "../../api/models/memory.ts";
import { toValues, withPatterns } from "../../views/patterns.ts";
import { analysisPanel } from "./analysis.ts";
import { shelfPanel, statePanel, stepFormula } from "./figure.ts";
import styles from "./lesson.css";
import { chosenOf, type HopfieldStage, PRESETS, settings } from "./settings.ts";

/** Where a network that never rests is stopped. */
const MOST_SWEEPS = 12;

function cueOf(values: HopfieldStage["settings"]) {
  const { drawn, start, patterns } = values;
  if (drawn) return { cue: toValues(drawn) };
  const [chosen, voters] = [chosenOf(values), start === "mixture" && patterns.length >= 3 ? 3 : 1];
  const vote = (pattern: number) => Number((pattern - chosen + patterns.length) % patterns.length < voters);
  return {
    blend: patterns.map((_, pattern) => (start === "inverse" ? -vote(pattern) : vote(pattern))),
    seekOscillation: start === "oscillating",
  };
}

export default defineLesson({
  settings,
  styles,
  pace: ({ update }) => (update === "synchronous" ? 1 : 100),
  controls: ["noise", "cut", "storage", "update"],
  more: ({ drawn }) => [...(drawn ? [] : ["start" as const]), "asymmetry", "selfWeight"],

  plan(values) {
    const { patterns, noise, storage, update, cut, asymmetry, selfWeight, seed } = values;
    const options = {
      noise,
      storage,
      update,
      cut,
      asymmetry,
      selfWeight,
      seed,
      epochs: MOST_SWEEPS,
      stopOnCycle: false,
    };
    const stored = patterns.map((pattern) => toValues(pattern));
    return { main: { simulation: "recall", options: { patterns: stored, ...cueOf(values), ...options } } };
  },

  figure: (stage) =>
    withPatterns(
      html`<div class="columns hopfield">
        <div class="stack">${statePanel(stage)} ${stepFormula(stage)}</div>
        <div class="stack">${shelfPanel(stage)} ${analysisPanel(stage)}</div>
      </div>`,
    ),

  verdict(stage) {
    const now = stage.probe<RecallInspection>("inspect");
    if (stage.state !== "done" || !now) return undefined;
    if (now.outcome !== "settled") return stage.t(now.outcome === "oscillating" ? "end.oscillating" : "end.restless");
    const numbers = now.parts.map((part) => part + 1).sort((a, b) => a - b);
    return stage.t(`end.${now.kind}`, { numbers, energy: formatNumber(now.energy) });
  },

  tries: {
    letters: { settings: { ...PRESETS.letters, storage: "hebbian", chosen: 1, view: "overlaps" } },
    mixture: { settings: { start: "mixture", noise: 0.1 } },
    oscillate: { settings: { update: "synchronous", start: "oscillating" }, pace: 3 },
    cut: { settings: { cut: 0.6, noise: 0.15 } },
  },
});
