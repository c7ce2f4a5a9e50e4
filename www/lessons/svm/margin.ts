// The plane: the points, the boundary, and the margin on either side of it.
import {
  button,
  formatNumber,
  html,
  legend,
  type Painter,
  panel,
  plane,
  type Point,
  type Range,
  range,
  type Rows,
  segments,
  type Surface,
  swatch,
} from "#kit";
import type { SvmMargins, SvmStep, SvmWeights } from "../../api/models/svm.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { tabs } from "../../views/tabs.ts";
import { MAX_CLASSES, MAX_POINTS, SHAPE_NAMES, type SvmStage } from "./settings.ts";

const SIDE: Range = [-1.05, 1.05];
const GRID = 72;
const ERASE = -1;
const SKETCHES = {
  apart: "M9 12a5 5 0 1 0 .1 0M27 2a5 5 0 1 0 .1 0M13 2l10 20",
  overlap: "M14 5a7 7 0 1 0 .1 0m8 0a7 7 0 1 0 .1 0",
  rings: "M18 2a10 10 0 1 0 .1 0M18 8a4 4 0 1 0 .1 0",
  moons: "M6 14a8 9 0 0 1 16 0m-8-4a8 9 0 0 0 16 0",
  three: "M18 2a4 4 0 1 0 .1 0M7 14h7v7H7zm19-1 4 8h-8z",
};

const letter = (kind: number) => "ABC"[kind];

export const stepOf = (stage: SvmStage) => stage.probe<SvmStep | null>("inspect");

/** The machine in training, and afterwards the one that the student chose. */
function machineIndex(stage: SvmStage): number {
  const [count, step] = [stage.probe<SvmMargins[]>("margins")?.length ?? 1, stepOf(stage)];
  const chosen = stage.state === "done" ? stage.local("svm-pair", { index: 0 }).index : (step?.machine ?? 0);
  return Math.min(chosen, count - 1);
}

export const machineOf = (stage: SvmStage) => stage.probe<SvmMargins[]>("margins")?.[machineIndex(stage)];

export function pointsOf(stage: SvmStage): number[][] {
  const rows = stage.probe<Rows>("rows", undefined, { refresh: "edit" });
  const rounded = (value: number) => Number(value.toFixed(3));
  return rows?.inputs.map((point, row) => [...point.map(rounded), rows.labels![row]]) ?? [];
}

/** Rings a support vector, with a filled ring where its α has reached C. */
export function ring(painter: Painter, at: Point, radius: number, bounded: boolean): void {
  if (bounded) painter.circle(at, radius, { fill: painter.palette.ink, opacity: 0.28, width: 0 });
  painter.circle(at, radius, { width: 1.8 });
}

/** Paler within the margin, so that it reads as a street between the classes. */
const streetOf = (decision: Float32Array) =>
  decision.map((value) => (Math.abs(value) < 1 ? value * 0.3 : Math.sign(value)));

/** An arrow across the margin of a linear machine, at its point nearest to the centre. */
function drawWidth(painter: Painter, [across, up]: Point, bias: number, text: string): void {
  const square = across * across + up * up;
  const at = (level: number) => [across, up].map((part) => (part * (level - bias)) / square);
  painter.arrow(at(0), at(1), { width: 1.5 });
  painter.arrow(at(0), at(-1), { width: 1.5 });
  const aside = [-up, -across].map((part) => (28 * part) / Math.sqrt(square));
  painter.text(at(0.5), text, { bold: true, offset: aside });
}

function tools(stage: SvmStage, brush: { kind: number }) {
  const { t } = stage;
  const pick = (kind: number) => ({ pressed: brush.kind === kind, bare: true, onClick: () => (brush.kind = kind) });
  return html`<div class="segments">
    ${range(MAX_CLASSES).map((kind) => button({ ...pick(kind), label: t("add", { name: letter(kind) }), picture: swatch({ class: kind }) }))}
    ${button({ ...pick(ERASE), label: t("erase"), icon: "erase" })}
  </div>`;
}

function pairChoice(stage: SvmStage) {
  const machines = stage.probe<SvmMargins[]>("margins") ?? [];
  if (machines.length < 2) return undefined;
  const options = machines.map(({ classes }, value) => ({
    value,
    label: stage.t("pair", { first: letter(classes[0]), second: letter(classes[1]) }),
    picture: classes.map((kind) => swatch({ class: kind })),
    bare: true,
  }));
  const onChange = (index: number) => (stage.local("svm-pair", { index: 0 }).index = index);
  return html`<div class="svm-pairs">
    ${segments({ label: stage.t("pairs"), value: machineIndex(stage), options, onChange })}
  </div>`;
}

