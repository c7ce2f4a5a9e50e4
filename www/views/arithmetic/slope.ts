// Where a neuron stands on its activation: its output going forward, and its slope going back.
import { formatNumber, html, nothing, range, tool, type Translator } from "#kit";
import type { Stop } from "./route.ts";
import { keyOf, type Working } from "./working.ts";

const POINTS = 41;
/** The net inputs on either side of the neuron's own from which the tangent is drawn. */
const BESIDE = 1e-4;

/** The engine's own activation, as a neuron with weight 1 and no bias. */
function activate(activation: string, nets: number[]): number[] {
  const [inputs, layers] = [nets.map((net) => [net]), (weight: number) => [{ w: [[weight]], b: [0] }]];
  const neuron = { activations: [activation], weights: layers(1), change: layers(0), loss: "sse" };
  return tool<{ outputs: number[][] }>("after-step", { ...neuron, inputs, targets: inputs }).outputs.flat();
}

const curves = new Map<string, number[]>();

/** From −`reach` to `reach`. Most neurons of a walk share one. */
function curveOf(activation: string, reach: number): number[] {
  const key = `${activation} ${reach}`;
  const nets = range(POINTS).map((point) => reach * ((2 * point) / (POINTS - 1) - 1));
  return curves.get(key) ?? curves.set(key, activate(activation, nets)).get(key)!;
}

/** It comes and goes at each stop, so it is SVG: a new canvas would have the page laid out to learn its size. */
export function slopePicture(t: Translator, working: Working, { phase, layer, unit }: Stop) {
  const [activation, net] = [working.step.activations[layer], working.net(layer, unit).value];
  if (activation === "softmax" || !working.known(keyOf("output", layer, unit)) || !(Math.abs(net) < 1e6))
    return nothing;
  const usualReach = activation === "sigmoid" ? 5 : 3;
  const reach = usualReach * 2 ** Math.max(0, Math.ceil(Math.log2((1.25 * Math.abs(net)) / usualReach)));
  const curve = curveOf(activation, reach);
  const [before, output, after] = activate(activation, [net - BESIDE, net, net + BESIDE]);
  const slope = (after - before) / (2 * BESIDE);
  const [low, high] = [curve[0], curve[POINTS - 1]];
  const margin = 0.3 * (high - low);
  const text = phase === "forward" ? `y = ${formatNumber(output)}` : t("working.slope", { slope: formatNumber(slope) });
  // Both are hundredths of the picture, from its top left.
  const across = (value: number) => 50 + (50 * value) / reach;
  const down = (value: number) => (100 * (high + margin - value)) / (high - low + 2 * margin);
  const [x, y, run] = [across(net), down(output), reach / 3];
  const tangent = [-run, run].map((aside) => [across(net + aside), down(output + slope * aside)]);
  const name = t(`choice.${activation}`);
  return html`<div class="slope-picture" role="img" aria-label="${name}: ${text}">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <path vector-effect="non-scaling-stroke" class="slope-axes" d="M0 ${down(0)}H100M50 0V100" />
      <path
        vector-effect="non-scaling-stroke"
        d="M${curve.map((value, point) => [(100 * point) / (POINTS - 1), down(value)]).join(" ")}"
      />
      <path
        vector-effect="non-scaling-stroke"
        class="slope-reading"
        d=${phase === "forward" ? `M${x} ${down(0)}V${y}H50` : `M${tangent.join(" ")}`}
      />
    </svg>
    <span class="note">${name}</span><span class="note" .style=${`right:0;top:${down(0)}%`}>net</span>
    <span class="slope-point ${net > 0 ? "to-left" : ""}" .style=${`left:${x}%;top:${y}%`}><b>${text}</b></span>
  </div>`;
}
