// The four rows as corners of a square, with each unit's line across it.
import { formatNumber, legend, nothing, type Painter, panel, plane, type Point, segments } from "#kit";
import { clip, drawGripArrow, type Line, lineGrips, shade, square } from "../../views/half-plane.ts";
import {
  cornersOf,
  GATES,
  type LogicStage,
  lowOf,
  type Row,
  selection,
  setUnit,
  spanOf,
  unitColour,
  type Units,
  unitNames,
} from "./gates.ts";

/** The line of the output unit over the inputs, while the other units give `hidden`. */
function outputLine(units: Units, hidden: number[]): Line {
  const output = units.at(-1)!;
  const direct = units.length < 3 ? output.slice(0, 2) : [0, 0];
  const fromHidden = hidden.reduce((sum, value, unit) => sum + value * output.at(unit - hidden.length - 1)!, 0);
  return { w: direct, b: fromHidden - output.at(-1)! };
}

const lineOf = ([first, second, threshold]: number[]): Line => ({ w: [first, second], b: -threshold });

/** Cuts `cell` by each hidden unit in turn, and then by the output, into parts where the output is on or off. */
export function partsOf(units: Units, low: number, cell: Point[], hidden: number[] = []): [Point[], boolean][] {
  const isLast = hidden.length === units.length - 1;
  const line = isLast ? outputLine(units, hidden) : lineOf(units[hidden.length]);
  return [false, true].flatMap((fires): [Point[], boolean][] => {
    const part = clip(cell, line, fires);
    return isLast ? [[part, fires]] : partsOf(units, low, part, [...hidden, fires ? 1 : low]);
  });
}

export function squarePanel(stage: LogicStage, rows?: Row[]) {
  const { t, palette } = stage;
  const { gate, coding, units } = stage.settings;
  const low = lowOf(coding);
  const span = spanOf(coding);
  // Of three units, the output sees no input and has no line here.
  const lines = units.slice(0, 2).map((numbers, unit) => {
    const line = unit === units.length - 1 ? outputLine(units, unit ? [low] : []) : lineOf(numbers);
    const name = unitNames(units)[unit];
    const along = units.length === 1 ? 0 : (0.5 - unit) * 0.3 * (1 - low);
    const grips = lineGrips(line, {
      span,
      held: stage.local(`held ${coding} ${units.length} ${unit}`, {
        at: [1, -1].map((side) => (1 + low) / 2 + side * along),
      }),
      scale: 0.2 * (1 - low),
      labels: [t("line.slide", { name }), t("line.turn", { name })],
      onChange: ({ w, b }) => {
        const threshold = Number((numbers.at(-1)! + line.b - b).toFixed(2));
        return setUnit(stage, unit, [...w, ...numbers.slice(2, -1), threshold]);
      },
    });
    return { line, grips, name, colour: unitColour(palette, units, unit) };
  });
  const corners = cornersOf(coding);
  const draw = (painter: Painter) => {
    for (const [part, fires] of partsOf(units, low, square(span))) shade(painter, part, fires);
    painter.line([...square([low, 1]), [low, low]], { colour: palette.muted, width: 1, dash: [2, 5] });
    // Where the other unit fires, it shifts the output's line.
    if (units.length === 2) painter.boundary(lines[1].line.w, outputLine(units, [1]).b, { width: 1.5, dash: [6, 6] });
    for (const { line, grips, colour } of lines) {
      painter.boundary(line.w, line.b, { colour, width: 3 });
      drawGripArrow(painter, grips, colour);
    }
    corners.forEach((corner, row) => {
      if (row === selection(stage).row)
        painter.circle(corner, 23, { colour: palette.accent, width: 1.5, dash: [3, 4] });
      painter.mark(corner, { class: GATES[gate][row], size: 13 });
      if (!rows) return;
      const [sign, colour] = rows[row].right ? ["✓", palette.good] : ["✗", palette.bad];
      painter.text(corner, sign, {
        colour,
        size: 22,
        bold: true,
        offset: corner.map((value, axis) => (value > 0 === !axis ? 29 : -29)),
      });
    });
  };
  const choose = (at: Point) =>
    (selection(stage).row = 2 * Number(at[0] > (1 + low) / 2) + Number(at[1] > (1 + low) / 2));
  const options = (["and", "or", "xor"] as const).map((value) => ({ value, label: t(`choice.gate.${value}`) }));
  const label = t("setting.gate");
  const tools = stage.hides("gate", label)
    ? nothing
    : segments({ label, value: gate, options, onChange: (gate) => stage.set({ gate }) });
  const handles = lines.flatMap(({ grips }) => grips);
  return panel(
    stage,
    { name: "plane", title: t("plane.title"), tools },
    plane({ label: t("plane.label"), x: span, y: span, axes: ["x₁", "x₂"], draw, handles, onTap: choose }),
    legend([
      ...[low, 1].map((value, kind) => ({ label: t("plane.wanted", { number: formatNumber(value) }), class: kind })),
      ...lines.map(({ name, colour }) => ({ label: t("plane.line", { name }), colour, line: true })),
    ]),
  );
}
