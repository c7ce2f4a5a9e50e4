// Two inputs: the learnt surface, with the active tiles as overlapping squares.
import { html, legend, type Painter, panel, plane, type Point, segments, type Surface } from "#kit";
import type { CmacInspection } from "../../api/models/local.ts";
import type { CmacStage } from "./settings.ts";
import { teachingTools } from "./teaching.ts";

const RANGE = [-1, 1] as const;
const RUN = { run: "surface" };

export function surfacePanel(stage: CmacStage) {
  const { t, palette } = stage;
  const surface = stage.probe<Surface>("surface", { x: RANGE, y: RANGE, size: 128 }, RUN);
  const step = stage.probe<CmacInspection>("inspect", undefined, RUN)?.step;
  const { tools, drawing } = teachingTools(stage);
  const brush = stage.local("height", { target: 1 });

  const drawSurface = (painter: Painter) =>
    surface && painter.field({ size: surface.size, outputs: surface.outputs }, 0.95);
  const drawStep = (painter: Painter) => {
    for (const [[left, right], [bottom, top]] of step?.tiles ?? []) {
      const [x, y] = [painter.x(left), painter.y(top)];
      painter.path((context) => context.rect(x, y, painter.x(right) - x, painter.y(bottom) - y), {
        width: 1.2,
        opacity: 0.65,
      });
    }
    if (step) painter.mark(step.input, { class: 3, colour: palette.ink, size: 6 });
  };
  const teach = (input: Point) => stage.edit("present", { input, target: [brush.target] });
  const options = [1, -1].map((value) => ({ value, label: t(value > 0 ? "teach.high" : "teach.low") }));
  return panel(
    stage,
    { name: "fit", title: t("fit.title"), tools },
    plane({
      label: t("surface.label"),
      x: RANGE,
      y: RANGE,
      axes: false,
      draw: [drawSurface, drawStep],
      onTap: teach,
      onStroke: drawing ? teach : undefined,
    }),
    html`<div class="row spread">
      ${legend([
        { label: t("network.positive"), colour: palette.positive },
        { label: t("network.negative"), colour: palette.negative },
        { label: t("surface.active"), class: 0, colour: palette.ink, hollow: true },
      ])}
      ${segments({ label: t("teach.height"), value: brush.target, options, onChange: (target) => (brush.target = target) })}
    </div>`,
  );
}
