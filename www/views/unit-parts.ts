// Wires and discs for drawing a few neurons with their numbers on them. Coordinates are pixels.
import { clamp, diverging, type Painter, type Point } from "#kit";

/** As thick as its weight, and by default in the colour of its sign. It runs level as far as `bend`. */
export function wire(
  painter: Painter,
  [x, y]: Point,
  [toX, toY]: Point,
  weight: number,
  bend = x,
  ownColour?: string,
): void {
  const { positive, negative, line } = painter.palette;
  const middle = (bend + toX) / 2;
  const trace = (context: CanvasRenderingContext2D) => {
    context.moveTo(x, y);
    context.lineTo(bend, y);
    context.bezierCurveTo(middle, y, middle, toY, toX, toY);
  };
  const colour = ownColour ?? (weight > 0 ? positive : weight < 0 ? negative : line);
  painter.path(trace, { colour, width: clamp(1.5 + 4 * Math.abs(weight), 1.5, 13), opacity: weight ? 0.7 : 1 });
}

/** Filled in the colour of `value`, with `text` inside. */
export function disc(painter: Painter, [x, y]: Point, radius: number, text: string, value = 0, size = 13): void {
  const { palette, context } = painter;
  const fill = value ? diverging(palette, clamp(value, -1, 1) * 0.5) : palette.paper;
  painter.circle([x, y], radius, { fill, width: 2 });
  const font = `650 ${size}px ${painter.fontFamily}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", fillStyle: palette.ink });
  context.fillText(text, x, y + 0.5, 2 * radius - 4);
}
