// The labelled points, the prototypes and their regions.
import {
  button,
  clamp,
  classColour,
  type Handle,
  html,
  legend,
  nothing,
  padded,
  type Painter,
  panel,
  plane,
  inParts,
  type Point,
  type Range,
  type Rows,
  segments,
  select,
  swatch,
} from "#kit";
import type { LvqInspection, LvqWeights } from "../../api/models/local.ts";
import type { NetworkSummary } from "../../api/types.ts";
import { nameIn } from "../../views/rule.ts";
import { runOn } from "../../views/run-on.ts";
import { POINTS_AT_ONCE, scatter } from "../../views/scatter.ts";
import { frontier, nearest, regions } from "./regions.ts";
import { type LvqStage, MAX_EXTRA } from "./settings.ts";

const MAX_DRAWN = 600;
const PROTOTYPES_AT_ONCE = 20;
const MORE_EPOCHS = 3;
const MAX_HANDLES = 60;
/** Past the points, which reach 1, so that none is cut by the edge. */
const REACH = 1.06;

/** Two of the inputs as the plane's axes: to and from the scaled values that the prototypes are in. */
function projection(stage: LvqStage, axes: number[]) {
  const scaler = stage.probe<NetworkSummary>("summary", undefined, { refresh: "edit" })?.data?.inputScaling;
  const [offsets, units] = [
    axes.map((input) => scaler?.offsets[input] ?? 0),
    axes.map((input) => scaler?.units[input] ?? 1),
  ];
  return {
    toPlane: (scaled: Point) => axes.map((input, axis) => scaled[input] * units[axis] + offsets[axis]),
    toScaled: (point: Point) => point.map((value, axis) => (value - offsets[axis]) / units[axis]),
  };
}

function drawStep(painter: Painter, step: NonNullable<LvqInspection["step"]>, toPlane: (scaled: Point) => Point): void {
  const { ink, good, bad } = painter.palette;
  const input = toPlane(step.input);
  for (const { before, after, share, class: kind } of step.nearest) {
    painter.line([input, toPlane(before)], { colour: ink, width: 1.5, dash: [2, 5] });
    if (!share) continue;
    painter.mark(toPlane(before), { class: kind, size: 11, hollow: true, opacity: 0.7 });
    // The move itself is often shorter than the mark is wide, so the arrow shows only its direction.
    const [from, to] = [toPlane(before), toPlane(after)];
    const pixels = Math.hypot(painter.x(to[0]) - painter.x(from[0]), painter.y(to[1]) - painter.y(from[1]));
    const tip = to.map((end, axis) => end + ((end - from[axis]) * 38) / pixels);
    if (pixels) painter.arrow(from, tip, { colour: share > 0 ? good : bad, width: 3.5 });
  }
  painter.circle(input, 11, { colour: ink, width: 2 });
  painter.mark(input, { class: step.class, size: 6 });
}

