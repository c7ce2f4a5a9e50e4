// The fit that the weights give, the rate against its limits, and the last step's numbers.
import {
  canvas,
  formatNumber,
  type Handle,
  html,
  mix,
  NeuroslateError,
  nothing,
  type Painter,
  panel,
  plane,
  type Point,
  slider,
  type Surface,
} from "#kit";
import type { SingleLayerInspection } from "../../api/models/linear.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { equation, operand, sums, tuple } from "../../views/sums.ts";
import {
  type AdalineStage,
  colourOf,
  curvatureOf,
  FEWEST_POINTS,
  HIGHEST_RATE,
  INPUTS,
  MOST_POINTS,
  RULES,
  TARGETS,
} from "./settings.ts";

/** Half the thumb of a slider, so that the bars line up with its track. */
const THUMB = 11;

const stepOf = (stage: AdalineStage, run: string) =>
  stage.probe<SingleLayerInspection>("inspect", undefined, { run })?.step;

export function fitPanel(stage: AdalineStage) {
  const { t, palette } = stage;
  const { points } = stage.settings;
  const curves = RULES.map((run) => stage.probe<Surface>("surface", { x: INPUTS, size: 60 }, { run })?.outputs[0]);
  const [exact, step] = [curvatureOf(stage)?.solution[0], stepOf(stage, "sample")];
  const draw = (painter: Painter) => {
    if (exact) painter.boundary([exact.w[0][0], -1], exact.b[0], { width: 1.5, dash: [5, 5] });
    for (const index of [1, 0])
      if (curves[index]) painter.curve(curves[index], { colour: colourOf(palette, RULES[index]), width: 2.5 });
    if (step && stage.state !== "done")
      painter.circle([step.inputs[0], step.targets[0]], 13, { colour: palette.negative });
    for (const point of points) painter.mark(point, { colour: palette.ink, size: 6.5 });
  };
  const rounded = (at: Point) => at.map((value) => Number(value.toFixed(2)));
  const replace = (row: number, ...next: number[][]) => {
    const kept = stage.settings.points.flatMap((point, place) => (place === row ? next : [point]));
    if (kept.length >= FEWEST_POINTS) void setAndFinish(stage, { points: kept });
  };
  const handles = points.map((at, row): Handle => ({
    at,
    label: t("fit.point", { number: row + 1 }),
    onMove: (to) => replace(row, rounded(to)),
    onTap: () => replace(row),
    onRemove: () => replace(row),
  }));
  const add = (at: Point) => {
    if (points.length < MOST_POINTS) void setAndFinish(stage, { points: [...points, rounded(at)] });
    else stage.complain(new NeuroslateError("too-large", { what: "rows", count: MOST_POINTS + 1, limit: MOST_POINTS }));
  };
  const aspect = stage.width < 900 ? 1.8 : 2.3;
  const figure = plane({ label: t("fit.label"), x: INPUTS, y: TARGETS, aspect, draw, handles, onTap: add });
  return panel(stage, { name: "fit", title: t("fit.title") }, figure);
}

export function ratePanel(stage: AdalineStage) {
  const { t, palette } = stage;
  const label = t("setting.learningRate");
  if (stage.hides("learningRate", label)) return nothing;
  const [curvature, value] = [curvatureOf(stage), stage.settings.learningRate];
  const draw = (painter: Painter) => {
    const x = (rate: number) =>
      THUMB + ((painter.width - 2 * THUMB) * (Math.min(rate, HIGHEST_RATE) - 0.01)) / (HIGHEST_RATE - 0.01);
    [curvature!.batchLimit, curvature!.sampleLimit!].forEach((limit, index) => {
      const y = 12 + 25 * index;
      const bar = (from: number, to: number, fill: string) =>
        painter.path((context) => context.rect(x(from), y - 10, x(to) - x(from), 20), { fill, width: 0 });
      bar(0.01, limit, mix(palette.paper, colourOf(palette, RULES[index]), 0.35));
      bar(limit, HIGHEST_RATE, palette.well);
      const text = t(`rate.${RULES[index]}`, { limit: formatNumber(limit) });
      painter.text([x(HIGHEST_RATE) - 5, y], text, { align: "right", size: 12 });
    });
    painter.mark([x(curvature!.bestRate), 12], { class: 4, colour: palette.ink, size: 5 });
    const best = t("rate.best", { rate: formatNumber(curvature!.bestRate) });
    if (x(curvature!.bestRate) > 80) painter.text([x(curvature!.bestRate) - 9, 12], best, { align: "right", size: 12 });
    painter.line(
      [
        [x(value), 0],
        [x(value), 49],
      ],
      { width: 1.5 },
    );
  };
  const onChange = (learningRate: number) => setAndFinish(stage, { learningRate });
  const limits = curvature && {
    batch: formatNumber(curvature.batchLimit),
    sample: formatNumber(curvature.sampleLimit),
    best: formatNumber(curvature.bestRate),
  };
  return html`<div>
    ${slider({ label: `${label} η`, value, min: 0.01, max: HIGHEST_RATE, step: 0.01, onChange })}
    ${limits ? canvas({ label: t("rate.label", limits), height: 49, draw }) : html`<p class="note">${t("rate.sigmoid")}</p>`}
  </div>`;
}

export function workingPanel(stage: AdalineStage) {
  const { t } = stage;
  const [batch, sample] = RULES.map((run) => stepOf(stage, run));
  const curved = stage.shown.activation !== "linear";
  const share = curved ? "e y(1 − y) (x, 1)" : "e (x, 1)";
  const changeOf = ({ change: [{ w, b }] }: NonNullable<typeof batch>) => [w[0][0], b[0]];
  const name = (run: string) => html`<p class="note">${t(`step.${run}`)}</p>`;
  const factors = sample && [sample.rate, sample.errors[0], ...(curved ? sample.slopes : [])].map(operand).join("×");
  const content = sums(
    [5, 8],
    name("sample"),
    equation(
      "e = t − y",
      sample ? `${formatNumber(sample.targets[0])} − ${operand(sample.outputs[0])}` : "",
      sample ? formatNumber(sample.errors[0]) : "",
    ),
    equation(
      `Δ(w, b) = η ${share}`,
      sample ? `${factors}×${tuple([...sample.inputs, 1])}` : "",
      sample ? tuple(changeOf(sample)) : "",
    ),
    name("batch"),
    equation(
      `Δ(w, b) = η ⟨${share}⟩`,
      batch ? `${batch.rate}×${tuple(changeOf(batch).map((part) => part / batch.rate))}` : "",
      batch ? tuple(changeOf(batch)) : "",
    ),
  );
  return stage.hides("working", t("step.title")) ? nothing : content;
}
