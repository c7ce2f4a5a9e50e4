// The units at their weights, each in the colour of its place on the lattice. Order then shows as a smooth rainbow.
import { clamp, inParts, mix, type Palette, range } from "#kit";
import { rainbow } from "../../views/rainbow.ts";

/** Of the ring of colours, so that a chain's two ends differ. */
const CHAIN_HUES = 0.85;
/** A mesh whose diagonals and side add up to more is left open, or a tangled net would be one blot. */
const WIDEST_MESH = 1.8;
const UNITS_AT_ONCE = 100;

let known = { key: "", colours: [] as string[] };

/** Round the rim of a grid, and grey in its middle. They are kept, since every frame asks. */
export function unitColours(palette: Palette, [rows, columns]: readonly number[]): string[] {
  const colourOf = (unit: number) => {
    if (rows === 1) return rainbow(palette, (CHAIN_HUES * unit) / columns);
    const [across, down] = [(unit % columns) / (columns - 1) - 0.5, Math.floor(unit / columns) / (rows - 1) - 0.5];
    const hue = rainbow(palette, 0.5 + Math.atan2(down, across) / (2 * Math.PI));
    return mix(palette.muted, hue, 0.2 + 2.4 * Math.hypot(across, down));
  };
  const key = [palette.paper, rows, columns].join();
  if (key !== known.key) known = { key, colours: range(rows * columns).map(colourOf) };
  return known.colours;
}

/** Those to the right of a unit and below it, so that every link is drawn once. */
function laterNeighbours(unit: number, [rows, columns]: readonly number[], hexagonal: boolean): number[] {
  const [row, column] = [Math.floor(unit / columns), unit % columns];
  const offsets = [[0, 1], [1, 0], ...(hexagonal ? [[1, row % 2 ? 1 : -1]] : [])];
  return offsets
    .filter(([down, right]) => row + down < rows && column + right >= 0 && column + right < columns)
    .map(([down, right]) => unit + down * columns + right);
}

export function cloth(palette: Palette, units: number[][], grid: readonly number[], hexagonal: boolean) {
  const [rows, columns] = grid;
  const colours = unitColours(palette, grid);
  const apart = (from: number, to: number) => Math.hypot(units[from][0] - units[to][0], units[from][1] - units[to][1]);
  // Straight on the context: the painter's conveniences cost too much at thousands of shapes a frame.
  return inParts(units, UNITS_AT_ONCE, (painter, _, unit) => {
    const { context } = painter;
    const pixelOf = (unit: number) => [painter.x(units[unit][0]), painter.y(units[unit][1])] as const;
    const [x, y] = pixelOf(unit);
    context.lineWidth = rows === 1 ? 4 : 1.5;
    context.lineCap = "butt";
    context.fillStyle = context.strokeStyle = colours[unit];
    const below = unit + columns;
    const isCorner = (unit + 1) % columns > 0 && below < units.length;
    const span = isCorner ? apart(unit, below + 1) + apart(unit + 1, below) + apart(unit, below) : Infinity;
    context.globalAlpha = clamp(1 - span / WIDEST_MESH, 0, 0.45);
    if (span < WIDEST_MESH) {
      context.beginPath();
      for (const corner of [unit, unit + 1, below + 1, below]) context.lineTo(...pixelOf(corner));
      context.fill();
    }
    context.globalAlpha = 1;
    context.beginPath();
    for (const other of laterNeighbours(unit, grid, hexagonal)) {
      context.moveTo(x, y);
      context.lineTo(...pixelOf(other));
    }
    context.stroke();
    context.beginPath();
    context.arc(x, y, units.length > 300 ? 2 : 4, 0, 2 * Math.PI);
    context.fill();
  });
}
