// The plane: the points, every line, and the region that the network says yes to.
import {
  button,
  type Handle,
  html,
  legend,
  nothing,
  type Painter,
  panel,
  plane,
  type Point,
  type Rows,
  type Surface,
} from "#kit";
import { clip, shade, square } from "../../views/half-plane.ts";
import {
  linesOf,
  NEAREST,
  type Region,
  regionColour,
  type RegionsStage,
  round,
  setRegion,
  SPAN,
  testPoint,
} from "./settings.ts";

export function pointsOf(stage: RegionsStage) {
  const rows = stage.probe<Rows>("rows", undefined, { refresh: "edit" });
  const outputs = stage.probe<{ outputs: number[][] }>("predict")?.outputs;
  return rows?.inputs.map((at, row) => {
    const wanted = rows.targets![row][0] === 1;
    return { at, wanted, wrong: !!outputs && outputs[row][0] > 0 !== wanted };
  });
}

const gripOf = ({ centre }: Region, line: Point) => centre.map((value, axis) => value + line[axis]);

function handlesOf(stage: RegionsStage, region: Region, index: number): Handle[] {
  const moveLine = (moved: number) => (to: Point) => {
    const step = round(to.map((value, axis) => value - region.centre[axis]));
    const lines = region.lines.map((line, place) => (place === moved ? step : line));
    if (Math.hypot(...step) >= NEAREST) void setRegion(stage, index, { ...region, lines });
  };
  return [
    {
      at: region.centre,
      label: stage.t("field.region", { region: index + 1 }),
      onMove: (to) => setRegion(stage, index, { ...region, centre: round(to) }),
    },
    ...region.lines.map((line, place) => ({
      at: gripOf(region, line),
      label: stage.t("field.line", { region: index + 1, line: place + 1 }),
      grip: true,
      onMove: moveLine(place),
    })),
  ];
}

export function drawTestPoint(painter: Painter, at: Point, size: number): void {
  painter.mark(at, { class: 3, colour: painter.palette.ink, size });
}

export function fieldPanel(stage: RegionsStage) {
  const { t, palette } = stage;
  const { regions, activation } = stage.settings;
  const points = pointsOf(stage) ?? [];
  const blend =
    activation === "linear" && stage.probe<Surface>("surface", { x: SPAN, y: SPAN, size: 2 }, { run: "nets" });
  const draw = (painter: Painter) => {
    shade(painter, square(SPAN), false);
    const polygons = regions.map((region) => linesOf(region).reduce((cell, line) => clip(cell, line), square(SPAN)));
    if (activation === "step") polygons.forEach((polygon) => shade(painter, polygon, true));
    if (blend) {
      // The net input is a plane, so its values at (±½, ±½) give its line.
      const [topLeft, topRight, bottomLeft] = blend.outputs[0];
      const line = { w: [topRight - topLeft, topLeft - bottomLeft], b: (topRight + bottomLeft) / 2 };
      shade(painter, clip(square(SPAN), line), true);
      painter.boundary(line.w, line.b, { width: 3 });
    }
    regions.forEach((region, index) => {
      const colour = regionColour(stage, index);
      for (const { w, b } of linesOf(region)) painter.boundary(w, b, { colour, width: 1.2, opacity: 0.55 });
      if (activation === "step")
        painter.line([...polygons[index], ...polygons[index].slice(0, 1)], { colour, width: 3 });
    });
    for (const { at, wanted, wrong } of points) painter.mark(at, { class: Number(wanted), size: 5, hollow: wrong });
    regions.forEach((region, index) => {
      const colour = regionColour(stage, index);
      for (const line of region.lines)
        painter.line([region.centre, gripOf(region, line)], { colour, width: 1.5, dash: [2, 4] });
      painter.circle(region.centre, 12, { colour, fill: palette.paper, width: 2.5 });
      painter.text(region.centre, String(index + 1), { bold: true });
    });
    drawTestPoint(painter, testPoint(stage).at, 8);
  };
  const handles = regions.flatMap((region, index) => handlesOf(stage, region, index));
  const onClick = () => stage.set({ seed: (stage.settings.seed + 1) % 10_000 });
  const newPoints = stage.hides("new-points", t("run.seed"))
    ? nothing
    : button({ label: t("run.seed"), icon: "dice", kind: "quiet", onClick });
  const right = points.filter(({ wrong }) => !wrong).length;
  const score = points.length ? t("field.score", { right, points: points.length }) : "";
  const tools = html`<b class=${right === points.length ? "good" : ""}>${score}</b>${newPoints}`;
  const onTap = (at: Point) => (testPoint(stage).at = at);
  return panel(
    stage,
    { name: "plane", title: t("field.title"), tools },
    plane({ label: t("field.label"), x: SPAN, y: SPAN, axes: false, draw, handles, onTap }),
    legend([
      { label: t("field.inside"), class: 1 },
      { label: t("field.outside"), class: 0 },
      { label: t("field.wrong"), colour: palette.muted, hollow: true },
      { label: t("field.test"), class: 3, colour: palette.ink },
    ]),
  );
}
