// Where a point is drawn.
import type { Point, Range } from "#kit";

/** A point beyond this is drawn at the edge, in its own direction. */
export const EDGE = 1.3;
export const SPAN: Range = [-EDGE, EDGE];

export const reachOf = ([x, y]: Point) => Math.max(Math.abs(x), Math.abs(y));

export const shownAt = (point: Point) =>
  point.slice(0, 2).map((value) => value * (reachOf(point) > EDGE ? 1.1 / reachOf(point) : 1));
