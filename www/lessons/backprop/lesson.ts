import { defineLesson, html, icon, nothing } from "#kit";
import type { BpInspection } from "../../api/models/bp.ts";
import { Route } from "../../views/arithmetic/route.ts";
import { walk } from "../../views/arithmetic/walk.ts";
import { type TracedStep, Working } from "../../views/arithmetic/working.ts";
import { tabs } from "../../views/tabs.ts";
import { exerciseControls, exercisePanel, startAfresh } from "./editor.ts";
import { EXAMPLES, networkOf, sizesOf } from "./exercise.ts";
import { handedIn, homeworkPanels } from "./homework.ts";
import styles from "./lesson.css";
import { marksOf, question, score, studentBar } from "./practice.ts";
import { type BackpropStage, exerciseOf, MODES, MOST_UPDATES, settings } from "./settings.ts";
import { traceTable } from "./trace.ts";

const probeStep = (stage: BackpropStage) => stage.probe<BpInspection & { slice: number }>("inspect");

function walkThrough(stage: BackpropStage) {
  const [step, { t, shown }] = [probeStep(stage), stage];
  if (!step) return nothing;
  if (!step.layers) return html`<p class="trouble">${t("working.overflow")}</p>`;
  const [route, { steps, stopped }] = [new Route(step.sizes), stage.status()!];
  // Settings lead the answers by a moment, in which a practice result must not show.
  const practising = shown.mode === "practise" || stage.settings.mode === "practise";
  const marks = practising ? marksOf({ ...shown, marks: stage.settings.marks }) : undefined;
  const known = (key: string) => !marks || marks.right.includes(key) || marks.shown.includes(key);
  const working = new Working(step as TracedStep, 0, stage.settings, known);
  const goOn = async () => (await stage.set({ updates: shown.updates + 1 })) && stage.step();
  const isLast = practising || shown.updates >= MOST_UPDATES;
  const lastFound = working
    .lines(route.at(step.slice))
    .filter(({ key }) => known(key))
    .at(-1);
  return walk(stage, {
    working,
    route,
    index: step.slice,
    onGo: (index) => stage.seek(steps - step.slice + index),
    onBack: steps > 0 ? () => stage.step(-1) : undefined,
    onNext: stopped ? (isLast ? undefined : goOn) : () => stage.step(),
    ask: (line) => question(stage, line),
    remark:
      lastFound && marks?.right.includes(lastFound.key)
        ? html`<p class="agreement good" role="status">${icon("check")}<b>${t("practice.right")}</b></p>`
        : nothing,
  });
}

function modes(stage: BackpropStage) {
  const { t } = stage;
  const { mode } = stage.settings;
  const all = MODES.map((value) => ({ value, label: t(`choice.mode.${value}`) }));
  const choice = tabs(t("setting.mode"), mode, all, (next) =>
    [mode, next].includes("practise") ? startAfresh(stage, { mode: next }) : stage.set({ mode: next }),
  );
  return html`<div class="stack backprop-modes">
    ${stage.hides("mode", t("setting.mode")) ? nothing : choice} ${mode === "practise" ? studentBar(stage) : nothing}
  </div>`;
}

/** A trace with the commonest slip of all: the hidden δ taken through weights that were already updated. */
async function handInSlip(stage: BackpropStage) {
  const rows = await traceTable(stage.settings, 1);
  const find = (...name: unknown[]) => rows.find((row) => row.slice(1, 5).join() === name.join())!;
  const stretch = Number(find("weight", 2, 1, 1)[5]) / EXAMPLES.small.weights[1].w[0][0];
  find("delta", 1, 1, 0)[5] = Number(find("delta", 1, 1, 0)[5]) * stretch;
  const printed = (cell: string | number) => (typeof cell === "number" ? Number(cell.toFixed(6)) : cell);
  Object.assign(handedIn(stage), { text: rows.map((row) => row.map(printed).join()).join("\n"), unread: undefined });
}

export default defineLesson({
  settings,
  styles,
  pace: 3,
  instant: true,
  keepsWeights: ["updates"],
  more: ({ mode }) => (mode === "practise" ? [] : ["updates"]),

  plan(settings) {
    const exercise = exerciseOf(settings);
    const [{ inputs, targets }, slices] = [exercise, new Route(sizesOf(exercise)).length];
    const updates = settings.mode === "practise" ? 1 : settings.updates;
    return {
      main: {
        simulation: "slow-motion",
        options: { network: networkOf(exercise, settings.learningRate), inputs, targets, slices },
        train: { epochs: updates * slices - 1 },
      },
    };
  },

  figure: (stage) =>
    html`<div class="stack backprop">
      ${modes(stage)} ${stage.settings.mode === "program" ? homeworkPanels(stage) : nothing} ${walkThrough(stage)}
      ${exerciseControls(stage)} ${exercisePanel(stage)}
    </div>`,

  hint: ({ t, settings }) => t(settings.mode === "watch" ? "hint" : `hint.${settings.mode}`),

  verdict(stage) {
    const { t, shown } = stage;
    if (shown.mode === "practise") {
      const marks = score(stage.settings);
      return t(marks.right + marks.shown < marks.total ? "practice.under-way" : "practice.finished", marks);
    }
    if (stage.state !== "done") return undefined;
    return probeStep(stage)?.layers ? t("finished", { count: shown.updates }) : t("working.overflow");
  },

  tries: {
    deep: {
      settings: { exercise: EXAMPLES.deep },
      then: (stage) => stage.seek(new Route(sizesOf(EXAMPLES.deep)).startOf("update") - 1),
    },
    notation: {
      settings: { offset: "threshold", difference: "target-output" },
      then: (stage) => stage.seek(new Route(sizesOf(EXAMPLES.small)).startOf("update") + 2),
    },
    practise: { settings: { mode: "practise" }, then: (stage) => stage.step() },
    slip: { settings: { mode: "program" }, then: handInSlip },
  },
});
