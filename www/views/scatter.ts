// The rows of a run as points of a plane.
import { diverging, inParts, type Range, type Rows } from "#kit";

export const POINTS_AT_ONCE = 150;

interface ScatterOptions {
  hollow?: boolean;
  /** The radius of a point on a plane of this width. */
  sizeAt(width: number): number;
  range?: Range;
}

/** Classes get their shape and colour; a target gets its place on the diverging scale between `range`. */
export const scatter = (rows: Rows | undefined, { hollow, sizeAt, range = [-1, 1] }: ScatterOptions) =>
  inParts(rows?.inputs ?? [], POINTS_AT_ONCE, (painter, point, row) => {
    const [{ labels, targets }, size] = [rows!, sizeAt(painter.width)];
    if (labels) return painter.mark(point, { class: labels[row], size: hollow ? size * 0.8 : size, hollow });
    const height = (2 * (targets![row][0] - range[0])) / (range[1] - range[0]) - 1;
    const stroke = { colour: painter.palette.ink, width: 0.8, dash: hollow ? [1.5, 2.5] : [] };
    painter.circle(point, size * 0.85, { ...stroke, fill: diverging(painter.palette, height), opacity: 0.9 });
  });
