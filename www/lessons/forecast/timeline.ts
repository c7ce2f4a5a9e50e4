// The test years with the forecasts over them, and under them the whole series with its split.
import { clamp, type Handle, legend, type Painter, panel, plane, type Point, type Range } from "#kit";
import { quietChoice } from "../../views/quiet-choice.ts";
import { colourOf, type Series } from "./series.ts";
import { type ForecastStage, MODELS } from "./settings.ts";

export const PATH_STEPS = 22;
/** The most values in view, so that each can still be told from the next. */
const MOST_SHOWN = 130;

type Moves = Record<"jumpTo" | "slideTo", (to: Point) => void>;

function extent(values: readonly number[]): Range {
  const [low, high] = values.reduce(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
  const margin = high > low ? high - low : Math.abs(high) || 1;
  return values.length ? [low - 0.14 * margin, high + 0.12 * margin] : [0, 1];
}

function band(painter: Painter, [from, to]: Range, colour: string, opacity: number) {
  painter.path((context) => context.rect(painter.x(from), 0, painter.x(to) - painter.x(from), painter.height), {
    fill: colour,
    width: 0,
    opacity,
  });
}

/** The part of `values` from position `first` on that lies within `view`. */
function points(values: readonly number[], first: number, [from, to]: Range): Point[] {
  const skipped = Math.max(0, Math.floor(from - first));
  return values
    .slice(skipped, Math.max(0, Math.ceil(to - first) + 1))
    .map((value, index) => [first + skipped + index, value]);
}

function closeUp(
  stage: ForecastStage,
  { values, origin, start, testFrom, hindsightOf }: Series,
  x: Range,
  { jumpTo, slideTo }: Moves,
) {
  const { t, palette } = stage;
  const [model, lags] = [stage.settings.shown, stage.shown.lags];
  const path = stage.probe<number[]>("path", { from: origin, steps: PATH_STEPS }, { run: model }) ?? [];
  const [colour, y, now] = [colourOf(palette, model), extent(values), start + origin - 1];
  function draw(painter: Painter) {
    if (!values.length) return;
    band(painter, [start, start + testFrom - 0.5], palette.muted, 0.1);
    band(painter, [now - lags + 0.5, now + 0.5], colour, 0.12);
    painter.text([now + 0.5 - lags / 2, y[1]], t("chart.window"), { colour: palette.muted, size: 12, offset: [0, 11] });
    painter.line(points(values, start, x), { colour: palette.muted, width: 7, opacity: 0.28 });
    const own = hindsightOf(model);
    if (own) painter.line(points(own.values, start + own.first, x), { colour, width: 2 });
    painter.line(
      [
        [now + 0.5, y[0]],
        [now + 0.5, y[1]],
      ],
      { width: 1 },
    );
    const free = points(path, now + 1, x);
    painter.line([[now, values[origin - 1]], ...free], { width: 1.5, dash: [3, 4] });
    for (const at of free) painter.mark(at, { colour: palette.ink, size: 3.5, hollow: true });
    for (const at of points(values.slice(origin - lags, origin), now - lags + 1, x))
      painter.mark(at, { colour: palette.ink, size: 3.5 });
  }
  const grip: Handle = {
    at: [now + 0.5, y[0] + 0.06 * (y[1] - y[0])],
    label: t("chart.origin"),
    grip: true,
    onMove: slideTo,
  };
  return plane({
    label: t("chart.series"),
    x,
    y,
    aspect: stage.width > 900 ? 1.65 : 1.1,
    draw,
    handles: [grip],
    onTap: jumpTo,
  });
}

function overview(stage: ForecastStage, { values, testFrom, start }: Series, view: Range, { jumpTo }: Moves) {
  const { t, palette } = stage;
  // Training starts again only when the finger lifts.
  const drag = stage.local<{ share?: number }>("split", { share: undefined });
  const [length, y] = [Math.max(2, values.length), extent(values)];
  const x: Range = [start, start + length];
  const split = start + (drag.share === undefined ? testFrom : Math.round(length * (1 - drag.share))) - 0.5;
  function draw(painter: Painter) {
    band(painter, [x[0], split], palette.muted, 0.1);
    painter.line(points(values, start, x), { colour: palette.muted, width: 1.2 });
    painter.line(
      [
        [split, y[0]],
        [split, y[1]],
      ],
      { width: 1.5 },
    );
    painter.line(
      view.map((at) => [at, y[0]]),
      { colour: colourOf(palette, stage.settings.shown), width: 7 },
    );
    painter.text([x[0], y[1]], t("set.train"), { align: "left", size: 12, offset: [6, 11] });
    painter.text([x[1], y[1]], t("set.test"), { align: "right", size: 12, offset: [-6, 11] });
  }
  const grip: Handle = {
    at: [split, (y[0] + y[1]) / 2],
    label: t("chart.split"),
    grip: true,
    onMove: ([to]) => (drag.share = clamp(Number(((x[1] - to - 0.5) / length).toFixed(3)), 0.05, 0.8)),
    async onDrop() {
      if (drag.share !== undefined) await stage.set({ testShare: drag.share });
      drag.share = undefined;
    },
  };
  return plane({
    label: t("chart.whole"),
    x,
    y,
    aspect: stage.width > 900 ? 7 : 4,
    draw,
    handles: [grip],
    onTap: jumpTo,
  });
}

export function forecastPanel(stage: ForecastStage, series: Series) {
  const { t, palette } = stage;
  const { values, testFrom, origin, start } = series;
  const { shown, ahead } = stage.settings;
  const [first, last] = [testFrom - stage.shown.lags - 1, values.length + PATH_STEPS / 2];
  const width = Math.min(last - first, stage.width < 620 ? MOST_SHOWN / 2 : MOST_SHOWN);
  // In a long test the view slides with the origin, more slowly than it, so that the grip can reach both ends.
  const from = first + (last - first - width) * ((origin - testFrom) / Math.max(1, values.length - testFrom));
  const view: Range = [start + from, start + from + width];
  const jumpTo = ([to]: Point) =>
    void stage.set({ origin: clamp(Math.round(to - start + 0.5), testFrom, values.length) });
  const slideTo = ([to]: Point) => {
    const slide = (last - first - width) / Math.max(1, values.length - testFrom);
    jumpTo([start + origin - 0.5 + (to - (start + origin - 0.5)) / (1 - slide)]);
  };
  return panel(
    stage,
    { name: "forecasts", title: t(stage.shown.table ? "chart.own" : "chart.sunspots") },
    quietChoice(
      t("setting.shown"),
      shown,
      MODELS,
      (model) => t(`model.${model}`),
      (shown) => stage.set({ shown }),
    ),
    closeUp(stage, series, view, { jumpTo, slideTo }),
    legend([
      { label: t("chart.actual"), colour: palette.line, line: true },
      { label: t(ahead > 1 ? "chart.ahead" : "chart.next", { ahead }), colour: colourOf(palette, shown), line: true },
      { label: t("chart.free"), colour: palette.ink, hollow: true },
    ]),
    overview(stage, series, view, { jumpTo, slideTo }),
  );
}
