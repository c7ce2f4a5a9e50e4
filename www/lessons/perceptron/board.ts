// The points, the line and the weight vector, with the last step drawn in.
import {
  formatNumber,
  type Handle,
  html,
  icon,
  type Layer,
  legend,
  NeuroslateError,
  type Painter,
  panel,
  plane,
  type Point,
  segments,
  swatch,
} from "#kit";
import type { SingleLayerInspection, SingleLayerStep, WeightTrail } from "../../api/models/linear.ts";
import { clip, drawGripArrow, type Line, lineGrips, shade, square } from "../../views/half-plane.ts";
import { EDGE, reachOf, shownAt, SPAN } from "./places.ts";
import { MOST_POINTS, type PerceptronStage, proofOf } from "./settings.ts";

const LONGEST_ARROW = 1.05;
const EARLIER_LINES = 4;

type Tool = 0 | 1 | "erase" | "line";

const lineOf = ([{ w, b }]: Layer[]): Line => ({ w: w[0], b: b[0] });

/** The new weight vector as the old one plus the change. All three shrink alike where they would not fit. */
function drawVectors(painter: Painter, now: Point, before?: Point): void {
  const { muted, bad } = painter.palette;
  const scale = Math.min(1, LONGEST_ARROW / Math.max(reachOf(now), reachOf(before ?? now)));
  const [tip, oldTip] = [now, before].map((vector) => vector?.map((weight) => weight * scale));
  if (oldTip) {
    painter.arrow([0, 0], oldTip, { colour: muted, width: 1.5 });
    painter.arrow(oldTip, tip!, { colour: bad, width: 2, dash: [5, 5] });
  }
  if (!reachOf(now)) return;
  painter.arrow([0, 0], tip!, { width: 3 });
  const away = 14 / Math.hypot(...now);
  painter.text(tip!, "w", { bold: true, size: 16, offset: [now[0] * away, -now[1] * away] });
}

/** Where the line has been, fainter the longer ago. */
function drawEarlierLines(painter: Painter, trail: number[][]): void {
  trail
    .slice(-EARLIER_LINES - 1, -1)
    .reverse()
    .forEach(([first, second, bias], age) =>
      painter.boundary([first, second], bias, { width: 1.2, opacity: 0.3 * (1 - age / EARLIER_LINES) }),
    );
}

/** The best line, and the strip of half-width γ that holds no point. */
function drawMargin(painter: Painter, [first, second, bias]: number[], margin: number): void {
  const [w, colour] = [[first, second], painter.palette.good];
  const strip = clip(clip(square(SPAN), { w, b: bias + margin }), { w, b: bias - margin }, false);
  painter.line(strip, { fill: colour, width: 0, opacity: 0.16 });
  painter.boundary(w, bias, { colour, dash: [2, 6] });
}

function drawPoints(painter: Painter, points: number[][], outputs?: number[][], step?: SingleLayerStep | null): void {
  const { good, bad, muted } = painter.palette;
  points.forEach((point, row) => {
    const at = shownAt(point);
    if (reachOf(point) > EDGE) {
      painter.arrow(
        at,
        at.map((value) => value * 1.15),
        { colour: muted },
      );
      const [align, offset] = at[0] < 0 ? (["left", 22] as const) : (["right", -22] as const);
      painter.text(at, `(${formatNumber(point[0])}, ${formatNumber(point[1])})`, { align, offset: [offset, 0] });
    }
    if (row === step?.row) painter.circle(at, 18, { colour: step.errors[0] ? bad : good, width: 3 });
    painter.mark(at, { class: point[2], size: 9, hollow: outputs && outputs[row]?.[0] !== point[2] });
  });
}

function pointHandles(stage: PerceptronStage, erasing: boolean): Handle[] {
  const replace = (row: number, ...next: number[][]) => {
    const points = stage.settings.points.flatMap((point, place) => (place === row ? next : [point]));
    if (points.length) void stage.set({ points });
  };
  return stage.settings.points.map((point, row) => ({
    at: shownAt(point),
    label: stage.t("board.point", { number: row + 1, target: point[2] }),
    onMove: (to) => replace(row, [...to.map((value) => Number(value.toFixed(2))), point[2]]),
    onTap: () => (erasing ? replace(row) : replace(row, [point[0], point[1], 1 - point[2]])),
    onRemove: () => replace(row),
  }));
}

