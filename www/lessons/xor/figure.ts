import {
  formatFixed,
  html,
  type Layer,
  type Painter,
  panel,
  plane,
  type Point,
  type Range,
  range,
  subscript,
  type Surface,
  swatch,
} from "#kit";
import { clip, shade, square } from "../../views/half-plane.ts";
import type { XorStage } from "./settings.ts";

export const INPUTS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];
export const TARGETS = [[0], [1], [1], [0]];
export const SQUARE: Range = [-0.25, 1.25];

/** The unit square is ruled with `MESH_LINES` lines each way, of `MESH_POINTS` points each. */
const MESH_LINES = 7;
const MESH_POINTS = 19;
const MESH = range(MESH_LINES).flatMap((line) => {
  const along = range(MESH_POINTS).map((point) => [line / (MESH_LINES - 1), point / (MESH_POINTS - 1)]);
  return [along, along.map(([a, b]) => [b, a])];
});
/** In pixels. */
const LABEL_ROOM = 48;
const LEAST_LABELLED_WIDTH = 200;
const PROBED = [...INPUTS, ...MESH.flat()];

/** For each layer, the outputs for the four rows and then for the mesh. */
const unitsOf = (stage: XorStage) => stage.probe<number[][][]>("units", { inputs: PROBED });

function markRows(painter: Painter, points: readonly Point[]): void {
  INPUTS.forEach((_, row) => painter.mark(points[row], { class: TARGETS[row][0], size: 10 }));
}

/** Names each row's point. Rows that land together share a label, or one would hide the other. */
function nameRows(painter: Painter, points: readonly Point[], [low, high]: Range): void {
  const pixels = painter.width / (high - low);
  const together = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]) * pixels < LABEL_ROOM;
  const leaders: number[] = [];
  INPUTS.forEach((_, row) => leaders.push(leaders.find((other) => together(points[row], points[other])) ?? row));
  for (const leader of new Set(leaders)) {
    const [x, y] = points[leader];
    const [across, down] = [x > (low + high) / 2 ? -1 : 1, y > (low + high) / 2 ? 1 : -1];
    INPUTS.filter((_, row) => leaders[row] === leader).forEach((input, line) =>
      painter.text([x, y], `(${input.join(", ")})`, {
        align: across > 0 ? "left" : "right",
        offset: [12 * across, (16 + 15 * line) * down],
      }),
    );
  }
}

export function outputSurface(stage: XorStage) {
  const surface = stage.probe<Surface>("surface", { x: SQUARE, y: SQUARE, size: 64 });
  const draw = (painter: Painter) => {
    if (surface) {
      painter.field({ ...surface, range: [0, 1] });
      painter.borders({ ...surface, range: [0, 1] });
    }
    // The same ruling as in hidden space, so that the eye can match the two.
    for (const line of MESH) painter.line([line[0], line.at(-1)!], { width: 1.2, opacity: 0.25 });
    markRows(painter, INPUTS);
  };
  const figure = plane({ label: stage.t("output.label"), x: SQUARE, y: SQUARE, axes: ["x₁", "x₂"], draw });
  return panel(stage, { name: "output", title: stage.t("output.title") }, figure);
}

export function hiddenSpace(stage: XorStage) {
  const { t, palette } = stage;
  const [hidden, weights] = [unitsOf(stage)?.[0], stage.probe<Layer[]>("weights")];
  const { activation, hiddenUnits } = stage.shown;
  const points = hidden?.map(([first, second = 0]) => [first, second]) ?? [];
  const reach = Math.max(1, ...points.flat().map(Math.abs));
  const span: Range =
    activation === "tanh" || activation === "linear" ? [-1.2 * reach, 1.2 * reach] : [-0.15 * reach, 1.15 * reach];
  // The net input at which the output is a half.
  const halfway = { tanh: Math.atanh(0.5), sigmoid: 0, relu: 0.5, linear: 0.5 }[activation];
  const draw = (painter: Painter) => {
    if (!hidden || !weights) return;
    if (hiddenUnits <= 2) {
      const [[first, second = 0], bias] = [weights[1].w[0], weights[1].b[0] - halfway];
      for (const fires of [false, true])
        shade(painter, clip(square(span), { w: [first, second], b: bias }, fires), fires);
      painter.boundary([first, second], bias, { width: 2.5 });
    }
    MESH.forEach((_, line) => {
      const from = INPUTS.length + line * MESH_POINTS;
      painter.line(points.slice(from, from + MESH_POINTS), { colour: palette.ink, width: 1.2, opacity: 0.45 });
    });
    markRows(painter, points);
    if (painter.width > LEAST_LABELLED_WIDTH) nameRows(painter, points, span);
  };
  const figure = plane({
    label: t("hidden.label"),
    x: span,
    y: span,
    axes: [subscript("h", 1), hiddenUnits > 1 ? subscript("h", 2) : "0"],
    draw,
  });
  return panel(
    stage,
    { name: "hidden-space", title: t(hiddenUnits > 2 ? "hidden.first-two" : "hidden.title") },
    figure,
  );
}

export function truthTable(stage: XorStage) {
  const { t } = stage;
  const outputs = unitsOf(stage)?.[1];
  const row = ([first, second]: number[], index: number) => {
    const [output, [target]] = [outputs?.[index][0] ?? NaN, TARGETS[index]];
    const right = Math.abs(output - target) < 0.5;
    return html`<tr>
      <td>${first}</td>
      <td>${second}</td>
      <td><span class="target">${swatch({ class: target })}${target}</span></td>
      <td>${formatFixed(output, 3)}</td>
      <td class=${right ? "good" : "bad"}>
        <span role="img" aria-label=${t(right ? "table.right" : "table.wrong")}>${right ? "✓" : "✗"}</span>
      </td>
    </tr>`;
  };
  return panel(
    stage,
    { name: "truth-table", title: t("table.title") },
    html`<table class="data">
      <tr>
        <th>x₁</th>
        <th>x₂</th>
        <th>${t("table.target")}</th>
        <th>${t("table.output")}</th>
        <td></td>
      </tr>
      ${INPUTS.map(row)}
    </table>`,
  );
}
