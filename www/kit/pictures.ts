// Grids of values as images, and the lines along which they cross a level.
import { channels, classColour, type Palette } from "./palette.ts";

export type Point = readonly number[];
export type Range = readonly [number, number];

/** Values row by row from the top left. */
export interface Field {
  /** Cells across. */
  size: number;
  /** One grid on the diverging scale, or one for each class, of which the highest gives the colour. */
  outputs?: readonly ArrayLike<number>[];
  /** In place of `outputs`: the class of each cell. */
  classes?: ArrayLike<number>;
  /** The values at the two ends of the diverging scale; −1 and 1 by default. */
  range?: Range;
  /** Shows only which side each cell is on. */
  hard?: boolean;
}

let scratch: CanvasRenderingContext2D | undefined;

/** How far `outputs[index]` is above all the others at a cell. */
export function lead(outputs: readonly ArrayLike<number>[], index: number, cell: number): number {
  let rival = -Infinity;
  for (let other = 0; other < outputs.length; other++)
    if (other !== index) rival = Math.max(rival, outputs[other][cell]);
  return outputs[index][cell] - rival;
}

/** A canvas with one pixel a cell. It is reused, so draw it at once. `strength` is the deepest tint. */
export function fieldImage(field: Field, palette: Palette, strength: number): HTMLCanvasElement {
  const { size, outputs = [], classes, range: [low, high] = [-1, 1], hard } = field;
  const count = (classes ?? outputs[0]).length;
  const image = new ImageData(size, count / size);
  const [base, pixels] = [channels(palette.neutral), image.data];
  const colours = palette.classes.map((_, index) => channels(classColour(palette, index)));
  for (let cell = 0; cell < count; cell++) {
    let [winner, depth] = [classes?.[cell] ?? 0, 0.55];
    if (!classes && outputs.length === 1) {
      const value = (2 * (outputs[0][cell] - low)) / (high - low) - 1;
      winner = value < 0 ? 0 : 1;
      depth = Math.abs(value);
    } else if (!classes) {
      for (let index = 1; index < outputs.length; index++)
        if (outputs[index][cell] > outputs[winner][cell]) winner = index;
      depth = lead(outputs, winner, cell);
    }
    const [colour, tint] = [colours[winner % colours.length] ?? base, (hard ? 1 : Math.min(1, depth) || 0) * strength];
    for (let channel = 0; channel < 3; channel++)
      pixels[4 * cell + channel] = base[channel] + (colour[channel] - base[channel]) * tint;
    pixels[4 * cell + 3] = 255;
  }
  // Kept in memory, where thirty small pictures a frame are cheap to rewrite.
  scratch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true })!;
  if (scratch.canvas.width !== size || scratch.canvas.height !== image.height)
    Object.assign(scratch.canvas, { width: size, height: image.height });
  scratch.putImageData(image, 0, 0);
  return scratch.canvas;
}

/** Marching squares: the segments along which `valueAt(cell)` is zero, in units of cells. */
export function contourPath(valueAt: (cell: number) => number, columns: number, rows: number): [Point, Point][] {
  const values = Float64Array.from({ length: columns * rows }, (_, cell) => valueAt(cell));
  const segments: [Point, Point][] = [];
  const corners = [0, 1, columns + 1, columns, 0];
  for (let cell = 0; cell < columns * (rows - 1); cell++) {
    if (cell % columns === columns - 1) continue;
    let pending: Point | undefined;
    for (let side = 0; side < 4; side++) {
      const [from, to] = [cell + corners[side], cell + corners[side + 1]];
      if (values[from] < 0 === values[to] < 0) continue;
      const share = values[from] / (values[from] - values[to]);
      const between = (a: number, b: number) => a + (b - a) * share + 0.5;
      const point = [
        between(from % columns, to % columns),
        between(Math.floor(from / columns), Math.floor(to / columns)),
      ];
      if (pending) segments.push([pending, point]);
      pending = pending ? undefined : point;
    }
  }
  return segments;
}

/** The least and the greatest of the finite values. */
export function extent(values: ArrayLike<number>): Range {
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    if (Number.isFinite(values[index])) [low, high] = [Math.min(low, values[index]), Math.max(high, values[index])];
  }
  return low > high ? [0, 0] : [low, high];
}

/** The extent with a margin, and never empty. */
export function padded(values: ArrayLike<number>, margin = 0.1): Range {
  const [low, high] = extent(values);
  const space = (high - low) * margin || Math.abs(low) * margin || 1;
  return [low - space, high + space];
}
