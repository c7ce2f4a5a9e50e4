// A plot of two coordinates that a finger or the keyboard can work on.
import { html, nothing } from "lit/html.js";
import { roundTicks, withAxes } from "./axes.ts";
import { type Drawing, DrawingView, overlay } from "./canvas.ts";
import { clamp, formatFixed } from "./format.ts";
import type { Point, Range } from "./pictures.ts";
import { arrowOf, defineView, followPointer, shareOf } from "./view.ts";

export interface Handle {
  at: Point;
  label: string;
  /** Draws a grip. Without it, draw the thing that moves yourself. */
  grip?: boolean;
  onMove(to: Point): void;
  onDrop?(): void;
  /** A press without a move, or Enter. */
  onTap?(): void;
  /** The Delete key. */
  onRemove?(): void;
}

export interface PlaneOptions extends Drawing {
  /** What it shows, for those who cannot see it. */
  label: string;
  x: Range;
  y: Range;
  /** Width over height; square by default. */
  aspect?: number;
  /** The titles of the two axes, or false for no numbers at all. */
  axes?: readonly [string?, string?] | false;
  /** Further drawings, each over the last. A costly picture is quicker with what seldom changes apart from the rest. */
  layers?: readonly Drawing[];
  handles?: readonly Handle[];
  /** A tap, or Enter at the keyboard's cursor. The page still scrolls over the plane. */
  onTap?(at: Point): void;
  /** While this is given, a drag draws instead of scrolling; give it only when the user has picked a brush. */
  onStroke?(at: Point, starts: boolean): void;
  onStrokeEnd?(): void;
}

/** Presses of an arrow key that cross the plane. */
const KEY_STEPS = 40;
/** Pixels that a press may wander and still be a tap. */
const TAP_SLACK = 4;

class Plane extends DrawingView<PlaneOptions> {
  #cursor: Point = [0.5, 0.5];

  drawing = () => this.options;

  /** From shares of the width and height, measured from the top left. */
  #toPoint([across, down]: Point): Point {
    const along = ([from, to]: Range, share: number) => {
      // No finer than a finger can place it, which keeps links short.
      const decimals = clamp(3 - Math.floor(Math.log10(Math.abs(to - from))), 0, 20);
      return Number((from + (to - from) * clamp(share, 0, 1)).toFixed(decimals));
    };
    return [along(this.options.x, across), along(this.options.y, 1 - down)];
  }

  #toShares([x, y]: Point): Point {
    const share = ([from, to]: Range, value: number) => clamp((value - from) / (to - from), 0, 1);
    return [share(this.options.x, x), 1 - share(this.options.y, y)];
  }

  #under(event: MouseEvent): Point {
    return shareOf(event, this.querySelector("canvas")!);
  }

  #stroke = (down: PointerEvent) => {
    if (!this.options.onStroke || down.button > 0) return;
    const draw = (event: PointerEvent) => this.options.onStroke?.(this.#toPoint(this.#under(event)), event === down);
    followPointer(down, draw, () => this.options.onStrokeEnd?.());
    draw(down);
  };

  #tap = (event: MouseEvent) => {
    if (!this.options.onStroke) this.options.onTap?.(this.#toPoint(this.#under(event)));
  };

  #moveCursor = (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    if (arrow) this.#cursor = nudged(this.#cursor, arrow).map((share) => clamp(share, 0, 1));
    else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      const { onStroke, onStrokeEnd, onTap } = this.options;
      (onStroke ?? onTap)?.(this.#toPoint(this.#cursor), true);
      if (onStroke) onStrokeEnd?.();
    }
    this.update();
  };

  /** Targets overlap where points are close, so the press goes to the nearest, not to the topmost. */
  #grab = (down: PointerEvent) => {
    if (down.button > 0) return;
    const [start, aspect] = [this.#under(down), this.options.aspect ?? 1];
    const places = this.options.handles!.map(({ at }) => this.#toShares(at));
    const distances = places.map(([x, y]) => Math.hypot((x - start[0]) * aspect, y - start[1]));
    const index = distances.indexOf(Math.min(...distances));
    let moved = false;
    const move = (event: PointerEvent) => {
      moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TAP_SLACK;
      const to = this.#under(event).map((share, axis) => share - start[axis] + places[index][axis]);
      if (moved) this.options.handles?.[index]?.onMove(this.#toPoint(to));
    };
    followPointer(down, move, () => this.options.handles?.[index]?.[moved ? "onDrop" : "onTap"]?.());
  };

  #handle = (handle: Handle) => {
    const shares = this.#toShares(handle.at);
    const onKey = (event: KeyboardEvent) => {
      const arrow = arrowOf(event);
      if (event.key === "Delete" || event.key === "Backspace") handle.onRemove?.();
      if (!arrow) return;
      handle.onMove(this.#toPoint(nudged(shares, arrow)));
      handle.onDrop?.();
    };
    return html`<button
      class="handle holds-touch ${handle.grip ? "grip" : ""}"
      aria-label="${handle.label} (${handle.at
        .slice(0, 2)
        .map((value) => formatFixed(value))
        .join(", ")})"
      .style=${placed(shares)}
      @pointerdown=${this.#grab}
      @keydown=${onKey}
      @click=${(event: MouseEvent) => event.detail === 0 && handle.onTap?.()}
    ></button>`;
  };

  template() {
    const { label, x, y, aspect = 1, axes = [], layers = [], handles = [], onTap, onStroke } = this.options;
    const live = onTap ?? onStroke;
    const plot = html`<canvas
        class=${onStroke ? "holds-touch aimed" : onTap ? "aimed" : ""}
        role=${live ? "application" : "img"}
        aria-label=${label}
        tabindex=${live ? 0 : nothing}
        .style=${`aspect-ratio:${aspect}`}
        @pointerdown=${this.#stroke}
        @click=${this.#tap}
        @keydown=${this.#moveCursor}
      ></canvas>
      ${layers.map((layer) => overlay({ ...layer, x, y }))}
      ${live ? html`<span class="cursor" .style=${placed(this.#cursor)}></span>` : nothing} ${handles.map(this.#handle)}`;
    if (!axes) return html`<div class="plot">${plot}</div>`;
    const ticks = (range: Range, length: number) => roundTicks(range, clamp(Math.round(length / 65), 3, 10));
    return withAxes(
      plot,
      { ticks: ticks(x, this.width), title: axes[0] },
      { ticks: ticks(y, this.width / aspect), title: axes[1] },
    );
  }
}

const nudged = ([across, down]: Point, [right, up]: Point): Point => [
  across + right / KEY_STEPS,
  down - up / KEY_STEPS,
];
const placed = ([across, down]: Point) => `left:${across * 100}%;top:${down * 100}%`;

export const plane = defineView(Plane);
