// One strip for each cell: a dot for each run, a box over the middle half, and the failures as crosses at the end.
import { canvas, clamp, formatCount, formatNumber, type Painter, range } from "#kit";
import type { Finding } from "./findings.ts";

const STRIP_HEIGHT = 36;
const FAILURE_ROOM = 50;
const MARGIN = 10;
const DIGIT_WIDTH = 6.5;

/** The powers of ten at the two ends of the axis. */
export type Decades = [number, number];

const placeOn = ({ width }: Painter, [low, high]: Decades, value: number) =>
  MARGIN + (Math.max(0, Math.log10(value) - low) / (high - low)) * (width - FAILURE_ROOM - 2 * MARGIN);

const ticksOf = ([low, high]: Decades) =>
  range(Math.ceil(high) - Math.floor(low) + 1, Math.floor(low))
    .flatMap((power) => (high - low < 2.5 ? [1, 2, 5] : [1]).map((digit) => Number(`${digit}e${power}`)))
    .filter((tick) => Math.log10(tick) >= low && Math.log10(tick) <= high);

/** Evenly spread from 0 to 1, and the same at every drawing. */
const scatter = (index: number, stride = 0.618034) => (0.5 + index * stride) % 1;

export function strip(label: string, finding: Finding, decades: Decades, colour: string) {
  const draw = (painter: Painter) => {
    const { palette, width, height } = painter;
    const [at, end] = [(value: number) => placeOn(painter, decades, value), width - FAILURE_ROOM];
    const upright = (x: number, inset: number) => [
      [x, inset],
      [x, height - inset],
    ];
    const heightOf = (seed: number) => 9 + scatter(seed) * (height - 18);
    for (const tick of ticksOf(decades)) painter.line(upright(at(tick), 0), { colour: palette.line, width: 1 });
    painter.path((context) => context.rect(end, 0, FAILURE_ROOM, height), {
      fill: palette.bad,
      width: 0,
      opacity: 0.07,
    });
    const [lower, median, upper] = finding.quartiles.map((value) => Math.min(at(value), width - FAILURE_ROOM / 2));
    if (median !== undefined)
      painter.path((context) => context.rect(lower, 5, upper - lower, height - 10), {
        fill: colour,
        width: 0,
        opacity: 0.2,
      });
    const radius = finding.outcomes.length > 40 ? 2 : 3;
    // One path for all the dots and one for all the crosses, as this is drawn again whenever a seed ends.
    const dots = (context: CanvasRenderingContext2D) => {
      for (const { seed, value } of finding.outcomes.filter(({ value }) => value !== undefined)) {
        context.moveTo(at(value!) + radius, heightOf(seed));
        context.arc(at(value!), heightOf(seed), radius, 0, 2 * Math.PI);
      }
    };
    const crosses = (context: CanvasRenderingContext2D) => {
      for (const { seed } of finding.outcomes.filter(({ value }) => value === undefined)) {
        const [x, y] = [end + 7 + scatter(seed, 0.754878) * (FAILURE_ROOM - 14), heightOf(seed)];
        for (const lean of [-radius, radius]) {
          context.moveTo(x - radius, y - lean);
          context.lineTo(x + radius, y + lean);
        }
      }
    };
    painter.path(dots, { fill: colour, width: 0, opacity: 0.75 });
    painter.path(crosses, { colour: palette.bad, width: 1.3 });
    if (median !== undefined) painter.line(upright(median, 3), { width: 2.5 });
  };
  return canvas({ label, height: STRIP_HEIGHT, depends: [finding, ...decades, colour], draw });
}

export function stripAxis(decades: Decades, failed: string) {
  const draw = (painter: Painter) => {
    let takenTo = -Infinity;
    for (const tick of ticksOf(decades)) {
      const text = tick >= 1 ? formatCount(tick) : formatNumber(tick);
      const half = (text.length * DIGIT_WIDTH) / 2;
      const x = clamp(placeOn(painter, decades, tick), half, painter.width - FAILURE_ROOM - half);
      if (x - half < takenTo + MARGIN) continue;
      takenTo = x + half;
      painter.text([x, 10], text, { colour: painter.palette.muted, size: 12 });
    }
    painter.text([painter.width - FAILURE_ROOM / 2, 10], failed, { colour: painter.palette.bad, size: 12 });
  };
  return canvas({ label: "", height: 20, depends: [...decades, failed], draw });
}
