// The map in the space of its inputs: each unit at its weights, tied to its neighbours.
import { button, html, legend, nothing, type Painter, panel, plane, type Point, type Rows } from "#kit";
import type { SomInspection, SomStep, SomWeights } from "../../api/models/local.ts";
import type { SomStage } from "./lesson.ts";

export const MAX_DABS = 600;
const DAB_GAP = 0.04;
const BRUSH_RADIUS = 0.08;

/** The units to the right of and below each unit, so that every link is drawn once. */
function links(units: number, columns: number, hexagonal: boolean): number[][] {
  const pairs = [];
  for (let unit = 0; unit < units; unit++) {
    const column = unit % columns;
    const slant = Math.floor(unit / columns) % 2 ? 1 : -1;
    if (column + 1 < columns) pairs.push([unit, unit + 1]);
    if (unit + columns >= units) continue;
    pairs.push([unit, unit + columns]);
    if (hexagonal && column + slant >= 0 && column + slant < columns) pairs.push([unit, unit + columns + slant]);
  }
  return pairs;
}

function drawStep(painter: Painter, units: number[][], { input, winner, shares, learningRate }: SomStep): void {
  const { negative, positive, paper } = painter.palette;
  units.forEach((unit, index) => {
    const nearness = shares[index] / learningRate;
    if (nearness > 0.03)
      painter.circle(unit, 3 + 5 * nearness, { width: 0, fill: positive, opacity: 0.2 + 0.8 * nearness });
  });
  painter.line([winner.before, input], { colour: negative, dash: [3, 5] });
  painter.circle(winner.before, 6, { colour: positive, fill: paper });
  painter.mark(winner.after, { colour: positive, size: 9 });
  painter.mark(input, { class: 3, colour: negative, size: 9 });
}

export function netPanel(stage: SomStage) {
  const { t, palette, shown } = stage;
  const points = stage.probe<Rows>("rows", undefined, { refresh: "edit" })?.inputs;
  const units = stage.probe<SomWeights>("weights")?.prototypes;
  const { grid, step } = stage.probe<SomInspection>("inspect") ?? {};
  const aspect = stage.width > 900 ? 1.15 : 1;
  const brush = stage.local("brush", { on: false, stroke: [] as number[][] });

  const draw = (painter: Painter) => {
    const { context } = painter;
    context.fillStyle = palette.negative;
    context.globalAlpha = 0.45;
    if (!brush.on || shown.dabs.length)
      for (const [x, y] of points ?? []) context.fillRect(painter.x(x) - 1.5, painter.y(y) - 1.5, 3, 3);
    for (const dab of brush.stroke)
      painter.circle(dab, (BRUSH_RADIUS * painter.height) / 2, { width: 0, fill: palette.negative, opacity: 0.2 });
    context.globalAlpha = 1;
    if (!units || !grid || (brush.on && !shown.dabs.length)) return;
    const trace = () => {
      for (const [from, to] of links(units.length, grid[1], shown.net === "hexagonal")) {
        context.moveTo(painter.x(units[from][0]), painter.y(units[from][1]));
        context.lineTo(painter.x(units[to][0]), painter.y(units[to][1]));
      }
    };
    painter.path(trace, { width: shown.net === "chain" ? 2.5 : 1.3, opacity: 0.75 });
    for (const unit of units) painter.circle(unit, units.length > 300 ? 1.8 : 3, { width: 0, fill: palette.ink });
    if (step) drawStep(painter, units, step);
  };

  const dab = (at: Point) => {
    const last = brush.stroke.at(-1);
    const isNew = !last || Math.hypot(last[0] - at[0], last[1] - at[1]) > DAB_GAP;
    if (isNew && brush.stroke.length < MAX_DABS) brush.stroke = [...brush.stroke, [...at]];
  };
  const finishStroke = async () => {
    const dabs = [...stage.settings.dabs, ...brush.stroke].slice(-MAX_DABS);
    brush.stroke = [];
    if (await stage.set({ dabs })) await stage.play();
  };
  const tools = html`${button({ label: t("net.draw"), icon: "brush", kind: "quiet", pressed: brush.on, onClick: () => (brush.on = !brush.on) })}
  ${shown.dabs.length ? button({ label: t("net.clear"), icon: "trash", bare: true, kind: "quiet", onClick: () => stage.set({ dabs: [] }) }) : nothing}`;
  return panel(
    stage,
    { name: "net", title: t("net.title"), tools },
    plane({
      label: t("net.label"),
      x: [-aspect, aspect],
      y: [-1, 1],
      aspect,
      axes: false,
      draw,
      onTap: (input) => stage.edit("present", { input }),
      onStroke: brush.on ? dab : undefined,
      onStrokeEnd: finishStroke,
    }),
    legend([
      { label: t("net.input"), class: 3, colour: palette.negative },
      { label: t("net.unit"), colour: palette.ink },
      { label: t("net.winner"), colour: palette.positive },
    ]),
  );
}
