// The block diagram of each phase, with the latest sample's numbers on its wires.
import { canvas, formatFixed, mix, type Painter, panel, type Point, type Stroke } from "#kit";
import type { PlantLearning } from "../../api/models/temporal.ts";
import { box } from "../../views/marks.ts";
import type { ControlStage } from "./settings.ts";

/** Half a block's width and height, on a sheet of 100 by 100. */
const [WIDE, HIGH] = [13, 13];

function wire(painter: Painter, points: Point[], stroke: Stroke = {}): void {
  const style = { colour: painter.palette.muted, width: 1.5, ...stroke };
  painter.line(points.slice(0, -1), style);
  painter.arrow(points.at(-2)!, points.at(-1)!, style);
}

function block(painter: Painter, [x, y]: Point, name: string, colour: string): void {
  const fill = mix(painter.palette.paper, colour, 0.14);
  painter.line(box(x - WIDE, x + WIDE, y - HIGH, y + HIGH), { fill, colour });
  painter.text([x, y], name, { bold: true });
}

/** Pairs of coordinates as points. */
const route = (...numbers: number[]) => numbers.flatMap((x, place) => (place % 2 ? [] : [[x, numbers[place + 1]]]));

export function wiringPanel(stage: ControlStage, learning?: PlantLearning | null) {
  const { t, palette } = stage;
  const { phase } = stage.shown;
  const [input, output, expected] = [learning?.regressors[0], learning?.actual, learning?.predicted];
  const error = learning ? learning.actual - learning.predicted : undefined;
  const teaching = { colour: palette.bad, dash: [4, 4] };
  const draw = (painter: Painter) => {
    const signal = (at: Point, name: string, value?: number, colour = palette.ink) =>
      painter.text(at, value === undefined ? name : `${name} = ${formatFixed(value)}`, { colour, size: 12 });
    if (phase === "identify") {
      wire(painter, route(2, 82, 30, 82));
      wire(painter, route(14, 82, 14, 38, 30, 38));
      wire(painter, route(56, 82, 88, 82, 88, 68));
      wire(painter, route(56, 38, 88, 38, 88, 52));
      wire(painter, route(88, 60, 98, 60, 98, 6, 43, 6, 43, 24), teaching);
      painter.circle([88, 60], 9, { fill: palette.paper, colour: palette.muted, width: 1.5 });
      painter.text([88, 60], "−", { bold: true });
      block(painter, [43, 82], t("name.plant"), palette.muted);
      block(painter, [43, 38], t("name.network"), palette.positive);
      signal([14, 92], "u", input);
      signal([72, 92], "y", output);
      signal([72, 48], "ŷ", expected, palette.positive);
      signal([72, 15], "e", error, palette.bad);
    } else {
      wire(painter, route(1, 54, 12, 54));
      wire(painter, route(38, 54, 62, 54));
      wire(painter, route(88, 54, 99, 54));
      wire(painter, route(93, 54, 93, 12, 25, 12, 25, 40));
      wire(painter, route(93, 54, 93, 86, 25, 86, 25, 68), teaching);
      block(painter, [25, 54], t("name.network"), palette.positive);
      block(painter, [75, 54], t("name.plant"), palette.muted);
      signal([5, 66], "r");
      signal([50, 66], "u", input);
      signal([59, 22], "y", output);
      signal([59, 94], "e = y − ŷ", error, palette.bad);
    }
  };
  const depends = [phase, t.language, input, output, expected];
  return panel(
    stage,
    { name: "wiring", title: t("wiring.title") },
    canvas({ label: t(`wiring.${phase}`), height: 120, x: [0, 100], y: [0, 100], depends, draw }),
  );
}
