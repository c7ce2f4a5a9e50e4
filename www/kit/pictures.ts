// Grids of values as images, and the lines along which they cross a level.
import { channels, type Palette } from "./palette.ts";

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

let scratch: { context: CanvasRenderingContext2D; image: ImageData } | undefined;

/** Kept in memory, where thirty small pictures a frame are cheap to rewrite. */
function scratchOf(width: number, height: number) {
  if (scratch?.image.width === width && scratch.image.height === height) return scratch;
  const canvas = Object.assign(scratch?.context.canvas ?? document.createElement("canvas"), { width, height });
  return (scratch = {
    context: canvas.getContext("2d", { willReadFrequently: true })!,
    image: new ImageData(width, height),
  });
}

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
  const { context, image } = scratchOf(size, count / size);
  const pixels = image.data;
  const [red, green, blue] = channels(palette.neutral);
  const colours = palette.classes.map(channels);
  // This runs for every cell of every picture of every frame, so it allocates nothing.
  for (let cell = 0; cell < count; cell++) {
    let winner = classes?.[cell] ?? 0;
    let depth = 0.55;
    if (!classes && outputs.length === 1) {
      const value = (2 * (outputs[0][cell] - low)) / (high - low) - 1;
      winner = value < 0 ? 0 : 1;
      depth = Math.abs(value);
    } else if (!classes) {
      for (let index = 1; index < outputs.length; index++)
        if (outputs[index][cell] > outputs[winner][cell]) winner = index;
      depth = lead(outputs, winner, cell);
    }
    const colour = colours[winner % colours.length];
    const tint = colour ? (hard ? 1 : Math.min(1, depth) || 0) * strength : 0;
    pixels[4 * cell] = red + (tint && (colour[0] - red) * tint);
    pixels[4 * cell + 1] = green + (tint && (colour[1] - green) * tint);
    pixels[4 * cell + 2] = blue + (tint && (colour[2] - blue) * tint);
    pixels[4 * cell + 3] = 255;
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/**
 * Marching squares: where the values cross any of the rising `levels`, leaving out what touches a value that is not finite.
 * Each segment is x, y, x, y, in shares of the grid.
 */
export function contours(values: ArrayLike<number>, columns: number, levels: readonly number[]): number[] {
  const [ends, rows] = [[] as number[], values.length / columns];
  const corners = [0, 1, columns + 1, columns, 0];
  const cross = (cell: number, level: number) => {
    for (let side = 0; side < 4; side++) {
      const [from, to] = [cell + corners[side], cell + corners[side + 1]];
      if (values[from] < level === values[to] < level) continue;
      const share = (values[from] - level) / (values[from] - values[to]);
      const between = (a: number, b: number) => a + (b - a) * share + 0.5;
      ends.push(
        between(from % columns, to % columns) / columns,
        between(Math.floor(from / columns), Math.floor(to / columns)) / rows,
      );
    }
  };
  // Most cells are passed over on these small whole numbers, which are quick even before the loop is compiled.
  const bands = new Uint8Array(values.length);
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    while (bands[cell] < levels.length && value >= levels[bands[cell]]) bands[cell]++;
  }
  for (let cell = 0; cell < values.length - columns; cell++) {
    const band = bands[cell];
    const below = cell + columns;
    if (band === bands[cell + 1] && band === bands[below] && band === bands[below + 1]) continue;
    if (cell % columns === columns - 1) continue;
    if (!Number.isFinite(values[cell] + values[cell + 1] + values[below] + values[below + 1])) continue;
    const around = [band, bands[cell + 1], bands[below], bands[below + 1]];
    for (let index = Math.min(...around); index < Math.max(...around); index++) cross(cell, levels[index]);
  }
  return ends;
}

/** The least and the greatest of the finite values. */
export function extent(values: ArrayLike<number>): Range {
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    if (!Number.isFinite(values[index])) continue;
    low = Math.min(low, values[index]);
    high = Math.max(high, values[index]);
  }
  return low > high ? [0, 0] : [low, high];
}

/** The extent with a margin, and never empty. */
export function padded(values: ArrayLike<number>, margin = 0.1): Range {
  const [low, high] = extent(values);
  const space = (high - low) * margin || Math.abs(low) * margin || 1;
  return [low - space, high + space];
}
