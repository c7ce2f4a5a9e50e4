// The two sides of a threshold unit's line, and the grips that move it.
import { clamp, type Handle, mix, type Painter, type Point, type Range } from "#kit";

/** The line on which `w · point + b` is zero. */
export interface Line {
  w: Point;
  b: number;
}

const netAt = ({ w, b }: Line, [x, y]: Point) => w[0] * x + w[1] * y + b;

export const square = ([low, high]: Range): Point[] => [
  [low, low],
  [high, low],
  [high, high],
  [low, high],
];

/** The part of a convex polygon where the unit fires, or else where it is silent. */
export function clip(polygon: readonly Point[], line: Line, fires = true): Point[] {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const [here, there] = [netAt(line, from), netAt(line, to)];
    const crossing = from.map((start, axis) => start + ((to[axis] - start) * here) / (here - there));
    return [...(here >= 0 === fires ? [from] : []), ...(here >= 0 !== there >= 0 ? [crossing] : [])];
  });
}

/** Tints a polygon as the place of an output that is on, or off. A small picture needs more `strength`. */
export function shade(painter: Painter, polygon: readonly Point[], on: boolean, strength = 1): void {
  const { neutral, positive, negative } = painter.palette;
  const colour = mix(neutral, on ? positive : negative, strength * (on ? 0.22 : 0.16));
  // The outline hides the seam between two polygons of one colour.
  painter.line(polygon, { fill: colour, colour, width: 1 });
}

interface GripOptions {
  span: Range;
  /** Where the line was last held. The grips change it. */
  held: { at?: Point };
  /** The length of the arrow for a weight of 1. */
  scale: number;
  labels: readonly [string, string];
  onChange(line: Line): unknown;
}

/** One grip on the line slides it. The other, at the tip of the weight vector, turns it about the first. */
export function lineGrips(line: Line, { span, held, scale, labels, onChange }: GripOptions): Handle[] {
  const inset = (span[1] - span[0]) * 0.04;
  const inside = (point: Point) => point.map((value) => clamp(value, span[0] + inset, span[1] - inset));
  const near = held.at ?? [(span[0] + span[1]) / 2, (span[0] + span[1]) / 2];
  const length = Math.hypot(...line.w);
  const foot = inside(near.map((value, axis) => value - (length && (line.w[axis] * netAt(line, near)) / length ** 2)));
  // However short or long the vector, its tip stays clear of the other grip and within reach.
  const drawn = clamp(length * scale, 2.5 * inset, 12 * inset);
  const tip = inside(foot.map((value, axis) => value + drawn * (length ? line.w[axis] / length : axis)));
  const round = (value: number) => Math.round(value * 100) / 100;
  const through = (point: Point, w: Point) => {
    held.at = point;
    onChange({ w, b: round(-netAt({ w, b: 0 }, point)) });
  };
  const turn = (to: Point) =>
    through(
      foot,
      to.map((value, axis) => round((value - foot[axis]) / scale)),
    );
  return [
    { at: foot, label: labels[0], grip: true, onMove: (to) => through(to, length ? line.w : [0, 1]) },
    { at: tip, label: labels[1], grip: true, onMove: turn },
  ];
}

/** The weight vector between the grips of `lineGrips`, ending short of the grip at its tip. */
export function drawGripArrow(painter: Painter, [{ at: foot }, { at: tip }]: Handle[], colour?: string): void {
  const pixels = Math.hypot(painter.x(tip[0]) - painter.x(foot[0]), painter.y(tip[1]) - painter.y(foot[1]));
  const end = foot.map((value, axis) => value + (tip[axis] - value) * (1 - 12 / Math.max(12, pixels)));
  painter.arrow(foot, end, { colour, width: 2.5 });
}
