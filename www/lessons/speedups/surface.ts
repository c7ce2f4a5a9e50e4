// The error over two weights, each racer's way across it, and the limit that its curvature sets on the rate.
import { type Draw, formatNumber, html, panel, plane, type Point, range, tool, type TrainingPlan } from "#kit";
import { bars } from "../../views/bars.ts";
import { drawWay, errorMap } from "../../views/error-surface.ts";
import { remembered } from "../../views/remembered.ts";
import { sparing } from "../../views/sparing.ts";
import { type Landscape, PROBLEMS } from "./problems.ts";
import { layersAt, lookOf, planOf, type RaceStage, tuningOf } from "./settings.ts";

const CELLS = 60;
/** A root spreads the contours over the floor as well as the walls. */
const CONTOUR_POWER = 0.3;

function terrain(stage: RaceStage) {
  const { network, data, loss, landscape } = PROBLEMS[stage.shown.problem];
  const { x, y, minimum } = landscape!;
  return remembered(stage, "terrain", stage.shown.problem, () => {
    const neuron = { ...data, ...network, loss, weights: layersAt(minimum) };
    return tool<{ errors: Float32Array; curvatures: number[] }>("error-surface", {
      ...neuron,
      x,
      y,
      size: CELLS,
    });
  });
}

/** The largest rate at which plain descent settles in the minimum. */
export const rateLimit = (stage: RaceStage) => 2 / terrain(stage).curvatures[0];

function wayOf(plan: TrainingPlan): Point[] {
  const pairs = tool<Float32Array>("descent-path", plan);
  return range(pairs.length / 2).map((step) => [pairs[2 * step], pairs[2 * step + 1]]);
}

function surface(stage: RaceStage, { x, y, minimum, origin: usual }: Landscape) {
  const { t, shown } = stage;
  const [terraces, edges] = errorMap(terrain(stage).errors, CONTOUR_POWER);
  const isReady = stage.state === "ready";
  const ways = tuningOf(shown).racers.map((racer, place): Draw => {
    const [plan, epoch] = [planOf(shown, racer), stage.status(racer)?.epoch ?? 0];
    const { colour, dash } = lookOf(stage, place);
    return (painter) => {
      const points = remembered(stage, `way ${racer}`, plan, () => wayOf(plan));
      const past = isReady ? points : points.slice(0, epoch + 1);
      drawWay(painter, points, { x, y, colour, width: 1.5, opacity: 0.25 });
      drawWay(painter, past, { x, y, colour, dash, dot: 2.5 });
      painter.mark(past.at(-1)!, { colour, size: 7 });
    };
  });
  const drawMinimum: Draw = (painter) => {
    painter.mark(minimum, { class: 3, colour: painter.palette.ink, size: 4 });
    painter.text(minimum, t("surface.minimum"), { align: "left", offset: [12, -12] });
  };
  const move = (to: Point) => stage.set({ origin: [...to] });
  return plane({
    label: t("surface.label"),
    x,
    y,
    aspect: (x[1] - x[0]) / (y[1] - y[0]),
    axes: [t("surface.weight"), t("surface.bias")],
    ...terraces,
    layers: [edges, { draw: [...ways, drawMinimum] }],
    onTap: move,
    handles: [{ at: stage.settings.origin ?? usual, label: t("surface.start"), grip: true, onMove: move }],
  });
}

export const surfacePanel = (stage: RaceStage, landscape: Landscape) =>
  panel(
    stage,
    {
      name: "surface",
      title: stage.t("surface.title"),
      tools: html`<span class="note">${stage.t("surface.hint")}</span>`,
    },
    sparing(() => surface(stage, landscape)),
  );

function limits(stage: RaceStage) {
  const { t, palette } = stage;
  const [{ learningRate, momentum }, limit, [steep, gentle]] = [
    tuningOf(stage.shown),
    rateLimit(stage),
    terrain(stage).curvatures,
  ];
  const bar = (key: string, value: number, colour: string) => ({
    label: t(`limit.${key}`),
    share: value / Math.max(2 * limit, learningRate),
    text: formatNumber(value),
    colour,
    strong: key === "rate",
  });
  return html`<div class="panel">
    ${bars([
      bar("rate", learningRate, learningRate < limit ? palette.good : palette.bad),
      bar("plain", limit, palette.muted),
      bar("momentum", limit * (1 + momentum), palette.muted),
    ])}
    <p class="note">${t("limit.why", { steep: formatNumber(steep), gentle: formatNumber(gentle) })}</p>
  </div>`;
}

export const limitPanel = (stage: RaceStage) =>
  panel(
    stage,
    { name: "limit", title: stage.t("limit.title") },
    sparing(() => limits(stage)),
  );
