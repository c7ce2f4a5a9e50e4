// Units and their symmetric links.
import { diverging, mix, type Painter, type Point } from "#kit";

export interface Graph {
  places: Point[];
  /** From −1 to 1, for the link between a unit and an earlier one; undefined where there is none. */
  strength(unit: number, earlier: number): number | undefined;
  state?: readonly number[];
  names: string[];
  radius: number;
  /** Drawn as squares: the units that are held. */
  clamped?: number;
  marked?: number;
}

export function drawGraph(
  painter: Painter,
  { places, strength, state, names, radius, clamped = 0, marked }: Graph,
): void {
  const { palette } = painter;
  places.forEach((place, unit) =>
    places.slice(0, unit).forEach((other, earlier) => {
      const value = strength(unit, earlier);
      if (value === undefined) return;
      const colour = mix(palette.line, diverging(palette, Math.sign(value)), 0.15 + 1.6 * Math.abs(value));
      painter.line([place, other], {
        colour,
        width: 0.8 + (value < 0 ? 2 : 5) * Math.abs(value),
        dash: value < 0 ? [4, 6] : [],
      });
    }),
  );
  places.forEach((place, unit) => {
    const on = !!state?.[unit];
    const look = { fill: on ? palette.ink : palette.paper, width: 1.5 };
    const [x, y] = [painter.x(place[0]), painter.y(place[1])];
    if (unit === marked) painter.circle(place, radius + 5, { colour: palette.negative, width: 3 });
    if (unit < clamped) painter.path((path) => path.rect(x - radius, y - radius, 2 * radius, 2 * radius), look);
    else painter.circle(place, radius, look);
    painter.text(place, "", { size: Math.min(15, radius + 1) });
    // Without the usual halo, which would smudge light letters on ink.
    painter.context.fillStyle = on ? palette.paper : palette.ink;
    painter.context.fillText(names[unit], x, y + 0.5);
  });
}
