// The rows of a run as points of a plane.
import { diverging, type Painter, type Range, type Rows } from "#kit";

/** Classes get their shape and colour; a target gets its place on the diverging scale between `range`. */
export function scatter(
  painter: Painter,
  rows: Rows | undefined,
  { hollow = false, size = 4.5, range = [-1, 1] as Range } = {},
): void {
  rows?.inputs.forEach((point, row) => {
    if (rows.labels) return painter.mark(point, { class: rows.labels[row], size: hollow ? size * 0.8 : size, hollow });
    const height = (2 * (rows.targets![row][0] - range[0])) / (range[1] - range[0]) - 1;
    const stroke = { colour: painter.palette.ink, width: 0.8, dash: hollow ? [1.5, 2.5] : [] };
    painter.circle(point, size * 0.85, { ...stroke, fill: diverging(painter.palette, height), opacity: 0.9 });
  });
}
