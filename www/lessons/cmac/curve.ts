// One input: the learnt curve, and under it the tilings whose cells add up to it.
import {
  canvas,
  diverging,
  extent,
  html,
  legend,
  type Painter,
  panel,
  plane,
  type Point,
  type Rows,
  type Surface,
} from "#kit";
import type { CmacInspection, CmacWeights } from "../../api/models/local.ts";
import type { CmacStage } from "./lesson.ts";
import { teachingTools } from "./teaching.ts";

type Step = NonNullable<CmacInspection["step"]>;

const RANGE = [-1, 1] as const;
const HEIGHTS = [-1.2, 1.2] as const;
const LINE = { x: RANGE, size: 480 };
const RUN = { run: "curve" };

const box = (left: number, right: number, bottom: number, top: number) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/** Each active tile as a faint band. Where more of them overlap, the last step changed more. */
function drawReach(painter: Painter, { tiles }: Step): void {
  for (const [[left, right]] of tiles) {
    painter.line(box(left, right, ...HEIGHTS), {
      width: 0,
      fill: painter.palette.positive,
      opacity: 0.22 / tiles.length,
    });
  }
}

function tilings(stage: CmacStage, step: Step | null | undefined) {
  const { t, palette } = stage;
  const { tilings: count, tiles } = stage.shown;
  const cells = stage.probe<CmacWeights>("weights", undefined, RUN)?.cells.flat() ?? [];
  const owners = stage.probe<number[][]>("tileCells", undefined, { ...RUN, refresh: "edit" }) ?? [];
  const deepest = Math.max(...extent(cells).map(Math.abs), 0.5 / count);
  const draw = (painter: Painter) => {
    const brick = (tiling: number, tile: number) => {
      const left = -1 + (2 * (tile - tiling / count)) / tiles;
      return box(left + 0.005, left + 2 / tiles - 0.005, count - tiling - 0.92, count - tiling - 0.08);
    };
    owners.forEach((row, tiling) =>
      row.forEach((cell, tile) => {
        const active = step?.active[tiling] === cell;
        const fill = diverging(palette, (0.8 * cells[cell]) / deepest);
        painter.line(brick(tiling, tile), { fill, colour: active ? palette.ink : palette.line, width: active ? 2 : 1 });
      }),
    );
    if (step)
      painter.line(
        [0, count].map((y) => [step.input[0], y]),
        { width: 1.5, dash: [3, 4] },
      );
  };
  return html`${canvas({ label: t("tilings.label"), x: RANGE, y: [0, count], height: stage.width > 620 ? 168 : 128, draw })}
    <p class="note">${t("tilings.label")}</p>`;
}

export function curvePanel(stage: CmacStage) {
  const { t, palette } = stage;
  const rows = stage.probe<Rows>("rows", undefined, { ...RUN, refresh: "edit" });
  const learnt = stage.probe<Surface>("surface", LINE, RUN)?.outputs[0];
  const rival = stage.shown.rival ? stage.probe<Surface>("surface", LINE, { run: "rival" })?.outputs[0] : undefined;
  const step = stage.probe<CmacInspection>("inspect", undefined, RUN)?.step;
  const { tools, drawing } = teachingTools(stage);

  const draw = (painter: Painter) => {
    if (step) drawReach(painter, step);
    painter.curve([0, 0], { colour: palette.line, width: 1 });
    rows?.inputs.forEach(([x], row) =>
      painter.mark([x, rows.targets![row][0]], { colour: palette.negative, size: 4.5 }),
    );
    if (rival) painter.curve(rival, { colour: palette.classes[3], width: 2.5, dash: [7, 6] });
    if (learnt) painter.curve(learnt, { width: 2.5 });
    if (!step) return;
    const [[x], [before], [target]] = [step.input, step.output, step.target];
    painter.line(
      [HEIGHTS[0], before].map((y) => [x, y]),
      { width: 1.5, dash: [3, 4] },
    );
    painter.arrow([x, before], [x, before + step.change[0] * step.active.length], {
      colour: palette.positive,
      width: 3,
    });
    painter.mark([x, target], { class: 3, colour: palette.positive, size: 7 });
  };
  const teach = ([x, y]: Point) => stage.edit("present", { input: [x], target: [y] });
  return panel(
    stage,
    { name: "fit", title: t("fit.title"), tools },
    plane({
      label: t("curve.label"),
      x: RANGE,
      y: HEIGHTS,
      aspect: stage.width > 900 ? 1.9 : 1.4,
      axes: false,
      draw,
      onTap: teach,
      onStroke: drawing ? teach : undefined,
    }),
    tilings(stage, step),
    legend([
      { label: t("fit.samples"), colour: palette.negative },
      { label: t("fit.last"), class: 3, colour: palette.positive },
      { label: "CMAC", colour: palette.ink, line: true },
      ...(rival ? [{ label: t("fit.rival"), colour: palette.classes[3], line: true, hollow: true }] : []),
    ]),
  );
}
