import {
  button,
  type Field,
  formatNumber,
  formatPercent,
  html,
  neuronField,
  panel,
  type Painter,
  plane,
  type Point,
  type Range,
  range,
  type Rows,
  type Scores,
  selection,
  type Surface,
  swatch,
} from "#kit";
import { scatter } from "../../views/scatter.ts";
import { fitsHeights, MAX_PAINTED, type PlaygroundStage } from "./settings.ts";

export const PLANE: Range = [-1, 1];
/** The least distance between two points of one stroke, and the eraser's radius. */
const SPACING = 0.06;
const ERASER = 0.12;

type Brush = number | "erase" | undefined;

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The stroke is shown at once, and reaches the network when the finger lifts. */
function painting(stage: PlaygroundStage) {
  const { t } = stage;
  const { classes, shape, painted } = stage.settings;
  const state = stage.local<{ brush: Brush; stroke: number[][] }>("painting", { brush: undefined, stroke: [] });
  const kinds = range(fitsHeights(shape) ? 2 : classes);
  const brush = state.brush === "erase" || kinds.includes(state.brush!) ? state.brush : undefined;
  const pick = (next: Brush) => (state.brush = brush === next ? undefined : next);
  const commit = async (points: number[][]) => {
    const finished = stage.state === "done";
    if ((await stage.set({ painted: points })) && finished) await stage.play();
  };
  const onStroke = (at: Point, starts: boolean) => {
    const { stroke } = state;
    if (starts || distance(at, stroke[stroke.length - 1]) >= SPACING)
      state.stroke = [...(starts ? [] : stroke), [...at, Number(brush)]];
  };
  const onStrokeEnd = async () => {
    const { stroke } = state;
    const kept = painted.filter((point) => stroke.every((at) => distance(at, point) > ERASER));
    await commit(brush === "erase" ? kept : [...painted, ...stroke].slice(0, MAX_PAINTED));
    if (state.stroke === stroke) state.stroke = [];
  };
  const brushName = (kind: number) =>
    fitsHeights(shape) ? t(kind ? "paint.high" : "paint.low") : t("paint.class", { name: "ABCDE"[kind] });
  const tools = html`<div class="row brushes" role="group" aria-label=${t("paint.title")}>
    <span class="note">${t("paint.title")}</span>
    ${kinds.map((kind) => button({ label: brushName(kind), picture: swatch({ class: kind }), bare: true, pressed: brush === kind, onClick: () => pick(kind) }))}
    ${
      painted.length || brush === "erase"
        ? [
            button({
              label: t("paint.erase"),
              icon: "erase",
              bare: true,
              pressed: brush === "erase",
              onClick: () => pick("erase"),
            }),
            button({ label: t("paint.clear"), icon: "trash", bare: true, onClick: () => commit([]) }),
          ]
        : undefined
    }
  </div>`;
  const draw = (painter: Painter) =>
    state.stroke.forEach((at) =>
      brush === "erase"
        ? painter.circle(at, (ERASER * painter.width) / 2, { fill: painter.palette.paper, width: 0, opacity: 0.6 })
        : painter.mark(at, { class: at[2] }),
    );
  const allowed = !stage.hides("paint", t("paint.title"));
  return {
    tools: allowed ? tools : undefined,
    layers: state.stroke.length ? [{ draw }] : [],
    handlers: allowed && brush !== undefined ? { onStroke, onStrokeEnd } : {},
  };
}

function score(stage: PlaygroundStage, set: "train" | "test") {
  const scores = stage.probe<Scores>("evaluate", { set });
  if (!scores) return undefined;
  const figure =
    scores.accuracy === undefined ? `RMSE ${formatNumber(scores.rmse, 2)}` : formatPercent(scores.accuracy, 0);
  return html`<span class="score">${stage.t(`set.${set}`)} <b>${figure}</b></span>`;
}

export function outputPanel(stage: PlaygroundStage) {
  const { t } = stage;
  const { showTest, discretise } = stage.settings;
  const { place } = selection(stage);
  const surface = stage.probe<Surface>("surface", { x: PLANE, y: PLANE, size: 72, layers: !!place });
  const [train, test] = ["train", "test"].map((set) => stage.probe<Rows>("rows", { set }, { refresh: "edit" }));
  // A hidden neuron that is tapped shows its picture here, full size.
  const neuron =
    place && place.from === undefined && place.layer < stage.shown.hidden.length
      ? surface?.layers?.[place.layer + 1]?.[place.unit]
      : undefined;
  const brush = painting(stage);
  const draw = (painter: Painter) => {
    if (!surface) return;
    const output: Field = {
      size: surface.size,
      outputs: surface.outputs,
      range: train?.labels ? [0, 1] : [-1, 1],
      hard: discretise,
    };
    const field = neuron ? neuronField(neuron, surface.size) : output;
    painter.field(field, train?.labels ? 0.42 : 0.85);
    if (train?.labels) painter.borders(field);
  };
  const points = (rows: Rows | undefined, hollow: boolean) => ({
    depends: [rows],
    draw: scatter(rows, { sizeAt: (width) => Math.min(5, width / 85), hollow }),
  });
  const layers = [points(train, false), ...(showTest ? [points(test, true)] : []), ...brush.layers];
  const title = neuron ? t("network.neuron", { layer: place!.layer + 1, unit: place!.unit + 1 }) : t("output.title");
  return panel(
    stage,
    { name: "output", title, tools: [score(stage, "train"), score(stage, "test")] },
    plane({ label: t("output.label"), x: PLANE, y: PLANE, draw, layers, ...brush.handlers }),
    brush.tools,
    html`<div class="row switches">${stage.control("showTest")} ${stage.control("discretise")}</div>`,
  );
}
