// A layered network: each neuron a picture of what it computes, each link as thick as its weight.
import { html, nothing } from "lit/html.js";
import type { Layer } from "../api/models/shapes.ts";
import { DrawingView, inParts, overlay } from "./canvas.ts";
import { clamp } from "./format.ts";
import type { Content } from "./lesson.ts";
import { type Painter, traceRounded } from "./painter.ts";
import { mix } from "./palette.ts";
import { defineView, shareOf } from "./view.ts";

/** A neuron's bias, or with `from` one of its links. `layer` counts layers of weights. */
export interface Place {
  layer: number;
  unit: number;
  from?: number;
}

export interface DiagramNode {
  /** Its position among its layer's neurons; absent for an input that is on offer but not in use. */
  unit?: number;
  label: string;
  /** Stands beside an input or an output. */
  name?: string;
  /** A neuron that is switched off, which is crossed out, or an input that is not in use. */
  dimmed?: boolean;
  pressed?: boolean;
  /** Draws its picture in the square at `left`, `top`. */
  draw?(painter: Painter, left: number, top: number, size: number): void;
  onTap?(): void;
}

export interface DiagramColumn {
  nodes: DiagramNode[];
  /** Stands at the foot of the column: buttons, or a count of the neurons left out. */
  footer?: Content;
  footerHeight?: number;
}

export interface DiagramOptions {
  label: string;
  columns: DiagramColumn[];
  weights: readonly Layer[];
  /** Drawn in full while the other links fade. */
  highlight?: Place;
  muted?: readonly Place[];
  /** Moves the dashes along the links; absent when nothing is running. */
  flow?: number;
  height?: number;
  onLink?(place: Place): void;
}

const TARGET = 44;
const LARGEST_PICTURE = 76;
/** The least room for links between two columns. */
const LINK_SPAN = 18;
const LINK_REACH = 14;
const LETTER_WIDTH = 7.5;
const LONGEST_NAME = 12;
const LINKS_AT_ONCE = 60;
const NODES_AT_ONCE = 10;

interface Link extends Place {
  weight: number;
  ends: [number, number, number, number];
}

/** The engine gives a neuron's `from` as null. */
export const samePlace = (a: Place, b: Place) =>
  a.layer === b.layer && a.unit === b.unit && (a.from ?? -1) === (b.from ?? -1);