export function boardPanel(stage: PerceptronStage) {
  const { t, palette, settings } = stage;
  const hand = stage.local<{ tool: Tool }>("hand", { tool: 1 });
  const [weights, proof] = [stage.probe<Layer[]>("weights"), proofOf(stage)];
  const step = stage.probe<SingleLayerInspection>("inspect")?.step;
  const outputs = stage.probe<{ outputs: number[][] }>("predict")?.outputs;
  const trail = stage.probe<WeightTrail>("trail");
  const line = weights && lineOf(weights);
  const grips =
    hand.tool === "line" && line
      ? lineGrips(line, {
          span: SPAN,
          held: stage.local("held", {}),
          scale: 0.5,
          labels: [t("board.slide"), t("board.turn")],
          onChange: async ({ w, b }) => (await stage.set({ startingWeights: [...w, b] })) && stage.reset(),
        })
      : undefined;
  const draw = (painter: Painter) => {
    const hasLine = line && (reachOf(line.w) || line.b);
    if (hasLine) for (const fires of [false, true]) shade(painter, clip(square(SPAN), line, fires), fires);
    else painter.line(square(SPAN), { fill: palette.neutral, width: 0 });
    for (const axis of [
      [1, 0],
      [0, 1],
    ])
      painter.boundary(axis, 0, { colour: palette.muted, width: 1, opacity: 0.3 });
    if (settings.showBest && proof?.separable) drawMargin(painter, proof.separator, proof.margin);
    drawEarlierLines(painter, trail?.weights ?? []);
    const before = step?.errors[0] ? lineOf(step.before) : undefined;
    if (before) painter.boundary(before.w, before.b, { colour: palette.muted, width: 1.5, dash: [6, 6] });
    if (line) painter.boundary(line.w, line.b, { width: 3 });
    if (grips) drawGripArrow(painter, grips);
    else if (line) drawVectors(painter, line.w, before?.w);
    drawPoints(
      painter,
      settings.points,
      hasLine ? outputs : undefined,
      stage.status()?.stopped === "goal" ? null : step,
    );
  };
  const add = (at: Point) => {
    if (typeof hand.tool !== "number") return;
    if (settings.points.length < MOST_POINTS)
      void stage.set({ points: [...settings.points, [...at.map((value) => Number(value.toFixed(2))), hand.tool]] });
    else stage.complain(new NeuroslateError("too-large", { what: "rows", count: MOST_POINTS + 1, limit: MOST_POINTS }));
  };
  const linePicture = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d="M3 19 21 9M12 14 7.5 6m-.5 4 .5-4 3.7 1.7" />
  </svg>`;
  const tools = segments<Tool>({
    label: t("board.tools"),
    value: hand.tool,
    onChange: (tool) => (hand.tool = tool),
    options: [
      ...([1, 0] as const).map((value) => ({
        value,
        label: t("board.add", { target: value }),
        picture: swatch({ class: value }),
        bare: true,
      })),
      { value: "erase", label: t("board.erase"), picture: icon("erase"), bare: true },
      { value: "line", label: t("board.line"), picture: linePicture, bare: true },
    ],
  });
  const handles = grips ?? pointHandles(stage, hand.tool === "erase");
  return panel(
    stage,
    { name: "plane", title: t("board.title"), tools },
    plane({ label: t("board.label"), x: SPAN, y: SPAN, axes: ["x₁", "x₂"], draw, handles, onTap: add }),
    legend([
      { label: "t = 1", class: 1 },
      { label: "t = 0", class: 0 },
      { label: t("board.wrong"), colour: palette.muted, hollow: true },
      { label: t("board.before"), colour: palette.muted, line: true, hollow: true },
      { label: t("board.earlier"), colour: palette.line, line: true },
    ]),
  );
}
