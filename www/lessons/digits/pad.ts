// The pad to draw on, and the network's reading of the drawing.
import { button, html, panel, plane, type Point, tool } from "#kit";
import { image, type ImageKind } from "../../views/gallery.ts";
import { scoreBars } from "../../views/images.ts";
import { type DigitsStage, MAX_POINTS, type Strokes } from "./settings.ts";

export const DIGITS = [..."0123456789"];
export const KINDS: Record<string, ImageKind> = {
  mnist: { width: 28, darkest: 255 },
  "8x8": { width: 8, darkest: 16 },
};
/** The least distance between two points of a stroke, as a share of the pad. */
const SPACING = 0.008;
/** Milliseconds after which a stroke begins a new digit. */
const PAUSE = 1500;

/** `drawing` is the whole digit while a stroke is under way. */
const padState = (stage: DigitsStage) =>
  stage.local<{ drawing?: Strokes; lifted: number; inked: { from?: unknown[]; pixels: number[] } }>("pad", {
    lifted: -Infinity,
    inked: { pixels: [] },
  });

export function padPanel(stage: DigitsStage) {
  const { t } = stage;
  const pad = padState(stage);
  const strokes = pad.drawing ?? stage.settings.strokes;
  const onStroke = (at: Point, starts: boolean) => {
    const earlier = pad.drawing ?? stage.settings.strokes;
    if (starts) {
      // Dots, as the keyboard makes them, wait as long as it takes to place the next.
      const continues = performance.now() - pad.lifted < PAUSE || earlier.every((stroke) => stroke.length === 1);
      pad.drawing = [...(continues && earlier.flat().length < MAX_POINTS ? earlier : []), [[...at]]];
      return;
    }
    const stroke = earlier[earlier.length - 1];
    const [x, y] = stroke[stroke.length - 1];
    const adds = Math.hypot(at[0] - x, at[1] - y) >= SPACING && earlier.flat().length < MAX_POINTS;
    if (adds) pad.drawing = [...earlier.slice(0, -1), [...stroke, [...at]]];
  };
  const onStrokeEnd = () => {
    void stage.set({ strokes: pad.drawing ?? [] });
    [pad.drawing, pad.lifted] = [undefined, performance.now()];
  };
  const clear = button({
    label: t("pad.clear"),
    icon: "trash",
    kind: "quiet",
    onClick: () => stage.set({ strokes: [] }),
  });
  return panel(
    stage,
    { name: "pad", title: t("pad.title"), tools: clear },
    plane({
      label: t("pad.label"),
      x: [0, 1],
      y: [0, 1],
      axes: false,
      onStroke,
      onStrokeEnd,
      depends: [strokes],
      draw: (painter) =>
        joined(strokes).forEach((stroke) => painter.line([stroke[0], ...stroke], { width: painter.width / 26 })),
    }),
  );
}

/** A drawing of dots alone is read as the line through them. */
const joined = (strokes: Strokes): Strokes =>
  strokes.length && strokes.every((stroke) => stroke.length === 1)
    ? [strokes.flat()]
    : strokes.filter((stroke) => stroke.length);

export function answerPanel(stage: DigitsStage) {
  const { t } = stage;
  const { drawing, inked } = padState(stage);
  const [strokes, like] = [drawing ?? stage.settings.strokes, stage.shown.images];
  if (inked.from?.[0] !== strokes || inked.from[1] !== like) {
    Object.assign(inked, {
      pixels: tool<number[]>("digit", { like, strokes: joined(strokes) }),
      from: [strokes, like],
    });
  }
  const outputs = stage.probe<{ outputs: number[][] }>("predict", { inputs: [inked.pixels] })?.outputs[0];
  const scores = strokes.length ? outputs : undefined;
  const answer = scores && stage.status()!.steps > 0 ? DIGITS[scores.indexOf(Math.max(...scores))] : "?";
  return panel(
    stage,
    { name: "answer", title: t("answer.title") },
    html`<div class="digits-reading">
      ${image(inked.pixels, KINDS[like], t("answer.seen"))}
      <span aria-hidden="true">→</span>
      <b class="digits-answer" aria-live=${stage.state === "running" ? "off" : "polite"}>${answer}</b>
    </div>`,
    scoreBars(DIGITS, scores),
  );
}
