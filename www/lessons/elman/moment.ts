// The network at one moment of the tape, with the loop that carries it to the next.
import { diverging, formatFixed, html, type Painter, panel, plane, type Point, range, subscript } from "#kit";
import type { RecurrentWeights } from "../../api/models/temporal.ts";
import { operand, working } from "../../views/working.ts";
import type { ElmanStage } from "./settings.ts";
import type { Tape } from "./tape.ts";

const [LEFT, MIDDLE, RIGHT] = [0.2, 0.55, 0.86];
const [TOP, BOTTOM, LOOP] = [0.86, 0.2, 0.06];

const spread = (index: number, count: number) =>
  count > 1 ? TOP - ((TOP - BOTTOM) * index) / (count - 1) : (TOP + BOTTOM) / 2;

export function momentPanel(stage: ElmanStage, { inputs, moments, time, unit, chosen, contextUnits }: Tape) {
  const { t, palette } = stage;
  const { model, hiddenUnits } = stage.shown;
  const found = stage.probe<RecurrentWeights>("weights");
  const weights = found?.[0].u?.length === hiddenUnits && found[0].u[0].length === contextUnits ? found : undefined;
  const seenAt = (index: number): Point => [
    LEFT,
    contextUnits > 1 ? spread(index, contextUnits + 1) : [0.72, 0.36][index],
  ];
  const hiddenAt = (index: number): Point => [MIDDLE, spread(index, hiddenUnits)];
  const outputAt: Point = [RIGHT, spread(0, 1)];
  const contextName = (index: number) => (contextUnits > 1 ? subscript("c", index + 1) : "c");

  function draw(painter: Painter) {
    if (!weights || !moments) return;
    const radius = Math.min(17, (painter.height * (TOP - BOTTOM)) / Math.max(hiddenUnits, 5) / 2 - 1);
    const link = (from: Point, to: Point, weight: number, isChosen: boolean) =>
      painter.line([from, to], {
        colour: weight < 0 ? palette.negative : palette.positive,
        width: 0.5 + 2.2 * Math.min(2.5, Math.abs(weight)),
        opacity: isChosen ? 0.95 : 0.16,
      });
    const node = (at: Point, value: number, stroke = {}) =>
      painter.circle(at, radius, { fill: diverging(palette, value), colour: palette.muted, width: 1, ...stroke });
    const name = (at: Point, text: string) => painter.text(at, text, { align: "right", offset: [-radius - 5, 0] });

    const [source, lowest] = [model === "elman" ? hiddenAt(hiddenUnits - 1) : outputAt, seenAt(contextUnits)];
    const loop = { colour: palette.ink, width: 2, dash: [5, 5] };
    painter.line([source, [source[0], LOOP], [LEFT, LOOP]], loop);
    painter.arrow([LEFT, LOOP], [LEFT, lowest[1] - (radius + 3) / painter.height], loop);
    painter.text([(LEFT + source[0]) / 2, LOOP], t("moment.copy"), { offset: [0, -11], size: 12 });
    for (const own of range(hiddenUnits)) {
      [weights[0].w[own][0], ...weights[0].u[own]].forEach((weight, from) =>
        link(seenAt(from), hiddenAt(own), weight, own === unit),
      );
      link(hiddenAt(own), outputAt, weights[1].w[0][own], own === unit);
    }
    [inputs[time], ...moments.context[time]].forEach((value, index) => {
      node(seenAt(index), value, index ? { dash: [3, 3], colour: palette.ink, width: 1.5 } : {});
      name(seenAt(index), index ? contextName(index - 1) : "x");
    });
    moments.hidden[time].forEach((value, own) =>
      node(hiddenAt(own), value, own === unit ? { colour: palette.ink, width: 3 } : {}),
    );
    painter.text(hiddenAt(unit), subscript("h", unit + 1), {
      align: "left",
      bold: true,
      offset: [radius + 4, -radius + 4],
    });
    node(outputAt, moments.outputs[time][0]);
    painter.text(outputAt, `y = ${formatFixed(moments.outputs[time][0])}`, { offset: [0, -radius - 12], bold: true });
    [t("moment.seen"), t("moment.hidden"), t("moment.output")].forEach((text, column) =>
      painter.text([[LEFT, MIDDLE, RIGHT][column], 1], text, { colour: palette.muted, size: 12, offset: [0, 12] }),
    );
  }
  const onTap = ([, up]: Point) => {
    const distances = range(hiddenUnits).map((own) => Math.abs(hiddenAt(own)[1] - up));
    chosen.unit = distances.indexOf(Math.min(...distances));
  };

  function lines() {
    if (!weights || !moments) return undefined;
    const [{ w, u, b }, hidden] = [weights[0], subscript("h", unit + 1)];
    const fromContext = moments.context[time].map((value, from) => `${operand(u[unit][from])}×${operand(value)}`);
    const copied =
      model === "elman" ? [contextName(unit), hidden, moments.next[time][unit]] : ["c", "y", moments.next[time][0]];
    return [
      {
        says: t("moment.sum"),
        sum: html`${hidden} = tanh(${formatFixed(w[unit][0])}×${operand(inputs[time], 0)} + ${fromContext.join(" + ")} +
          ${operand(b[unit])}) = <b>${formatFixed(moments.hidden[time][unit])}</b>`,
      },
      {
        says: t("moment.next"),
        sum: html`${copied[0]}(${time + 2}) = ${copied[1]}(${time + 1}) = <b>${formatFixed(copied[2] as number)}</b>`,
      },
    ];
  }
  return panel(
    stage,
    { name: "network", title: t("moment.title", { time: time + 1 }) },
    plane({
      label: t("moment.label"),
      x: [0, 1],
      y: [0, 1],
      aspect: stage.width > 900 ? 1.55 : 1.1,
      axes: false,
      draw,
      onTap,
    }),
    working(lines(), "", 2.5),
  );
}
