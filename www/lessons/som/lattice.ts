// The map as a sheet of square or hexagonal cells.
import { canvas, type Draw, inParts, type Painter, type Point, range } from "#kit";

export interface Sheet {
  grid: readonly number[];
  hexagonal: boolean;
  label: string;
  /** The most that its width may be over its height, and the least. */
  aspects: readonly [number, number];
  /** It is drawn again only when one of these changes. */
  depends: readonly unknown[];
  colourOf(unit: number): string;
  /** Draws over the cells, given each one's centre and their width, in pixels. */
  decorate?(painter: Painter, centreOf: (unit: number) => Point, width: number): void;
}

const CELLS_AT_ONCE = 150;
const ROW_GAP = Math.sqrt(0.75);
const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const HEXAGON = [0, 1, 2, 3, 4, 5].map((corner) =>
  [Math.sin, Math.cos].map((part) => part((corner * Math.PI) / 3) / Math.sqrt(3)),
);

export function sheet({ grid, hexagonal, label, aspects, depends, colourOf, decorate }: Sheet) {
  const units = grid[0] * grid[1];
  // A chain winds to and fro, with a gap between its lines.
  const winds = grid[0] === 1;
  const columns = winds ? Math.min(units, Math.ceil(Math.sqrt(units * 2.5))) : grid[1];
  const [rows, staggered] = [Math.ceil(units / columns), hexagonal && !winds];
  const [rowGap, cellHeight] = staggered ? [ROW_GAP, 1 / ROW_GAP] : [winds ? 1.4 : 1, 1];
  const [across, down] = [columns + (staggered ? 0.5 : 0), (rows - 1) * rowGap + cellHeight];

  const widthOn = (painter: Painter) => Math.min(painter.width / across, painter.height / down);
  const centreOn = (painter: Painter, unit: number) => {
    const [row, column] = [Math.floor(unit / columns), unit % columns];
    const place = row % 2 === 0 ? column : winds ? columns - 1 - column : column + (staggered ? 0.5 : 0);
    return [
      painter.width / 2 + (place + 0.5 - across / 2) * widthOn(painter),
      painter.height / 2 + (row * rowGap + (cellHeight - down) / 2) * widthOn(painter),
    ];
  };
  const drawChain: Draw = (painter) =>
    painter.line(
      range(units).map((unit) => centreOn(painter, unit)),
      { colour: painter.palette.muted, width: widthOn(painter) / 5 },
    );
  const drawCells = inParts(range(units), CELLS_AT_ONCE, (painter, unit) => {
    const [[x, y], width] = [centreOn(painter, unit), widthOn(painter)];
    // Large cells leave a line of paper between them, and small ones overlap so that none shows.
    const side = width + (width > 12 ? -1 : 1);
    const corners = (staggered ? HEXAGON : SQUARE).map(([right, below]) => [x + right * side, y + below * side]);
    painter.line(corners, { fill: colourOf(unit), width: 0 });
  });
  const drawDecoration: Draw = (painter) => decorate?.(painter, (unit) => centreOn(painter, unit), widthOn(painter));
  return canvas({
    label,
    aspect: Math.min(aspects[0], Math.max(aspects[1], across / down)),
    depends: [hexagonal, ...grid, ...depends],
    draw: [...(winds ? [drawChain] : []), ...drawCells, ...(decorate ? [drawDecoration] : [])],
  });
}
