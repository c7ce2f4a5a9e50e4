// A picture and a colour for each of the three senses.
import { html, type Painter, type Palette, type Point } from "#kit";

/** A bowl of food, a bell and a lamp, as SVG paths in a square of 24. */
const PICTURES = [
  "M3 12h18c0 4-2.5 6.5-5.5 7.5V21h-7v-1.5C5.5 18.5 3 16 3 12M8 8.5c-1.5-2 1.5-3 0-5M12 8.5c-1.5-2 1.5-3 0-5M16 8.5c-1.5-2 1.5-3 0-5",
  "M4 17.5c1.8-1.7 2.2-3.8 2.2-7a5.8 5.8 0 0 1 11.6 0c0 3.2.4 5.3 2.2 7zM10 20.5a2.5 2.5 0 0 0 4 0M12 4.5v-2",
  "M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8zM10 20.5h4",
];

export const senseColour = (palette: Palette, sense: number) => palette.classes[[2, 1, 0][sense]];

export const senseIcon = (sense: number) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PICTURES[sense]} /></svg>`;

/** In pixels. It lights up while the sense is on. */
export function drawSense(painter: Painter, sense: number, [x, y]: Point, isOn: boolean): void {
  const { palette, context } = painter;
  const colour = senseColour(palette, sense);
  if (isOn) painter.circle([x, y], 33, { fill: colour, width: 0, opacity: 0.2 });
  painter.circle([x, y], 25, { colour, fill: isOn ? colour : palette.paper });
  context.save();
  context.transform(1.3, 0, 0, 1.3, x - 12 * 1.3, y - 12 * 1.3);
  Object.assign(context, { strokeStyle: isOn ? palette.paper : colour, lineWidth: 1.7 });
  context.stroke(new Path2D(PICTURES[sense]));
  context.restore();
}
