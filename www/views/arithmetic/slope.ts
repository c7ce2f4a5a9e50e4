// Where a neuron stands on its activation: its output going forward, and its slope going back.
import { canvas, formatNumber, nothing, type Painter, range, tool, type Translator } from "#kit";
import type { Stop } from "./route.ts";
import { keyOf, type Working } from "./working.ts";

const POINTS = 81;
/** The net inputs on either side of the neuron's own from which the tangent is drawn. */
const BESIDE = 1e-4;

/** The engine's own activation, as a neuron with weight 1 and no bias. */
function activate(activation: string, nets: number[]): number[] {
  const [inputs, layers] = [nets.map((net) => [net]), (weight: number) => [{ w: [[weight]], b: [0] }]];
  const neuron = { activations: [activation], weights: layers(1), change: layers(0), loss: "sse" };
  return tool<{ outputs: number[][] }>("after-step", { ...neuron, inputs, targets: inputs }).outputs.flat();
}

export function slopePicture(t: Translator, working: Working, { phase, layer, unit }: Stop) {
  if (phase !== "forward" && phase !== "backward") return nothing;
  const [activation, net] = [working.step.activations[layer], working.net(layer, unit).value];
  if (activation === "softmax" || !working.known(keyOf("output", layer, unit)) || !(Math.abs(net) < 1e6))
    return nothing;
  const reach = Math.max(activation === "sigmoid" ? 5 : 3, 1.25 * Math.abs(net));
  const nets = range(POINTS).map((point) => reach * ((2 * point) / (POINTS - 1) - 1));
  const [before, output, after, ...curve] = activate(activation, [net - BESIDE, net, net + BESIDE, ...nets]);
  const slope = (after - before) / (2 * BESIDE);
  const [low, high] = [curve[0], curve[POINTS - 1]];
  const margin = 0.3 * (high - low);
  const text = phase === "forward" ? `y = ${formatNumber(output)}` : t("working.slope", { slope: formatNumber(slope) });
  const draw = (painter: Painter) => {
    const { palette } = painter;
    const segment = (x0: number, y0: number, x1: number, y1: number) => [
      [x0, y0],
      [x1, y1],
    ];
    const colour = phase === "forward" ? palette.accent : palette.classes[3];
    for (const axis of [segment(-reach, 0, reach, 0), segment(0, low - margin, 0, high + margin)])
      painter.line(axis, { colour: palette.muted, width: 1, opacity: 0.5 });
    painter.text([reach, 0], "net", { colour: palette.muted, align: "right", size: 12, offset: [-2, 10] });
    painter.text([-reach, high], t(`choice.${activation}`), {
      colour: palette.muted,
      align: "left",
      size: 12,
      offset: [2, 0],
    });
    painter.curve(curve, { width: 2 });
    const run = reach / 3;
    if (phase === "forward")
      painter.line([...segment(net, 0, net, output), [0, output]], { colour, width: 1.5, dash: [3, 4] });
    else painter.line(segment(net - run, output - slope * run, net + run, output + slope * run), { colour, width: 3 });
    painter.mark([net, output], { colour, size: 6 });
    const side = net > 0 ? -1 : 1;
    painter.text([net, output], text, {
      align: side > 0 ? "left" : "right",
      bold: true,
      offset: [10 * side, 14 * side],
    });
  };
  return canvas({
    label: `${t(`choice.${activation}`)}: ${text}`,
    height: 130,
    x: [-reach, reach],
    y: [low - margin, high + margin],
    draw,
  });
}
