// The four ways to join neurons. The links that give each its name are in colour.
import { canvas, html, type Painter, panel, type Point, range } from "#kit";
import type { NeuronStage } from "./settings.ts";

/** From a node, to a node, and how far the link bows to its left. */
type Link = readonly [number, number, number?];

const LAYERED = [
  [0.12, 0.28],
  [0.12, 0.72],
  [0.5, 0.12],
  [0.5, 0.5],
  [0.5, 0.88],
  [0.88, 0.28],
  [0.88, 0.72],
];
const joined = (from: number[], to: number[]): Link[] => from.flatMap((a) => to.map((b) => [a, b] as const));
const FORWARD = [...joined([0, 1], [2, 3, 4]), ...joined([2, 3, 4], [5, 6])];
const RING = range(5).map((node) => [0.5 + 0.3 * Math.sin(node * 1.2566), 0.54 - 0.42 * Math.cos(node * 1.2566)]);

const WIRINGS: Record<string, { nodes: Point[]; plain: Link[]; own: Link[] }> = {
  forward: { nodes: LAYERED, plain: [], own: FORWARD },
  feedback: {
    nodes: LAYERED,
    plain: FORWARD,
    own: [
      [5, 0, -0.46],
      [6, 1, 0.46],
    ],
  },
  lateral: {
    nodes: LAYERED,
    plain: FORWARD,
    own: [
      [2, 3],
      [3, 2],
      [3, 4],
      [4, 3],
    ],
  },
  full: { nodes: RING, plain: [], own: joined(range(5), range(5)).filter(([a, b]) => a !== b) },
};
const RADIUS = 7;

function drawWiring(painter: Painter, { nodes, plain, own }: (typeof WIRINGS)[string]): void {
  const { palette, height } = painter;
  const width = Math.min(painter.width, 1.7 * height);
  const places = nodes.map(([x, y]) => [(painter.width - width) / 2 + x * width, (0.12 + 0.76 * y) * height]);
  const link = ([from, to, bow = 0]: Link, colour: string) => {
    const [[x, y], [toX, toY]] = [places[from], places[to]];
    const control = [(x + toX) / 2 + bow * (toY - y), (y + toY) / 2 - bow * (toX - x)];
    const length = Math.hypot(toX - control[0], toY - control[1]);
    const short = (gap: number) => [toX, toY].map((end, axis) => end + ((control[axis] - end) * gap) / length);
    const [tipX, tipY] = short(RADIUS + 2);
    const curve = (context: CanvasRenderingContext2D) => {
      context.moveTo(x, y);
      context.quadraticCurveTo(control[0], control[1], tipX, tipY);
    };
    painter.path(curve, { colour, width: 1.5 });
    painter.arrow(short(RADIUS + 8), [tipX, tipY], { colour, width: 1.5 });
  };
  plain.forEach((one) => link(one, palette.line));
  own.forEach((one) => link(one, palette.positive));
  places.forEach((place) => painter.circle(place, RADIUS, { fill: palette.paper }));
}

export function wiringsPanel(stage: NeuronStage) {
  const { t } = stage;
  const card = ([name, wiring]: [string, (typeof WIRINGS)[string]]) =>
    html`<div>
      ${canvas({ label: t(`wiring.${name}`), height: 120, depends: [], draw: (painter) => drawWiring(painter, wiring) })}
      <b>${t(`wiring.${name}`)}</b>
      <p class="note">${t(`wiring.${name}.note`)}</p>
    </div>`;
  const cards = html`<div class="neuron-wirings">${Object.entries(WIRINGS).map(card)}</div>`;
  return panel(stage, { name: "wirings", title: t("wiring.title") }, cards);
}
