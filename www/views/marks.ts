// Small shapes that several figures paint.
import type { Painter, Point } from "#kit";

/** The corners of a rectangle, for `painter.line`. */
export const box = (left: number, right: number, bottom: number, top: number): Point[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

export const BADGES_AT_ONCE = 10;

/** A named disc, as for a city. */
export function badge(painter: Painter, at: Point, name: string, radius: number, colour?: string): void {
  painter.circle(at, radius, { fill: painter.palette.paper, colour, width: colour ? 3 : 1.5 });
  painter.text(at, name, { size: radius + 2, bold: true, offset: [0, 0.5] });
}