class Diagram extends DrawingView<DiagramOptions> {
  #layout() {
    const { columns, height: wanted = 260 } = this.options;
    const room = (nodes: DiagramNode[]) => {
      const letters = Math.max(0, ...nodes.map(({ name = "" }) => name.replace(/[^ -⒜]/g, "mm").length));
      return letters ? Math.min(letters, this.width < 480 ? 8 : LONGEST_NAME) * LETTER_WIDTH + 8 : 2;
    };
    const [before, after] = [room(columns[0].nodes), room(columns[columns.length - 1].nodes)];
    const width = Math.max(this.width, before + after + columns.length * (TARGET + LINK_SPAN) - LINK_SPAN);
    const height = Math.max(
      wanted,
      ...columns.map(({ nodes, footerHeight = 0 }) => nodes.length * TARGET + footerHeight),
    );
    const widest = Math.min(LARGEST_PICTURE, ((width - before - after) / (columns.length - 0.5)) * 0.55);
    const pitches = columns.map(({ nodes, footerHeight = 0 }) =>
      Math.min((height - footerHeight) / nodes.length, Math.max(TARGET, widest * 1.7)),
    );
    const sizes = pitches.map((pitch) => clamp(Math.min(widest, pitch - 6), TARGET - 8, LARGEST_PICTURE));
    const foot = Math.max(...columns.map(({ footerHeight = 0 }) => footerHeight));
    const half = (column: number) => Math.max(TARGET, sizes[column]) / 2;
    const [first, last] = [before + half(0), width - after - half(columns.length - 1)];
    const placed = columns.map(({ nodes, footerHeight = 0 }, column) => {
      const [pitch, size] = [pitches[column], sizes[column]];
      const top = Math.max(0, (height - foot - pitch * nodes.length) / 2);
      const x = first + ((last - first) * column) / (columns.length - 1);
      return {
        x,
        size,
        bottom: height - footerHeight,
        nodes: nodes.map((node, row) => ({ node, y: top + pitch * (row + 0.5) })),
      };
    });
    return { width, height, columns: placed, nameRooms: [before, after] };
  }

  #links(): Link[] {
    const { columns } = this.#layout();
    return columns.slice(1).flatMap((right, layer) => {
      const left = columns[layer];
      return right.nodes.flatMap(({ node: { unit = -1 }, y: toY }) =>
        left.nodes.flatMap(({ node: { unit: from = -1 }, y: fromY }, row): Link[] => {
          const weight = this.options.weights[layer]?.w[unit]?.[from];
          // Links fan out along a neuron's side, so that each can be told from the next.
          const fan = ((row + 0.5) / left.nodes.length - 0.5) * right.size * 0.6;
          return weight === undefined
            ? []
            : [
                {
                  layer,
                  unit,
                  from,
                  weight,
                  ends: [left.x + left.size / 2, fromY, right.x - right.size / 2, toY + fan],
                },
              ];
        }),
      );
    });
  }

  #tapLink = (event: MouseEvent) => {
    const { width, height } = this.#layout();
    const [across, down] = shareOf(event, event.currentTarget as Element);
    const [x, y] = [across * width, down * height];
    const distance = ({ ends: [x0, y0, x1, y1] }: Link) =>
      Math.min(
        ...Array.from({ length: 41 }, (_, step) => {
          const t = step / 40;
          const [along, eased] = [t * (1.5 - t * (1.5 - t)), t * t * (3 - 2 * t)];
          return Math.hypot(x0 + (x1 - x0) * along - x, y0 + (y1 - y0) * eased - y);
        }),
      );
    const [nearest] = this.#links()
      .map((link) => ({ link, distance: distance(link) }))
      .sort((a, b) => a.distance - b.distance);
    if (nearest?.distance <= LINK_REACH)
      this.options.onLink?.({ layer: nearest.link.layer, unit: nearest.link.unit, from: nearest.link.from });
  };

  template() {
    const { width, height, columns, nameRooms } = this.#layout();
    const nodes = columns.map(({ x, size, bottom, nodes }, column) => {
      const box = Math.max(size, TARGET);
      const side = column === 0 ? `right:${width - x + size / 2 + 6}px` : `left:${x + size / 2 + 6}px`;
      const { footer } = this.options.columns[column];
      return html`${nodes.map(
        ({ node, y }) =>
          html`${
            node.onTap
              ? html`<button
                  class="node"
                  aria-label=${node.label}
                  aria-pressed=${!!node.pressed}
                  .style=${`left:${x}px;top:${y}px;width:${box}px;height:${box}px`}
                  @click=${node.onTap}
                ></button>`
              : nothing
          }
          ${node.name ? html`<span class="node-name ${node.dimmed ? "dimmed" : ""}" title=${node.name} .style=${`${side};top:${y}px;max-width:${nameRooms[column && 1] - 4}px`}>${node.name}</span>` : nothing}`,
      )}
      ${footer ? html`<div class="column-footer" .style=${`left:${x}px;top:${bottom}px`}>${footer}</div>` : nothing}`;
    });
    const placed = columns.flatMap(({ x, size, nodes }) => nodes.map((node) => ({ ...node, x, size })));
    return html`<div class="scrolls">
      <div class="diagram" .style=${`width:${width}px;height:${height}px`}>
        <canvas role="img" aria-label=${this.options.label} @click=${this.#tapLink}></canvas>
        ${overlay({ draw: inParts(placed, NODES_AT_ONCE, drawNode) })}${nodes}
      </div>
    </div>`;
  }

  drawing() {
    const { highlight, muted = [], flow } = this.options;
    const { palette } = this;
    const links = this.#links().sort((a, b) => Math.abs(a.weight) - Math.abs(b.weight));
    const thickest = links.length > 40 ? 3.5 : 7;
    // Once many weights are large, they are drawn against each other, or all would look alike.
    const typical = Math.max(2.5, links.length > 20 ? Math.abs(links[Math.floor(links.length * 0.9)].weight) * 1.2 : 0);
    const drawLink = (painter: Painter, link: Link) => {
      const { context } = painter;
      const [x0, y0, x1, y1] = link.ends;
      const trace = () => {
        context.moveTo(x0, y0);
        context.bezierCurveTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1);
      };
      const strength = Math.tanh(Math.abs(link.weight) / typical);
      const lit =
        !highlight || samePlace(highlight, highlight.from === undefined ? { ...link, from: undefined } : link);
      if (muted.some((place) => samePlace(place, link)))
        return painter.path(trace, { colour: palette.muted, width: 1, dash: [2, 5] });
      const [colour, width] = [link.weight < 0 ? palette.negative : palette.positive, 1 + strength * thickest];
      painter.path(trace, { colour, width, opacity: lit ? (highlight ? 1 : 0.25 + 0.7 * strength ** 0.7) : 0.14 });
      if (flow === undefined || !lit || strength < 0.25) return;
      context.lineDashOffset = -flow;
      painter.path(trace, { colour: mix(colour, palette.paper, 0.75), width: width * 0.55, dash: [0.1, 16] });
      context.lineDashOffset = 0;
    };
    return { draw: inParts(links, LINKS_AT_ONCE, drawLink) };
  }
}

function drawNode(painter: Painter, { node, x, y, size }: { node: DiagramNode; x: number; y: number; size: number }) {
  const { context, palette } = painter;
  const [left, top] = [x - size / 2, y - size / 2];
  const outline = () => traceRounded(context, { left, top, width: size, height: size }, size / 5);
  painter.path(outline, { fill: palette.neutral, width: 0 });
  context.save();
  context.clip();
  context.globalAlpha = node.dimmed ? 0.25 : 1;
  node.draw?.(painter, left, top, size);
  context.restore();
  if (node.dimmed && node.unit !== undefined) painter.text([x, y], "×", { colour: palette.bad, size: size * 0.8 });
  painter.path(
    outline,
    node.dimmed
      ? { colour: palette.line, width: 1 }
      : { width: node.pressed ? 2.5 : 1, opacity: node.pressed ? 1 : 0.45 },
  );
}

export const diagram = defineView(Diagram);
