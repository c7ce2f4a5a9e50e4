// One input: the learnt curve, and under it the tilings whose cells add up to it.
import {
  canvas,
  diverging,
  extent,
  html,
  legend,
  mix,
  type Painter,
  panel,
  plane,
  type Point,
  type Rows,
  type Surface,
} from "#kit";
import type { CmacInspection, CmacWeights } from "../../api/models/local.ts";
import { box } from "../../views/marks.ts";
import type { CmacStage } from "./settings.ts";
import { teachingTools } from "./teaching.ts";

type Step = NonNullable<CmacInspection["step"]>;

const RANGE = [-1, 1] as const;
const HEIGHTS = [-1.2, 1.2] as const;
const LINE = { x: RANGE, size: 480 };
const RUN = { run: "curve" };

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

const ownersOf = (stage: CmacStage) =>
  stage.probe<number[][]>("tileCells", undefined, { ...RUN, refresh: "edit" }) ?? [];

/** The band between the curve and where it lay before the last step. A shared cell shows it far away too. */
function drawChange(
  painter: Painter,
  learnt: ArrayLike<number>,
  { active, change }: Step,
  owners: number[][],
  tiles: number,
): void {
  const now = Array.from(learnt, (y, place) => [(2 * place) / (learnt.length - 1) - 1, y]);
  const before = now.map(([x, y]) => {
    const cells = owners.map((row, tiling) => row[Math.floor(((x + 1) / 2) * tiles + tiling / owners.length)]);
    return [x, y - change[0] * cells.flatMap((cell) => active.filter((own) => own === cell)).length];
  });
  painter.line([...now, ...before.reverse()], { width: 0, fill: painter.palette.positive, opacity: 0.45 });
}

function tilings(stage: CmacStage, step: Step | null | undefined) {
  const { t, palette } = stage;
  const { tilings: count, tiles } = stage.shown;
  const cells = stage.probe<CmacWeights>("weights", undefined, RUN)?.cells.flat() ?? [];
  const owners = ownersOf(stage);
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
  return canvas({ label: t("tilings.label"), x: RANGE, y: [0, count], height: stage.width > 620 ? 168 : 128, draw });
}

export function curvePanel(stage: CmacStage) {
  const { t, palette } = stage;
  const rows = stage.probe<Rows>("rows", undefined, { ...RUN, refresh: "edit" });
  const learnt = stage.probe<Surface>("surface", LINE, RUN)?.outputs[0];
  const rival = stage.shown.rival ? stage.probe<Surface>("surface", LINE, { run: "rival" })?.outputs[0] : undefined;
  const step = stage.probe<CmacInspection>("inspect", undefined, RUN)?.step;
  const [{ tools, drawing }, owners] = [teachingTools(stage), ownersOf(stage)];

  const draw = (painter: Painter) => {
    if (step) drawReach(painter, step);
    if (step && learnt) drawChange(painter, learnt, step, owners, stage.shown.tiles);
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
      { label: t("fit.change"), class: 0, colour: mix(palette.paper, palette.positive, 0.5) },
      { label: "CMAC", colour: palette.ink, line: true },
      ...(rival ? [{ label: t("fit.rival"), colour: palette.classes[3], line: true, hollow: true }] : []),
    ]),
    html`<p class="note">${t("tilings.label")}</p>`,
  );
}
