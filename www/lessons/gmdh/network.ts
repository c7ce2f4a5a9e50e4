// The network as it grows: a column of candidates for each layer, the best at the top.
import { formatNumber, html, inParts, legend, mix, type Painter, panel, plane, type Point, range, select } from "#kit";
import { signedSum, working } from "../../views/working.ts";
import type { Growth, Place } from "./growth.ts";
import type { GmdhStage } from "./settings.ts";

const DROPPED_SHOWN = 3;
const MOST_INPUTS = 14;
const FEWEST_COLUMNS = 4;
const UNITS_AT_ONCE = 24;
const [TOP, BOTTOM] = [0.85, 0.14];

const keyOf = ({ layer, rank }: Place) => `${layer} ${rank}`;

/** The keys of `place` and of everything that feeds it. */
function ancestry({ layers, signals }: Growth, place: Place | undefined, found = new Set<string>()): Set<string> {
  if (!place || found.has(keyOf(place))) return found;
  found.add(keyOf(place));
  for (const signal of layers[place.layer]?.candidates[place.rank].signals ?? []) {
    ancestry({ layers, signals } as Growth, signals[signal], found);
  }
  return found;
}

export function networkPanel(stage: GmdhStage, growth: Growth) {
  const { t, palette } = stage;
  const { layers, signals, inputNames, chosen, view, nameOf } = growth;
  const keptColour = mix(palette.paper, palette.positive, 0.3);
  const lastKept = layers.filter(({ kept }) => kept).length - 1;
  const answer = ancestry(growth, lastKept < 0 ? undefined : { layer: lastKept, rank: 0 });
  const feedsAnswer = (rank: number) => answer.has(keyOf({ layer: -1, rank }));
  const all = range(inputNames.length);
  const inputs = [...all.filter(feedsAnswer), ...all.filter((input) => !feedsAnswer(input))]
    .slice(0, MOST_INPUTS)
    .sort((a, b) => a - b);
  const [slots, columns] = [stage.shown.width + DROPPED_SHOWN, Math.max(FEWEST_COLUMNS, layers.length)];
  const left = stage.shown.table ? 0.25 : 0.09;
  const places = layers.flatMap(({ candidates }, layer) =>
    range(Math.min(slots, candidates.length)).map((rank) => ({ layer, rank })),
  );
  const down = (index: number, count: number) => TOP - ((TOP - BOTTOM) * index) / Math.max(1, count - 1);
  const across = (layer: number) => left + ((0.93 - left) * (layer + 1)) / columns;
  const pointOf = ({ layer, rank }: Place): Point =>
    layer < 0 ? [left, down(inputs.indexOf(rank), inputs.length)] : [across(layer), down(rank, slots)];

  const isKept = ({ layer, rank }: Place) => rank < layers[layer].kept;
  function sizesOn({ width, height }: Painter) {
    const columnWidth = (width * (0.93 - left)) / columns;
    return {
      columnWidth,
      radius: Math.max(3, Math.min(16, columnWidth / 2 - 4, (height * (TOP - BOTTOM)) / slots / 2 - 1)),
    };
  }

  function drawLinks(painter: Painter) {
    const { columnWidth, radius } = sizesOn(painter);
    const links = (place: Place, stroke: object) => {
      for (const signal of layers[place.layer].candidates[place.rank].signals) {
        const parent = signals[signal];
        if (!parent || (parent.layer < 0 && !inputs.includes(parent.rank))) continue;
        const [[x0, y0], [x1, y1]] = [parent, place].map(pointOf).map(([x, y]) => [painter.x(x), painter.y(y)]);
        // A link that skips layers runs between their rows, so that it seems to touch none of their units.
        const lane = place.layer - parent.layer > 1 ? laneNear(y0) : y0;
        const bend = Math.min(columnWidth, x1 - x0);
        painter.path((context) => {
          context.moveTo(x0, y0);
          if (lane !== y0) context.bezierCurveTo(x0 + bend / 3, y0, x0 + bend / 3, lane, x0 + bend * 0.7, lane);
          context.lineTo(x1 - bend + (lane === y0 ? 0 : radius), lane);
          context.bezierCurveTo(x1 - bend / 2, lane, x1 - bend / 2, y1, x1, y1);
        }, stroke);
      }
    };
    const laneNear = (y: number) => {
      const [first, gap] = [painter.y(TOP), painter.y(down(1, slots)) - painter.y(TOP)];
      return first + gap * (Math.min(slots - 2, Math.floor((y - first) / gap + 0.01)) + 0.5);
    };
    for (const layer of range(columns)) {
      const kept = layers[layer]?.kept;
      const band = (context: CanvasRenderingContext2D) =>
        context.rect(painter.x(across(layer)) - columnWidth * 0.44, 0, columnWidth * 0.88, painter.height);
      const fill = kept === 0 ? mix(palette.paper, palette.bad, 0.1) : palette.well;
      painter.path(band, { fill, width: 0, opacity: kept === undefined ? 0.5 : 1 });
    }
    for (const place of places.filter(isKept)) links(place, { colour: palette.muted, width: 1, opacity: 0.3 });
    for (const place of places.filter((place) => answer.has(keyOf(place))))
      links(place, { colour: palette.positive, width: 3 });
    if (chosen && !answer.has(keyOf(chosen)))
      links(chosen, { colour: palette.ink, width: 1.5, dash: [4, 4], flat: true });
  }

  function drawUnit(painter: Painter, place: Place) {
    const { radius } = sizesOn(painter);
    const [at, isAnswer] = [pointOf(place), answer.has(keyOf(place))];
    const fill = isAnswer ? palette.positive : isKept(place) ? keptColour : palette.paper;
    painter.circle(at, radius, {
      fill,
      colour: isKept(place) ? fill : palette.muted,
      width: 1,
      dash: isKept(place) ? [] : [3, 3],
      flat: true,
    });
    if (chosen && keyOf(chosen) === keyOf(place)) painter.circle(at, radius + 3.5, { width: 2 });
    if (radius < 11) return;
    const { context } = painter;
    Object.assign(context, { font: "600 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    context.fillStyle = isAnswer ? palette.paper : isKept(place) ? palette.ink : palette.muted;
    context.fillText(nameOf(place), painter.x(at[0]), painter.y(at[1]) + 0.5);
  }

  function drawInputs(painter: Painter) {
    for (const rank of inputs) {
      const [at, colour] = [pointOf({ layer: -1, rank }), feedsAnswer(rank) ? palette.positive : palette.muted];
      const most = Math.floor(
        (painter.width * left - 14) / (/[^ -ӿ]/.test(inputNames[rank]) && stage.shown.table ? 13 : 7),
      );
      painter.mark(at, { class: 0, colour, size: 7, hollow: !feedsAnswer(rank) });
      const name =
        stage.shown.table && inputNames[rank].length > most
          ? `${inputNames[rank].slice(0, most - 1)}…`
          : inputNames[rank];
      painter.text(at, name, { align: "right", offset: [-11, 0], bold: feedsAnswer(rank) });
    }
  }

  function drawErrors(painter: Painter) {
    const { columnWidth } = sizesOn(painter);
    const small = { colour: palette.muted, size: columnWidth < 46 ? 10 : 12 };
    layers.forEach(({ candidates, tried, kept }, layer) => {
      if (columnWidth < 28) return;
      const error = formatNumber(candidates[0].checkRmse, columnWidth < 46 ? 2 : 3);
      painter.text([across(layer), 0.95], error, { ...small, bold: true, colour: kept ? palette.ink : palette.bad });
      if (tried > slots) painter.text([across(layer), 0.05], `+${tried - slots}`, small);
    });
    if (!layers.length) painter.text([0.58, 0.5], t("network.empty"), { colour: palette.muted });
  }

  function onTap([x, y]: Point) {
    const distances = places.map(pointOf).map((at) => Math.hypot(at[0] - x, at[1] - y));
    view.chosen = places[distances.indexOf(Math.min(...distances))];
  }
  const options = growth.outputNames.map((label, value) => ({ label, value }));
  return panel(
    stage,
    { name: "network", title: t("network.title") },
    plane({
      label: t("network.label", { count: layers.length }),
      x: [0, 1],
      y: [0, 1],
      aspect: stage.width > 900 ? 1.55 : 1.05,
      axes: false,
      draw: drawLinks,
      layers: [{ draw: [...inParts(places, UNITS_AT_ONCE, drawUnit), drawInputs, drawErrors] }],
      onTap,
    }),
    legend([
      { label: t("network.answer"), colour: palette.positive },
      { label: t("network.kept"), colour: keptColour },
      { label: t("network.dropped"), colour: palette.muted, hollow: true },
    ]),
    options.length > 1
      ? select({
          label: t("network.output"),
          value: growth.output,
          options,
          onChange: (output) => (view.output = output),
        })
      : undefined,
  );
}

export function unitPanel(stage: GmdhStage, { layers, signals, chosen, nameOf }: Growth) {
  const { t } = stage;
  function lines(place: Place) {
    const { candidates, kept, tried } = layers[place.layer];
    const { coefficients, fitRmse, checkRmse, signals: own } = candidates[place.rank];
    const [u, v] = own.map((signal) => nameOf(signals[signal]));
    const factors = ["", u, v, `${u}·${v}`, `${u}²`, `${v}²`];
    const fate =
      place.rank < kept
        ? "kept"
        : !kept
          ? "no-better"
          : checkRmse < candidates[kept - 1].checkRmse
            ? "crowded"
            : "dropped";
    return [
      {
        says: t(stage.shown.table ? "unit.fit-scaled" : "unit.fit", { error: formatNumber(fitRmse) }),
        sum: `${nameOf(place)} = ${signedSum(
          coefficients.map((coefficient, term) => [coefficient, factors[term]]),
          (size) => size.toFixed(2),
        )}`,
      },
      {
        says: t("unit.check"),
        sum: html`<b>${formatNumber(checkRmse)}</b> →
          ${t(`unit.${fate}`, {
            kept,
            tried,
            before: formatNumber(layers[place.layer - 1]?.candidates[0].checkRmse),
          })}`,
      },
    ];
  }
  return panel(
    stage,
    { name: "unit", title: t("unit.title", { name: nameOf(chosen) }) },
    working(chosen && lines(chosen), t("unit.waiting"), 2),
  );
}
