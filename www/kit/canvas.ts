// A bare canvas, for a picture that no other view gives, or for one layer of a picture.
import { html } from "lit/html.js";
import { Painter } from "./painter.ts";
import type { Range } from "./pictures.ts";
import { defineView, isSameList, pixelsOf, View } from "./view.ts";

export interface Drawing {
  /** Where given, it is drawn again only when one of these changes. */
  depends?: readonly unknown[];
  draw(painter: Painter): void;
}

interface PlacedDrawing extends Drawing {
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

/** A view whose first canvas shows a drawing. */
export abstract class DrawingView<Options extends PlacedDrawing> extends View<Options> {
  #drawn?: unknown[];

  #state(): unknown[] | undefined {
    const { depends, x = [], y = [] } = this.options;
    if (!depends) return undefined;
    const canvas = this.querySelector("canvas")!;
    const { width, height, ratio } = pixelsOf(canvas);
    // A canvas that was given up has a single pixel.
    return [this.palette, width, height, ratio, canvas.width, ...x, ...y, ...depends];
  }

  override wantsPainting(): boolean {
    return super.wantsPainting() && !isSameList(this.#drawn, this.#state());
  }

  override paint() {
    const { draw, x, y } = this.options;
    const painter = new Painter(this.querySelector("canvas")!, this.palette, x, y);
    // Hidden since it was last measured.
    if (painter.width) draw(painter);
    this.#drawn = this.#state();
  }
}

class Canvas extends DrawingView<CanvasOptions> {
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
  template() {
    this.classList.add("overlay");
    return html`<canvas aria-hidden="true"></canvas>`;
  }
}

/** A clear canvas that covers its positioned parent. It is drawn in its own time, and only when its own drawing changes. */
export const overlay = defineView(Overlay);
