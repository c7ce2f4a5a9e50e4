// A grid of cells: a binary pattern, a weight matrix or a small image. It can be painted.
import {
  arrowOf,
  clamp,
  defineView,
  diverging,
  followPointer,
  html,
  nothing,
  Painter,
  type Palette,
  shareOf,
  View,
} from "#kit";

export interface CellsOptions {
  /** What it shows, for those who cannot see it. */
  label: string;
  /** Row by row from the top left. */
  values: ArrayLike<number>;
  columns: number;
  /** By default, the diverging scale from −1 to 1. */
  colour?(value: number, palette: Palette): string;
  /** Cells to outline. */
  marked?: readonly number[];
  /** Strokes up and down paint too, instead of scrolling. Give it once the user has set out to draw. */
  holdsTouch?: boolean;
  /** The cells that a stroke crossed, once it ends. `on` is the opposite of what its first cell was. */
  onPaint?(cells: number[], on: boolean): unknown;
}

/** Ink on paper, for patterns of ±1 or of 0 and 1. */
export const inked = (value: number, palette: Palette) => (value > 0 ? palette.ink : palette.well);

class Cells extends View<CellsOptions> {
  #cursor = 0;
  #stroke?: { cells: Set<number>; on: boolean };

  #cellUnder(event: MouseEvent): number {
    const { columns, values } = this.options;
    const [across, down] = shareOf(event, this.querySelector("canvas")!);
    const place = (share: number, count: number) => clamp(Math.floor(share * count), 0, count - 1);
    return place(down, values.length / columns) * columns + place(across, columns);
  }

  async #finish(): Promise<void> {
    const stroke = this.#stroke;
    if (stroke) await this.options.onPaint?.([...stroke.cells], stroke.on);
    if (this.#stroke === stroke) this.#stroke = undefined;
    requestAnimationFrame(() => this.update());
  }

  #begin(cell: number): void {
    this.#stroke = { cells: new Set([cell]), on: !(this.options.values[cell] > 0) };
  }

  /** A finger that sets off up or down is scrolling the page: the browser cancels it, and nothing is painted. */
  #press = (down: PointerEvent) => {
    if (!this.options.onPaint || down.button > 0) return;
    this.#begin(this.#cellUnder(down));
    const extend = (event: PointerEvent) => {
      for (const point of event.getCoalescedEvents?.() ?? []) this.#stroke?.cells.add(this.#cellUnder(point));
      this.#stroke?.cells.add(this.#cellUnder(event));
      this.update();
    };
    followPointer(down, extend, () => this.#finish());
  };

  #key = (event: KeyboardEvent) => {
    const { columns, values } = this.options;
    const arrow = arrowOf(event);
    if (arrow) this.#cursor = clamp(this.#cursor + arrow[0] - arrow[1] * columns, 0, values.length - 1);
    else if (event.key === " " || event.key === "Enter") {
      event.preventDefault();
      this.#begin(Math.min(this.#cursor, values.length - 1));
      void this.#finish();
    }
    this.update();
  };

  template() {
    const { label, values, columns, onPaint, holdsTouch } = this.options;
    return html`<canvas
      class=${onPaint ? "holds-touch aimed" : ""}
      role=${onPaint ? "application" : "img"}
      aria-label=${label}
      tabindex=${onPaint ? 0 : nothing}
      .style=${`aspect-ratio:${(columns * columns) / values.length};touch-action:${onPaint ? (holdsTouch ? "none" : "pan-y") : "auto"}`}
      @pointerdown=${this.#press}
      @pointercancel=${() => (this.#stroke = undefined)}
      @keydown=${this.#key}
      @focus=${() => this.update()}
      @blur=${() => this.update()}
    ></canvas>`;
  }

  override paint() {
    const { values, columns, marked = [], colour = (value, palette) => diverging(palette, value) } = this.options;
    const canvas = this.querySelector("canvas")!;
    const painter = new Painter(canvas, this.palette);
    const size = painter.width / columns;
    // Tiny cells overlap a little instead, or seams would show between them.
    const gap = size > 9 ? Math.min(2, size / 12) : -0.5;
    const box = (cell: number) =>
      [(cell % columns) * size + gap / 2, Math.floor(cell / columns) * size + gap / 2, size - gap, size - gap] as const;
    for (let cell = 0; cell < values.length; cell++) {
      const value = this.#stroke?.cells.has(cell) ? (this.#stroke.on ? 1 : -1) : values[cell];
      painter.context.fillStyle = colour(value, this.palette);
      painter.context.fillRect(...box(cell));
    }
    const outline = (cell: number, colour: string) => {
      const [trace, width] = [() => painter.context.rect(...box(cell)), clamp(size / 8, 1.5, 3)];
      // The halo keeps it in view on a cell of its own colour.
      painter.path(trace, { colour: this.palette.paper, width: 2 * width });
      painter.path(trace, { colour, width });
    };
    for (const cell of marked) outline(cell, this.palette.ink);
    if (canvas.matches(":focus-visible")) outline(this.#cursor, this.palette.accent);
  }
}

export const cells = defineView(Cells);
