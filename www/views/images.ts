// The panels of a lesson on images: galleries of rows, class scores, confusion and hidden weights.
import {
  canvas,
  channels,
  decades,
  setting,
  fieldImage,
  formatPercent,
  html,
  nothing,
  panel,
  type Painter,
  type Scores,
  type Stage,
  styled,
} from "#kit";
import { bars } from "./bars.ts";
import { confusionMatrix } from "./confusion.ts";
import styles from "./images.css";

export interface ImageKind {
  width: number;
  /** Ink on paper, where it is not a photograph. */
  darkest?: number;
}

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

function paintImage({ context, palette, width, height }: Painter, pixels: ArrayLike<number>, kind: ImageKind): void {
  // A canvas that was hidden a moment ago has no pixels to copy from.
  if (!context.canvas.width || !context.canvas.height) return;
  const image = new ImageData(kind.width, pixels.length / kind.width);
  // The photographs are dark, so each is stretched to its own brightest pixel.
  const top = kind.darkest ?? Math.max(1, ...Array.from(pixels));
  const [from, to] = (kind.darkest ? [palette.well, palette.ink] : ["#000000", "#ffffff"]).map(channels);
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const share = (pixels[pixel] / top) ** (kind.darkest ? 1 : 0.8);
    for (let channel = 0; channel < 3; channel++)
      image.data[4 * pixel + channel] = from[channel] + (to[channel] - from[channel]) * share;
    image.data[4 * pixel + 3] = 255;
  }
  // The image is put in the corner, and then stretched over the whole canvas.
  context.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = !kind.darkest;
  context.drawImage(context.canvas, 0, 0, image.width, image.height, 0, 0, width, height);
}

export const image = (pixels: ArrayLike<number>, kind: ImageKind, label = "") =>
  canvas({
    label,
    aspect: (kind.width * kind.width) / pixels.length,
    depends: [pixels],
    draw: (painter) => paintImage(painter, pixels, kind),
  });

export const gallery = (content: unknown) => styled(styles, html`<div class="gallery">${content}</div>`);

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
    fits ? confusionMatrix(stage.t, names, scores!) : nothing,
  );
}

export function mistakesPanel<Settings>(stage: Stage<Settings>, names: readonly string[], kind: ImageKind) {
  const { t } = stage;
  const mistakes = stage.probe<Example[]>(
    "gallery",
    { set: "test", count: MISTAKES, mistakes: true },
    { refresh: "slow" },
  );
  const tile = ({ pixels, actual, predicted }: Example) =>
    html`<div>
      ${image(pixels, kind, t("images.mistake", { actual: names[actual] ?? "", predicted: names[predicted] ?? "" }))}
      <span aria-hidden="true">${names[actual]} <span class="bad">→ ${names[predicted]}</span></span>
    </div>`;
  const note = html`<p class="note">${t(mistakes?.length === 0 ? "images.no-mistakes" : "images.mistakes-key")}</p>`;
  return panel(stage, { name: "mistakes", title: t("images.mistakes") }, gallery(mistakes?.map(tile)), note);
}

export function hiddenWeightsPanel<Settings>(stage: Stage<Settings>, kind: ImageKind) {
  const { t } = stage;
  const units = stage.probe<Float32Array[]>("first-layer", { count: HIDDEN_SHOWN }, { refresh: "slow" });
  const tile = (weights: Float32Array, unit: number) =>
    canvas({
      label: t("images.unit", { number: unit + 1 }),
      aspect: (kind.width * kind.width) / weights.length,
      depends: [weights],
      draw({ context, palette, width, height }) {
        context.imageSmoothingEnabled = kind.width > 8;
        context.drawImage(fieldImage({ size: kind.width, outputs: [weights] }, palette, 1), 0, 0, width, height);
      },
    });
  return panel(
    stage,
    { name: "hidden-weights", title: t("images.weights") },
    gallery(units?.map(tile)),
    html`<p class="note">${t("images.weights-key")}</p>`,
  );
}
