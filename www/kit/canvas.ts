// A bare canvas, for a picture that no other view gives, or for one layer of a picture.
import { html } from "lit/html.js";
import type { Steps } from "./drawing.ts";
import { range } from "./format.ts";
import { Painter } from "./painter.ts";
import type { Range } from "./pictures.ts";
import { defineView, isSameList, pixelsOf, sharpContext, View } from "./view.ts";

export type Draw = (painter: Painter) => void;

export interface Drawing {
  /** Where given, it is drawn again only when one of these changes. */
  depends?: readonly unknown[];
  /** On a slow device, each of a list has a task of its own. They show together. */
  draw: Draw | readonly Draw[];
}

/** For a number of shapes that may be too great for one task, which takes a lot of `size`. */
export const inLots = <Item>(
  items: readonly Item[],
  size: number,
  draw: (painter: Painter, lot: readonly Item[], first: number) => void,
): Draw[] =>
  range(Math.ceil(items.length / size)).map(
    (part) => (painter) => draw(painter, items.slice(part * size, (part + 1) * size), part * size),
  );

/** The same, drawing the items one by one. */
export const inParts = <Item>(
  items: readonly Item[],
  size: number,
  draw: (painter: Painter, item: Item, index: number) => void,
) => inLots(items, size, (painter, lot, first) => lot.forEach((item, index) => draw(painter, item, first + index)));

export interface PlacedDrawing extends Drawing {
  x?: Range;
  y?: Range;
}

export interface CanvasOptions extends PlacedDrawing {
  /** What it shows, for those who cannot see it. Empty for a decoration. */
  label: string;
  /** In pixels; without it, `aspect` is width over height. */
  height?: number;
  aspect?: number;
}

/** Takes a drawing in several parts, until it is whole. */
const draft = document.createElement("canvas");
let latestPainter: Painter | undefined;

function showDraft(canvas: HTMLCanvasElement): void {
  const { context } = sharpContext(canvas);
  context.resetTransform();
  context.drawImage(draft, 0, 0);
}

/** A view whose first canvas shows a drawing. */
export abstract class DrawingView<Options> extends View<Options> {
  #drawn?: unknown[];

  abstract drawing(): PlacedDrawing;

  /** Everything that the picture follows from; undefined where that is not known. */
  #state({ depends, x, y }: PlacedDrawing): unknown[] | undefined {
    if (!depends) return undefined;
    const { width, height, ratio } = pixelsOf(this.querySelector("canvas")!);
    return [this.palette, width, height, ratio, String([x, y]), ...depends];
  }

  override wantsPainting(): boolean {
    if (!super.wantsPainting()) return false;
    // A canvas that was given up has a single pixel.
    return (
      !this.#drawn || this.querySelector("canvas")!.width <= 1 || !isSameList(this.#drawn, this.#state(this.drawing()))
    );
  }

  override *paint(): Steps {
    const [canvas, drawing] = [this.querySelector("canvas")!, this.drawing()];
    const [parts, state] = [[drawing.draw].flat(), this.#state(drawing)];
    const isDrafted = parts.length > 1;
    const painter = new Painter(isDrafted ? draft : canvas, this.palette, drawing.x, drawing.y, canvas);
    latestPainter = painter;
    this.#drawn = undefined;
    // Hidden since it was last measured.
    if (!painter.width || !painter.height) return;
    for (const draw of parts) {
      draw(painter);
      if (isDrafted) yield 0;
      // Other painting has cut in, as for printing, and may have used the draft.
      if (painter !== latestPainter) return this.update();
    }
    if (isDrafted) showDraft(canvas);
    this.#drawn = state;
  }
}

class Canvas extends DrawingView<CanvasOptions> {
  drawing = () => this.options;

  template() {
    const { label, height, aspect = 1 } = this.options;
    const size = height ? `height:${height}px` : `aspect-ratio:${aspect}`;
    return html`<canvas
      role="img"
      aria-label=${label}
      aria-hidden=${label ? "false" : "true"}
      .style=${size}
    ></canvas>`;
  }
}

export const canvas = defineView(Canvas);

class Overlay extends DrawingView<PlacedDrawing> {
  drawing = () => this.options;

  template() {
    this.classList.add("overlay");
    return html`<canvas aria-hidden="true"></canvas>`;
  }
}

/** A clear canvas that covers its positioned parent. It is drawn in its own time, and only when its own drawing changes. */
export const overlay = defineView(Overlay);
