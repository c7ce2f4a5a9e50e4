// The error over the plane of the two weights, with each rule's path on it.
import { formatNumber, legend, type Painter, panel, plane, type Point, type Range } from "#kit";
import type { AdalineCurvature, WeightTrail } from "../../api/models/linear.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { drawWay, errorMap } from "../../views/error-surface.ts";
import { type AdalineStage, colourOf, curvatureOf, RULES } from "./settings.ts";

const SPANS: Record<string, { x: Range; y: Range }> = {
  linear: { x: [-1.2, 1.8], y: [-1.3, 1.7] },
  sigmoid: { x: [-4, 8], y: [-7, 5] },
};
const SIZE = 72;

function drawAxes(painter: Painter, { axes, eigenvalues, solution }: AdalineCurvature): void {
  const centre = [solution[0].w[0][0], solution[0].b[0]];
  axes.forEach((axis, index) => {
    const reach = (axis[1] < 0 ? -1 : 1) * (index ? 1.45 : 1.05);
    const at = (share: number) => centre.map((value, part) => value + share * reach * axis[part]);
    painter.line([at(-1), at(1)], { colour: painter.palette.muted, width: 1, dash: [4, 5] });
    const text = `${index ? "λ₂" : "λ₁"} = ${formatNumber(Number(eigenvalues[index].toFixed(6)))}`;
    painter.text(at(1), text, { offset: [0, -10] });
  });
}

export function bowlPanel(stage: AdalineStage) {
  const { t, palette } = stage;
  const span = SPANS[stage.shown.activation];
  const bowl = stage.probe<{ losses: Float32Array }>("bowl", { ...span, size: SIZE }, { refresh: "edit" });
  const curvature = curvatureOf(stage);
  const trails = RULES.map((run) => stage.probe<WeightTrail>("trail", undefined, { run })?.weights ?? []);
  const [terraces, edges] = errorMap(bowl?.losses, 0.5);
  const draw = (painter: Painter) => {
    for (const index of [1, 0]) {
      const [trail, colour] = [trails[index], colourOf(palette, RULES[index])];
      drawWay(painter, trail, { ...span, colour, width: index ? 1.5 : 2.5, dot: index ? 2 : 3.5 });
      if (trail.length) painter.mark(trail.at(-1)!, { class: 1 - index, size: 7 });
    }
    if (curvature) drawAxes(painter, curvature);
    if (curvature)
      painter.mark([curvature.solution[0].w[0][0], curvature.solution[0].b[0]], {
        class: 3,
        colour: palette.ink,
        size: 5,
      });
    painter.text(stage.settings.startingWeights, t("bowl.start"), { offset: [0, 23], bold: true });
  };
  const start = (to: Point) =>
    void setAndFinish(stage, { startingWeights: to.map((value) => Number(value.toFixed(2))) });
  const handles = [{ at: stage.settings.startingWeights, label: t("bowl.start"), grip: true, onMove: start }];
  const entry = (run: string) =>
    t("bowl.entry", { rule: t(`rule.${run}`), error: formatNumber(stage.status(run)?.measures[0]) });
  return panel(
    stage,
    { name: "bowl", title: t("bowl.title") },
    plane({
      label: t("bowl.label"),
      ...span,
      axes: ["w", "b"],
      ...terraces,
      layers: [edges, { draw }],
      handles,
      onTap: start,
    }),
    legend([
      ...RULES.map((run, index) => ({ label: entry(run), class: 1 - index })),
      ...(curvature ? [{ label: entry("exact"), class: 3, colour: palette.ink }] : []),
    ]),
  );
}
