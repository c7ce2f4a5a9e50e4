// A bare canvas, for a picture that no other view gives.
import { html } from "lit/html.js";
import { sizeOf } from "./drawing.ts";
import { Painter } from "./painter.ts";
import type { Range } from "./pictures.ts";
import { defineView, View } from "./view.ts";

export interface CanvasOptions {
  /** What it shows, for those who cannot see it. Empty for a decoration. */
  label: string;
  /** In pixels; without it, `aspect` is width over height. */
  height?: number;
  aspect?: number;
  x?: Range;
  y?: Range;
  /** Where given, it is drawn again only when one of these changes. */
  depends?: readonly unknown[];
  draw(painter: Painter): void;
}

class Canvas extends View<CanvasOptions> {
  #drawn?: { options: CanvasOptions; state: unknown[] };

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

  override paint() {
    const { options, palette } = this;
    const canvas = this.querySelector("canvas")!;
    const { width, height } = sizeOf(canvas);
    // Hidden since it was last measured. It is painted afresh when it shows again.
    if (!width) return void (this.#drawn = undefined);
    const [before, state] = [this.#drawn, [palette, width, height, ...(options.depends ?? [{}])]];
    this.#drawn = { options, state };
    // The same options again mean a change of pixel ratio, and a single pixel that the picture was given up.
    if (
      before &&
      canvas.width > 1 &&
      before.options !== options &&
      state.every((part, index) => part === before.state[index])
    )
      return;
    options.draw(new Painter(canvas, palette, options.x, options.y));
  }
}

export const canvas = defineView(Canvas);
