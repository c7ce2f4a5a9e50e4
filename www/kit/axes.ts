// The numbers and titles around a plot. They are HTML, so they are sharp, translated and selectable.
import { html, nothing } from "lit/html.js";
import { formatNumber } from "./format.ts";
import type { Range } from "./pictures.ts";

export interface Tick {
  /** From 0 at the left or the bottom, to 1. */
  share: number;
  text: string;
}

export interface Axis {
  ticks: Tick[];
  title?: string;
}

/** At most about `most` round values. */
export function roundTicks([from, to]: Range, most = 5): Tick[] {
  const rough = (to - from) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(from / step - 1e-9);
  const values = Array.from({ length: most + 1 }, (_, index) => (first + index) * step).filter(
    (value) => value <= to + step * 1e-9,
  );
  return values.map((value) => ({ share: (value - from) / (to - from), text: formatNumber(value, 6) }));
}

/** The characters of room that the numbers beside a plot take. */
export const gutterOf = (ticks: Tick[]) => Math.max(3, ...ticks.map(({ text }) => text.length));

export function withAxes(plot: unknown, x: Axis, y: Axis) {
  const tick =
    (side: string) =>
    ({ share, text }: Tick) =>
      html`<span class=${side === "left" && share > 0.96 ? "last" : ""} .style=${`${side}:${share * 100}%`}
        >${text}</span
      >`;
  return html`<div class="axes" .style=${`grid-template-columns:calc(${gutterOf(y.ticks)}ch + 6px) minmax(0,1fr)`}>
    ${y.title ? html`<div class="y-title" aria-hidden="true">${y.title}</div>` : nothing}
    <div class="y-ticks" aria-hidden="true">${y.ticks.map(tick("bottom"))}</div>
    <div class="plot">${plot}</div>
    <div class="x-ticks" aria-hidden="true">${x.ticks.map(tick("left"))}</div>
    ${x.title ? html`<div class="x-title" aria-hidden="true">${x.title}</div>` : nothing}
  </div>`;
}
