// Practice: each result is hidden until the student has worked it out.
import { afterNextFrame, button, html, keyed, nothing, parseNumber } from "#kit";
import { equation } from "../../views/arithmetic/card.ts";
import type { Line } from "../../views/arithmetic/working.ts";
import { startAfresh } from "./editor.ts";
import { sizesOf } from "./exercise.ts";
import { type BackpropSettings, type BackpropStage, exerciseOf, LONGEST_STUDENT } from "./settings.ts";

/** Half a unit in the fourth decimal, with room for rounding on the way. */
const FOUR_DECIMALS = 6e-5;
const NEAR = 0.03;

/** Right is right to three significant figures, or to four decimals. */
function judge(typed: number, value: number) {
  if (!Number.isFinite(typed)) return "not-number";
  const slack = Math.max(0.6 * 10 ** (Math.floor(Math.log10(Math.abs(value))) - 2), FOUR_DECIMALS);
  // The same rounding must not let a small number through with the wrong sign.
  if (Math.abs(typed - value) <= slack && typed * value >= 0) return "right";
  if (Math.abs(typed + value) <= slack) return "sign";
  return Math.abs(typed - value) <= NEAR * Math.abs(value) ? "near" : "wrong";
}

/** Marks earned on other numbers do not count. */
export function marksOf(settings: BackpropSettings): BackpropSettings["marks"] {
  const { weights, inputs, targets, activations } = exerciseOf(settings);
  const numbers = weights.flatMap(({ w, b }) => [w, b]);
  const exercise = String([numbers, inputs, targets, activations, settings.learningRate]);
  return settings.marks.exercise === exercise ? settings.marks : { exercise, right: [], shown: [] };
}

export function score(settings: BackpropSettings) {
  const [sizes, { right, shown }] = [sizesOf(settings.exercise), marksOf(settings)];
  // Each neuron has a net input, an output, a δ and a bias, and there is one error.
  const total = sizes.slice(1).reduce((sum, units, layer) => sum + units * (4 + sizes[layer]), 1);
  return { right: right.length, shown: shown.length, total };
}

export function question(stage: BackpropStage, line: Line) {
  const { t } = stage;
  const marks = marksOf(stage.settings);
  const asked = marks.exercise + line.key;
  const attempt = stage.local("attempt", { asked: "", outcome: "", hinted: "" });
  const mark = (kind: "right" | "shown") => stage.set({ marks: { ...marks, [kind]: [...marks[kind], line.key] } });
  const check = async (form: HTMLElement) => {
    const outcome = judge(parseNumber(form.querySelector("input")!.value), line.value);
    Object.assign(attempt, { asked, outcome });
    if (outcome !== "right") return;
    const sheet = form.closest("[data-panel]")!;
    await mark("right");
    // This box is about to go, and would take the keyboard's place with it.
    afterNextFrame(() => (sheet.querySelector("input") ?? sheet.querySelector<HTMLElement>("button.strong"))?.focus());
  };
  const formOf = (event: Event) => (event.currentTarget as HTMLElement).closest<HTMLElement>(".backprop-question")!;
  const outcome = attempt.asked === asked && attempt.outcome !== "right" ? attempt.outcome : "";
  const box = html`<span class="row">
    <input
      type="text"
      autocomplete="off"
      enterkeyhint="done"
      aria-label=${t("practice.answer")}
      aria-invalid=${!!outcome}
      @keydown=${(event: KeyboardEvent) => event.key === "Enter" && !event.isComposing && (event.preventDefault(), check(formOf(event)))}
    />
    <button @click=${(event: Event) => check(formOf(event))}>${t("practice.check")}</button>
  </span>`;
  return keyed(
    asked,
    html`<div class="backprop-question">
      ${equation(line, box, attempt.hinted === asked)}
      <p class=${outcome ? "bad" : "note"} role="status">${t(`practice.${outcome || "precision"}`)}</p>
      <div class="row">
        ${attempt.hinted === asked ? nothing : button({ label: t("practice.hint"), kind: "quiet", onClick: () => (attempt.hinted = asked) })}
        ${button({ label: t("practice.reveal"), kind: "quiet", onClick: () => mark("shown") })}
      </div>
    </div>`,
  );
}

export function studentBar(stage: BackpropStage) {
  const { t, settings } = stage;
  const { right, total } = score(settings);
  return html`<div class="row backprop-student">
    <label class="row">
      ${t("practice.student")}
      <input
        type="text"
        autocomplete="off"
        maxlength=${LONGEST_STUDENT}
        .value=${settings.student}
        @change=${({ target }: Event) => startAfresh(stage, { student: (target as HTMLInputElement).value })}
      />
    </label>
    <label class="progress"
      >${t("practice.score", { right, total })}<progress max=${total} value=${right}></progress
    ></label>
  </div>`;
}
