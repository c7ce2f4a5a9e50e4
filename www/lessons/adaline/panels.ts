// The fit that the weights give, the rate against its limits, the errors by epoch, and the last step's numbers.
import {
  canvas,
  chart,
  formatNumber,
  type Handle,
  type History,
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
import { equation, putIn, working } from "../../views/working.ts";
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
/** So that a rule that blows up does not flatten the other. */
const HEADROOM = 30;
/** An error below this is only rounding, which would stretch a logarithmic axis. */
const PERFECT_FIT = 1e-9;

const stepOf = (stage: AdalineStage, run: string) =>
  stage.probe<SingleLayerInspection>("inspect", undefined, { run })?.step;

export function fitPanel(stage: AdalineStage) {
  const { t, palette } = stage;
  const { points } = stage.settings;
  const curves = RULES.map((run) => stage.probe<Surface>("surface", { x: INPUTS, size: 60 }, { run })?.outputs[0]);
  const [exact, step] = [curvatureOf(stage)?.solution[0], stepOf(stage, "sample")];
  const outputs = stage.probe<{ outputs: number[][] }>("predict")?.outputs;
  const draw = (painter: Painter) => {
    // The batch rule's misses, whose mean square is the height on the bowl.
    stage.shown.points.forEach(([x, target], row) => {
      if (outputs?.[row])
        painter.line(
          [
            [x, target],
            [x, outputs[row][0]],
          ],
          { colour: palette.positive, width: 5, opacity: 0.3 },
        );
    });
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
  const aspect = stage.width < 900 ? 1.35 : 1.3;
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

export function errorsPanel(stage: AdalineStage) {
  const { t, palette } = stage;
  const series = RULES.map((run) => {
    const history = stage.probe<History>("history", undefined, { run });
    // After a rewind the history runs ahead.
    const x = history?.epochs.filter((epoch) => epoch <= (stage.status(run)?.epoch ?? 0)) ?? [];
    const y = history?.curves[0]?.slice(0, x.length) ?? [];
    return { x, y, colour: colourOf(palette, run), name: t(`rule.${run}`), width: run === "batch" ? 3 : 2 };
  });
  const least = stage.status("exact")?.stopped ? stage.status("exact")!.measures[0] : undefined;
  const ceiling = HEADROOM * series[0].y[0];
  const figure = chart({
    label: t("errors.label"),
    series,
    rules: least && least > PERFECT_FIT ? [{ axis: "y", at: least, label: t("rule.exact") }] : [],
    x: { title: t("run.epoch"), min: 0, include: [stage.shown.epochs] },
    y: { log: true, max: ceiling && series.some(({ y }) => y.some((error) => error > ceiling)) ? ceiling : undefined },
    height: 160,
  });
  return panel(stage, { name: "chart", title: t("chart.title") }, figure);
}

export function workingPanel(stage: AdalineStage) {
  const { t } = stage;
  // The step that ends a diverged run is undone, and its numbers no longer add up.
  const [batch, sample] = RULES.map((run) => {
    const step = stepOf(stage, run);
    return step && stage.status(run)?.stopped !== "diverged"
      ? { ...step, change: [step.change[0].w[0][0], step.change[0].b[0]] }
      : undefined;
  });
  const curved = stage.shown.activation !== "linear";
  const share = curved ? "e y(1 − y) (x, 1)" : "e (x, 1)";
  const miss = sample && putIn`${sample.targets[0]} − ${sample.outputs[0]}`;
  const pull =
    sample &&
    putIn`${sample.rate}×${sample.errors[0]}${curved ? putIn`×${sample.slopes[0]}` : ""}×${[...sample.inputs, 1]}`;
  const meanPull = batch && putIn`${batch.rate}×${batch.change.map((part) => part / batch.rate)}`;
  const lines = [
    { says: t("step.error"), sum: equation("e = t − y", miss, sample?.errors[0]) },
    { says: t("step.sample"), sum: equation(`Δ(w, b) = η ${share}`, pull, sample?.change) },
    { says: t("step.batch"), sum: equation(`Δ(w, b) = η ⟨${share}⟩`, meanPull, batch?.change) },
  ];
  return panel(stage, { name: "working", title: t("step.title") }, working(lines, "", 4.1));
}
