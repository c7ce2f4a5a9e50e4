// The map in the space of its inputs: each unit at its weights, tied to its neighbours.
import { button, html, legend, nothing, type Painter, panel, plane, type Point, type Rows } from "#kit";
import type { SomInspection, SomStep, SomWeights } from "../../api/models/local.ts";
import { cloth } from "./cloth.ts";
import { MAX_DABS, type SomStage } from "./settings.ts";

const DAB_GAP = 0.04;
const BRUSH_RADIUS = 0.08;

function drawStep(painter: Painter, units: number[][], { input, winner, shares, learningRate }: SomStep): void {
  const { ink, paper } = painter.palette;
  units.forEach((unit, index) => {
    const nearness = shares[index] / learningRate;
    if (nearness > 0.1) painter.circle(unit, 4 + 5 * nearness, { width: 2, opacity: nearness });
  });
  painter.line([winner.before, input], { dash: [3, 5] });
  painter.circle(winner.before, 3, { fill: paper, width: 1 });
  painter.mark(input, { class: 3, colour: ink, size: 8 });
}

export function netPanel(stage: SomStage) {
  const { t, palette, shown } = stage;
  const points = stage.probe<Rows>("rows", undefined, { refresh: "edit" })?.inputs;
  const units = stage.probe<SomWeights>("weights")?.prototypes;
  const { grid, step } = stage.probe<SomInspection>("inspect") ?? {};
  const aspect = stage.width > 900 ? 1.15 : 1;
  const brush = stage.local("brush", { on: false, stroke: [] as number[][] });
  const isBlank = brush.on && !shown.dabs.length;

  const drawInputs = (painter: Painter) => {
    const { context } = painter;
    context.fillStyle = palette.muted;
    context.globalAlpha = 0.35;
    if (!isBlank) for (const [x, y] of points ?? []) context.fillRect(painter.x(x) - 1.5, painter.y(y) - 1.5, 3, 3);
  };
  const hasNet = units && grid && units.length === grid[0] * grid[1] && !isBlank;
  const drawInHand = (painter: Painter) => {
    for (const dab of brush.stroke)
      painter.circle(dab, (BRUSH_RADIUS * painter.height) / 2, { width: 0, fill: palette.muted, opacity: 0.2 });
    if (hasNet && step) drawStep(painter, units, step);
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
      depends: [points, isBlank],
      draw: drawInputs,
      layers: [{ draw: hasNet ? cloth(palette, units, grid, shown.net === "hexagonal") : [] }, { draw: drawInHand }],
      onTap: (input) => stage.edit("present", { input }),
      onStroke: brush.on ? dab : undefined,
      onStrokeEnd: finishStroke,
    }),
    legend([
      { label: t("net.input"), class: 3, colour: palette.ink },
      { label: t("net.unit"), colour: palette.positive },
      { label: t("net.winner"), colour: palette.ink, hollow: true },
    ]),
  );
}
