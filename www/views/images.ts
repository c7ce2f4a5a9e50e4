// The panels of a lesson on images: galleries of rows, class scores, confusion and hidden weights.
import { decades, formatPercent, html, nothing, panel, type Scores, setting, type Stage } from "#kit";
import { bars } from "./bars.ts";
import { confusionMatrix } from "./confusion.ts";
import { gallery, type ImageKind, type Tile } from "./gallery.ts";

/** What the `gallery` query gives. */
export interface Example {
  pixels: Float32Array;
  actual: number;
  predicted: number;
  scores: number[];
}

/** Zero leaves it to the engine, which lowers it as training goes on. */
export const automaticRate = setting.scale(0, [0, ...decades(1e-4, 0.1)]);

const MISTAKES = 12;
const HIDDEN_SHOWN = 18;

/** The most likely classes, in their own order, with the winner in bold. */
export function scoreBars(names: readonly string[], scores: readonly number[] | undefined, most = names.length) {
  const ranked = [...names.keys()].sort((a, b) => (scores?.[b] ?? 0) - (scores?.[a] ?? 0));
  const shown = most < names.length ? ranked.slice(0, most) : [...names.keys()];
  return bars(
    shown.map((index) => ({
      label: names[index],
      share: scores?.[index] ?? 0,
      text: formatPercent(scores?.[index], 0),
      strong: !!scores && index === ranked[0],
    })),
  );
}

export function confusionPanel<Settings>(stage: Stage<Settings>, names: readonly string[]) {
  const scores = stage.probe<Scores>("evaluate", { set: "test" }, { refresh: "slow" });
  const tools = html`<span>${stage.t("set.test")} <b>${formatPercent(scores?.accuracy)}</b></span>`;
  const fits = scores?.confusion?.length === names.length;
  return panel(
    stage,
    { name: "confusion", title: stage.t("scores.confusion"), tools },
    fits ? confusionMatrix(stage, names, scores!) : nothing,
  );
}

export function mistakesPanel<Settings>(stage: Stage<Settings>, names: readonly string[], kind: ImageKind) {
  const { t } = stage;
  const mistakes = stage.probe<Example[]>(
    "gallery",
    { set: "test", count: MISTAKES, mistakes: true },
    { refresh: "slow" },
  );
  const tile = ({ pixels, actual, predicted }: Example): Tile => ({
    values: pixels,
    label: t("images.mistake", { actual: names[actual] ?? "", predicted: names[predicted] ?? "" }),
    caption: html`<span aria-hidden="true">${names[actual]} <span class="bad">→ ${names[predicted]}</span></span>`,
  });
  const note = html`<p class="note">${t(mistakes?.length === 0 ? "images.no-mistakes" : "images.mistakes-key")}</p>`;
  return panel(stage, { name: "mistakes", title: t("images.mistakes") }, gallery(kind, mistakes?.map(tile)), note);
}

export function hiddenWeightsPanel<Settings>(stage: Stage<Settings>, kind: ImageKind) {
  const { t } = stage;
  const units = stage.probe<Float32Array[]>("first-layer", { count: HIDDEN_SHOWN }, { refresh: "slow" });
  const tile = (values: Float32Array, unit: number) => ({ values, label: t("images.unit", { number: unit + 1 }) });
  return panel(
    stage,
    { name: "hidden-weights", title: t("images.weights") },
    gallery({ width: kind.width, signed: true }, units?.map(tile)),
    html`<p class="note">${t("images.weights-key")}</p>`,
  );
}