export function marginPanel(stage: SvmStage) {
  const { t, palette } = stage;
  const brush = stage.local("svm-brush", { kind: 0 });
  const [solved, index, machine, step] = [pointsOf(stage), machineIndex(stage), machineOf(stage), stepOf(stage)];
  const several = (stage.probe<SvmMargins[]>("margins")?.length ?? 1) > 1;
  const surface = stage.probe<Surface>("surface", { x: SIDE, y: SIDE, size: GRID, layers: true });
  const { w, b = 0 } = stage.probe<SvmWeights>("weights")?.machines[index] ?? {};
  const points = stage.settings.points.length ? stage.settings.points : solved;
  const change = (points: number[][]) => void setAndFinish(stage, { points });
  const remove = (row: number) => change(points.filter((_, other) => other !== row));
  const inside = (point: Point) => point.map((value) => Math.max(-1, Math.min(1, value)));

  const decision = machine?.width ? surface?.layers?.[1][index] : undefined;
  const drawAreas = (painter: Painter) =>
    decision &&
    painter.field(several ? { ...surface!, hard: true } : { size: GRID, outputs: [streetOf(decision)] }, 0.22);
  const drawEdges = (painter: Painter) => {
    if (!decision) return;
    machine!.classes.forEach((kind, side) =>
      painter.contour(decision, GRID, side ? 1 : -1, { colour: palette.classes[kind] }),
    );
    painter.contour(decision, GRID, 0, { width: 2.5 });
  };
  const drawPoints = (painter: Painter) => {
    if (decision && w) drawWidth(painter, w, b, formatNumber(machine!.width));
    const size = painter.width < 400 ? 5.5 : 7;
    machine?.rows.forEach((row, place) => {
      const alpha = machine.alphas[place];
      if (alpha && points[row]) ring(painter, points[row], size + 6, alpha === stage.shown.C);
    });
    for (const point of points) {
      painter.mark(point, { class: point[2], size, opacity: machine?.classes.includes(point[2]) === false ? 0.4 : 1 });
    }
    if (stage.state === "done") return;
    step?.rows.forEach(
      (row, side) => points[row] && painter.text(points[row], "ij"[side], { bold: true, size: 17, offset: [20, -14] }),
    );
  };

  const figure = plane({
    label: t("margin.label"),
    x: SIDE,
    y: SIDE,
    axes: false,
    depends: [decision, several],
    draw: drawAreas,
    layers: [{ depends: [decision, String(machine?.classes)], draw: drawEdges }, { draw: drawPoints }],
    onTap: (at) =>
      brush.kind !== ERASE && points.length < MAX_POINTS && change([...points, [...inside(at), brush.kind]]),
    handles: points.map((point, row) => ({
      at: point,
      label: t("point", { name: letter(point[2]) }),
      onMove: (to) => change(points.map((old, other) => (other === row ? [...inside(to), old[2]] : old))),
      onTap: () => brush.kind === ERASE && remove(row),
      onRemove: () => remove(row),
    })),
  });
  const key = legend([
    { label: t("key.boundary"), colour: "var(--ink)", line: true },
    ...[0, 1].map((side) => ({ label: side ? "f = +1" : "f = −1", class: machine?.classes[side] ?? side, line: true })),
    { label: t("key.support"), colour: "var(--ink)", hollow: true },
    { label: "α = C", colour: "var(--muted)" },
  ]);
  return panel(
    stage,
    { name: "margin", title: t("margin.title"), tools: tools(stage, brush) },
    figure,
    key,
    pairChoice(stage),
  );
}

export function shapeChoice(stage: SvmStage) {
  const { t, settings } = stage;
  if (stage.hides("shape", t("setting.shape"))) return undefined;
  const all = SHAPE_NAMES.map((value) => ({ value, label: t(`choice.shape.${value}`), sketch: SKETCHES[value] }));
  const chosen = settings.points.length ? undefined : settings.shape;
  return tabs(t("setting.shape"), chosen, all, (shape) => setAndFinish(stage, { shape, points: [] }));
}
