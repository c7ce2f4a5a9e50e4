// The outline of each prototype's region, for drawing.
import type { Point } from "#kit";
import { box } from "../../views/marks.ts";

/** The part of a polygon that is nearer to `own` than to `rival`. */
function nearerPart(polygon: Point[], own: Point, rival: Point): Point[] {
  const lead = ([x, y]: Point) => (x - rival[0]) ** 2 + (y - rival[1]) ** 2 - (x - own[0]) ** 2 - (y - own[1]) ** 2;
  return polygon.flatMap((from, corner) => {
    const to = polygon[(corner + 1) % polygon.length];
    const kept = lead(from) >= 0 ? [from] : [];
    if (lead(from) >= 0 === lead(to) >= 0) return kept;
    const share = lead(from) / (lead(from) - lead(to));
    return [...kept, from.map((start, axis) => start + share * (to[axis] - start))];
  });
}

/** The Voronoi cell of each prototype, within the rectangle that has these opposite corners. */
export function regions(prototypes: Point[], [left, bottom]: Point, [right, top]: Point): Point[][] {
  const whole = box(left, right, bottom, top);
  return prototypes.map((own) =>
    prototypes.reduce<Point[]>((cell, rival) => (rival === own ? cell : nearerPart(cell, own, rival)), whole),
  );
}

/** The position of the prototype that is nearest to a point, leaving out the one at `except`. */
export function nearest(prototypes: Point[], [x, y]: Point, except?: number): number {
  const distances = prototypes.map((own, index) => (index === except ? Infinity : Math.hypot(own[0] - x, own[1] - y)));
  return distances.indexOf(Math.min(...distances));
}

/** The sides of a cell that it shares with a cell of another class. */
export function frontier(cell: Point[], own: number, prototypes: Point[], classes: number[]): Point[][] {
  const sides = cell.map((from, corner) => [from, cell[(corner + 1) % cell.length]]);
  return sides.filter(([from, to]) => {
    const middle = from.map((start, axis) => (start + to[axis]) / 2);
    const rival = nearest(prototypes, middle, own);
    const away = (index: number) => Math.hypot(prototypes[index][0] - middle[0], prototypes[index][1] - middle[1]);
    // A side on the picture's edge has no rival that is as near.
    return classes[rival] !== classes[own] && away(rival) - away(own) < 1e-9;
  });
}