export function pointsPanel(stage: LvqStage, isTable: boolean) {
  const { t, palette } = stage;
  const rows = stage.probe<Rows>("rows", { limit: MAX_DRAWN }, { refresh: "edit" });
  const weights = stage.probe<LvqWeights>("weights");
  const step = stage.probe<LvqInspection>("inspect")?.step;
  const named = (name: string) => (stage.shown.table ? name : nameIn(t, name));
  const chosen = stage.local("points", { kind: 0, axes: [-2, -1] });
  const [inputs, classes] = [rows?.inputs[0].length ?? 2, rows?.classes.map(named) ?? []];
  const axes = isTable ? chosen.axes.map((input) => (input + 2 * inputs) % inputs) : [0, 1];
  const aspect = stage.width > 900 ? 1.2 : 1;
  const kind = Math.min(chosen.kind, classes.length - 1);
  const { toPlane, toScaled } = projection(stage, axes);
  const points = rows && { ...rows, inputs: rows.inputs.map((row) => axes.map((input) => row[input])) };
  const [x, y] = [0, 1].map((axis): Range =>
    isTable && points
      ? padded(points.inputs.map((point) => point[axis]))
      : axis
        ? [-REACH, REACH]
        : [-REACH * aspect, REACH * aspect],
  );
  const prototypes = weights?.prototypes ?? [];

  // With more inputs than axes, what is nearest in the picture need not be nearest.
  const hasRegions = inputs === 2 && axes[0] !== axes[1] && prototypes.length <= MAX_HANDLES;

  const regionParts = ({ classes }: LvqWeights) => {
    const flat = prototypes.map((prototype) => axes.map((input) => prototype[input]));
    const onPlane = (corners: Point[]) => corners.map((corner) => toPlane(axes.map((axis) => corner[axis])));
    let found: Point[][] | undefined;
    const cells = () => (found ??= regions(flat, toScaled([x[0], y[0]]), toScaled([x[1], y[1]])));
    return [
      ...inParts(classes, PROTOTYPES_AT_ONCE, (painter, kind, index) => {
        const cell = cells()[index];
        painter.line(onPlane(cell), { width: 0, fill: classColour(palette, kind), opacity: 0.22 });
        painter.line(onPlane([...cell, ...cell.slice(0, 1)]), { colour: palette.paper, width: 1.5 });
      }),
      ...inParts(classes, PROTOTYPES_AT_ONCE, (painter, _, index) =>
        frontier(cells()[index], index, flat, classes).forEach((side) => painter.line(onPlane(side))),
      ),
      ...inParts(points?.inputs ?? [], POINTS_AT_ONCE, (painter, point, row) => {
        if (classes[nearest(flat, toScaled(point))] !== points!.labels![row])
          painter.circle(point, 8, { colour: palette.bad, width: 1.5 });
      }),
    ];
  };
  const drawPrototypes = (painter: Painter) => {
    if (step) drawStep(painter, step, toPlane);
    prototypes.forEach((prototype, index) => {
      // One that was driven out of the picture waits at its edge, hollow, where its handle is.
      const place = toPlane(prototype);
      const at = [clamp(place[0], ...x), clamp(place[1], ...y)];
      const hollow = at.some((value, axis) => value !== place[axis]);
      painter.mark(at, { class: weights!.classes[index], colour: palette.ink, size: 14 });
      painter.mark(at, { class: weights!.classes[index], size: 10, hollow });
    });
  };

  const move = (index: number, to: Point) => {
    const moved = prototypes.map((prototype) => [...prototype]);
    toScaled(to).forEach((value, axis) => (moved[index][axes[axis]] = value));
    return stage.edit("weights", { ...weights, prototypes: moved }, { replaces: true });
  };
  const handles = prototypes.slice(0, MAX_HANDLES).map((prototype, index): Handle => ({
    at: toPlane(prototype),
    label: t("points.prototype", { number: index + 1, name: classes[weights!.classes[index]] ?? "" }),
    onMove: (to) => move(index, to),
    onDrop: () => runOn(stage, MORE_EPOCHS),
  }));
  const present = async (input: Point) => {
    const extra = [...stage.settings.extra, [...input, kind]].slice(-MAX_EXTRA);
    if (await stage.set({ extra })) await stage.edit("present", { input, class: kind });
  };

  const kinds = classes.map((name, value) => ({
    value,
    label: t("points.present", { name }),
    picture: swatch({ class: value }),
    bare: true,
  }));
  const brushes = html`${segments({ label: t("points.class"), value: kind, options: kinds, onChange: (kind) => (chosen.kind = kind) })}
  ${stage.shown.extra.length ? button({ label: t("points.clear"), icon: "trash", bare: true, kind: "quiet", onClick: () => stage.set({ extra: [] }) }) : nothing}`;
  const axisChoice = (axis: number) =>
    select({
      label: t(axis ? "points.up" : "points.across"),
      value: axes[axis],
      options: (rows?.inputNames ?? []).map((name, value) => ({ value, label: named(name) })),
      onChange: (input) => (chosen.axes = axes.map((old, other) => (other === axis ? input : old))),
    });
  return panel(
    stage,
    { name: "points", title: t("points.title"), tools: isTable ? nothing : brushes },
    plane({
      label: t("points.label"),
      x,
      y,
      aspect,
      axes: isTable ? [] : false,
      draw: weights && hasRegions ? regionParts(weights) : [],
      layers: [{ depends: [rows, ...axes], draw: scatter(points, { sizeAt: () => 4.2 }) }, { draw: drawPrototypes }],
      handles,
      onTap: isTable ? undefined : present,
    }),
    legend([
      ...(isTable ? classes.slice(0, 10).map((label, kind) => ({ label, class: kind })) : []),
      { label: t("points.attracted"), colour: palette.good, line: true },
      { label: t("points.repelled"), colour: palette.bad, line: true },
      ...(hasRegions ? [{ label: t("points.wrong"), colour: palette.bad, hollow: true }] : []),
    ]),
    isTable ? html`<div class="columns">${[0, 1].map(axisChoice)}</div>` : nothing,
  );
}
