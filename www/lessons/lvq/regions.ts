// The outline of each prototype's region, for drawing.
import type { Point } from "#kit";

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
  const whole = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return prototypes.map((own) =>
    prototypes.reduce<Point[]>((cell, rival) => (rival === own ? cell : nearerPart(cell, own, rival)), whole),
  );
}
