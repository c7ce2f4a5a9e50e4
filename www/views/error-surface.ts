// The error over a plane of two weights as a map with contours, and the way that a rule takes across it.
import {
  channels,
  type Draw,
  type Drawing,
  extent,
  inLots,
  mix,
  type Painter,
  type Palette,
  type Point,
  range,
  type Range,
} from "#kit";

const TERRACES = 12;
/** The heights at which terraces meet. */
const EDGE_LEVELS = range(TERRACES - 1, 1).map((level) => level / TERRACES);
const EDGES_AT_ONCE = 3;
/** Pixels of the map across one cell of the errors, which keeps a terrace's edge under its contour. */
const FINENESS = 3;
/** Past this many steps, a dot for each would be a smear. */
const DOTTED_STEPS = 150;

let latest: { errors: Float32Array; heights?: Float32Array } | undefined;

/** Each move of a drag starts a new run, whose errors are mostly those of the last. */
function terrainOf(errors: Float32Array) {
  const known = latest?.errors;
  const isSame =
    known === errors || (known?.length === errors.length && known.every((error, cell) => error === errors[cell]));
  return isSame ? latest! : (latest = { errors });
}

function heightsOf(errors: Float32Array, power: number): Float32Array {
  const [least, most] = extent(errors);
  return errors.map((error) => (Number.isFinite(error) ? (error - least) / (most - least || 1) : 1) ** power);
}

function terracesOf(heights: Float32Array, size: number, palette: Palette): HTMLCanvasElement {
  const [floor, rim] = [mix(palette.paper, palette.classes[4], 0.1), mix(palette.paper, palette.classes[2], 0.42)];
  const colourOf = (terrace: number) => [...channels(mix(floor, rim, terrace / (TERRACES - 1))), 255];
  // The highest point is on the edge of a terrace more.
  const colours = new Uint32Array(new Uint8Array(range(TERRACES + 1).flatMap(colourOf)).buffer);
  const side = size * FINENESS;
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(image.data.buffer);
  const places = range(side).map((pixel) => Math.min(size - 1.001, Math.max(0, (pixel + 0.5) / FINENESS - 0.5)));
  const between = (values: Float32Array, first: number, stride: number, share: number) =>
    values[first] + (values[first + stride] - values[first]) * share;
  const line = new Float32Array(size);
  places.forEach((down, row) => {
    const top = Math.floor(down);
    for (let cell = 0; cell < size; cell++) line[cell] = between(heights, top * size + cell, size, down - top);
    for (let column = 0; column < side; column++) {
      const left = Math.floor(places[column]);
      pixels[row * side + column] = colours[Math.floor(between(line, left, 1, places[column] - left) * TERRACES)];
    }
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return canvas;
}

/**
 * The terraces and their edges, as the two lowest drawings of a plane. `grid` is a square of errors.
 * Its terraces are even in the error to this `power`; 0.5 spaces those of a bowl evenly.
 */
export function errorMap(grid: Float32Array | undefined, power: number): Drawing[] {
  const terrain = grid && terrainOf(grid);
  if (!terrain) return range(2).map(() => ({ depends: [], draw() {} }));
  const size = Math.sqrt(terrain.errors.length);
  const heights = () => (terrain.heights ??= heightsOf(terrain.errors, power));
  const terraces: Draw = ({ context, palette, width, height }) =>
    context.drawImage(terracesOf(heights(), size, palette), 0, 0, width, height);
  const edges = inLots(EDGE_LEVELS, EDGES_AT_ONCE, (painter, levels) =>
    painter.contour(heights(), size, [...levels], { colour: painter.palette.good, width: 1, opacity: 0.3 }),
  );
  return [terraces, edges].map((draw) => ({ depends: [terrain], draw }));
}

interface WayOptions {
  x: Range;
  y: Range;
  colour: string;
  dash?: number[];
  width?: number;
  opacity?: number;
  /** The radius of the dot at each step. */
  dot?: number;
}

/** A run that diverges would go on crossing the map from far outside, so only steps with an end on it are drawn. */
export function drawWay(painter: Painter, points: readonly Point[], { x, y, dot, ...stroke }: WayOptions): void {
  const isInside = ([weight, bias]: Point) => weight >= x[0] && weight <= x[1] && bias >= y[0] && bias <= y[1];
  const trace = (context: CanvasRenderingContext2D) =>
    points.forEach((point, step) => {
      const isDrawn = step > 0 && (isInside(point) || isInside(points[step - 1]));
      context[isDrawn ? "lineTo" : "moveTo"](painter.x(point[0]), painter.y(point[1]));
    });
  painter.path(trace, stroke);
  if (dot)
    for (const point of points.slice(0, DOTTED_STEPS)) painter.circle(point, dot, { fill: stroke.colour, width: 0 });
}
