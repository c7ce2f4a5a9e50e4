// The network with the numbers found so far, and the links that the present formula reads lit up.
import {
  clamp,
  defineView,
  diverging,
  extent,
  formatNumber,
  html,
  keyed,
  mix,
  nothing,
  range,
  svg,
  type Translator,
  View,
} from "#kit";
import { inTurns } from "../sparing.ts";
import { symbols, typeset } from "./notation.ts";
import type { Phase, Route, Stop } from "./route.ts";
import { keyOf, type Working } from "./working.ts";

export interface PathOptions {
  t: Translator;
  working: Working;
  route: Route;
  index: number;
  onGo(index: number): unknown;
}

export const MOST_SHOWN = 5;
const HEADING = 24;
/** Above and below a neuron stand its bias and its δ. */
const TAGS = 46;
const TARGET_ROOM = 24;
const LABEL_WIDTH = 44;
const FEW_LINKS = 6;

const short = (value: number) => (Math.abs(value) >= 1e5 ? value.toExponential(1) : formatNumber(value, 3));

/** The units of a column that are drawn: a few around the one in question. */
function unitsAround(size: number, focus: number | undefined): number[] {
  const count = Math.min(size, MOST_SHOWN);
  return range(count, clamp((focus ?? 0) - 1, 0, size - count));
}

class Path extends View<PathOptions> {
  override fitsMarkup = true;
  override standsApart = true;

  get #stop(): Stop {
    return this.options.route.at(this.options.index);
  }

  /** Only what is lit carries the phase. On the whole diagram, a change of it would restyle every part. */
  #light(isLit: boolean): string {
    return isLit ? `lit ${this.#stop.phase}` : "";
  }

  #isPast(phase: Phase, key: string, layer: number, unit: number, from?: number): boolean {
    const { route, index, working } = this.options;
    return route.indexOf({ phase, layer, unit, from }) <= index && working.known(keyOf(key, layer, unit, from));
  }

  /** A weight's label, which takes its new value once its update is past. */
  #weight(layer: number, unit: number, from?: number) {
    const { working } = this.options;
    const isNew = this.#isPast("update", "change", layer, unit, from);
    const value =
      working.entry("weights", layer, unit, from) + (isNew ? working.entry("change", layer, unit, from) : 0);
    return {
      isNew,
      value,
      text: Math.abs(value) >= 1 || Math.abs(value) < 1e-3 ? short(value) : formatNumber(Number(value.toFixed(3))),
    };
  }

  #isLit(layer: number, unit: number, from?: number): boolean {
    const stop = this.#stop;
    if (stop.phase === "backward") return layer === stop.layer + 1 && from === stop.unit;
    return layer === stop.layer && unit === stop.unit && (stop.phase === "forward" || from === stop.from);
  }

  /** The size of a δ beside the step's largest, as a root, so that a small one still shows. */
  #blame(layer: number, unit: number): number {
    const { step, row } = this.options.working;
    const largest = Math.max(...step.layers.map(({ delta }) => Math.max(...extent(delta[row]).map(Math.abs))));
    return Math.sqrt(Math.abs(step.layers[layer].delta[row][unit]) / largest) || 0;
  }

  #layout() {
    const [{ sizes }, stop] = [this.options.route, this.#stop];
    const size = clamp(this.width / sizes.length - 50, 46, Math.max(...sizes) > 3 ? 52 : this.width > 480 ? 80 : 68);
    const width = Math.max(this.width, sizes.length * (size + 16));
    const units = sizes.map((count, column) =>
      unitsAround(count, column === stop.layer + 1 ? stop.unit : column === stop.layer ? stop.from : 0),
    );
    const outputs = units[sizes.length - 1].length * (size + TAGS + TARGET_ROOM);
    const body = Math.max(
      Math.min(400, width * (this.width > 340 ? 0.9 : 0.76)),
      outputs,
      ...units.map(({ length }) => length * (size + TAGS)),
    );
    const margin = Math.max(size / 2 + 12, 36);
    const x = (column: number) => margin + ((width - 2 * margin) * column) / (sizes.length - 1);
    const y = (column: number, unit: number) =>
      HEADING +
      (body * (unit - units[column][0] + 0.5)) / units[column].length +
      (column === sizes.length - 1 && units[column].length > 1 ? TARGET_ROOM / 2 : 0);
    return { size, width, height: HEADING + body, units, x, y };
  }

  #neuron(column: number, unit: number, style: string) {
    const { t, working, route, onGo } = this.options;
    const [layer, stop] = [column - 1, this.#stop];
    const output = working.output(layer, unit);
    const hasOutput = layer < 0 || this.#isPast("forward", "output", layer, unit);
    const tint = hasOutput ? mix(this.palette.paper, diverging(this.palette, output.value), 0.4) : this.palette.paper;
    const inside = html`${typeset(output.rule)}<b>${hasOutput ? short(output.value) : "?"}</b>`;
    if (layer < 0) {
      return html`<div class="neuron-place" .style=${style}>
        <div class="ball input ${this.#light(stop.phase === "sample")}" .style=${`background:${tint}`}>${inside}</div>
      </div>`;
    }
    const isLast = layer === working.lastLayer;
    const isLit = stop.layer < 0 ? isLast && stop.phase !== "sample" : stop.layer === layer && stop.unit === unit;
    const phase =
      ({ sample: "forward", error: "backward", check: "update" } as Record<string, Phase>)[stop.phase] ?? stop.phase;
    const bias = this.#weight(layer, unit);
    const hasDelta = this.#isPast("backward", "delta", layer, unit);
    const needsTarget = stop.phase === "sample" || stop.phase === "error" || (isLit && stop.phase === "backward");
    return html`<div class="neuron-place" .style=${`${style};--blame:${hasDelta ? this.#blame(layer, unit) : 0}`}>
      <div class="above">
        ${isLast ? html`<span class="tag target ${this.#light(needsTarget)}">${typeset(symbols.target(unit))} = ${short(working.target(unit).value)}</span>` : nothing}
        <span class="tag ${bias.isNew ? "new" : ""} ${this.#light(this.#isLit(layer, unit))}"
          ><i>${working.weight(layer, unit).rule[0]}</i> ${bias.text}</span
        >
      </div>
      <button
        class="ball ${this.#light(isLit)} ${hasOutput ? "" : "waiting-ball"}"
        title=${t("network.neuron", { layer: column, unit: unit + 1 })}
        aria-current=${isLit ? "step" : nothing}
        .style=${`background:${tint}`}
        @click=${() => onGo(route.indexOf({ phase, layer, unit, from: 0 }))}
      >
        ${inside}
      </button>
      ${hasDelta ? html`<span class="tag delta"><i>δ</i> ${short(working.delta(layer, unit).value)}</span>` : nothing}
    </div>`;
  }

  template() {
    const { t, route, index, onGo } = this.options;
    const [{ size, width, height, units, x, y }, { phase, layer: stopLayer }] = [this.#layout(), this.#stop];
    const links = units.slice(1).flatMap((ends, layer) =>
      ends.flatMap((unit) =>
        units[layer].map((from) => ({
          layer,
          unit,
          from,
          isLit: this.#isLit(layer, unit, from),
          ...this.#weight(layer, unit, from),
          ends: [x(layer), y(layer, from), x(layer + 1), y(layer + 1, unit)],
        })),
      ),
    );
    const line = ({ layer, unit, from, isLit, value, ends }: (typeof links)[0]) => {
      const shape = `M${ends.join(" ")}`;
      const thickness = 1.5 + 3 * Math.tanh(Math.abs(value));
      return svg`<g class=${isLit ? this.#light(isLit) : stopLayer < 0 ? "" : "faded"} @click=${() => onGo(route.indexOf({ phase: "update", layer, unit, from }))}>
        <path class="glow" d=${shape} />
        <path d=${shape} stroke=${value < 0 ? this.palette.negative : this.palette.positive} stroke-width=${thickness + (isLit ? 1.5 : 0)} />
      </g>`;
    };
    // Moved by a transform alone, a pulse needs no painting. Keyed, it sets off afresh at each stop.
    const pulse = ({ ends: [x0, y0, x1, y1] }: (typeof links)[0]) =>
      html`<span
        class="pulse ${phase}"
        .style=${`left:${x0}px;top:${y0}px;--across:${x1 - x0}px;--down:${y1 - y0}px`}
      ></span>`;
    const pulses = phase === "update" ? [] : links.filter(({ isLit }) => isLit);
    const gap = x(1) - x(0) - size;
    const label = ({ layer, isLit, isNew, text, ends: [x0, y0, x1, y1] }: (typeof links)[0]) => {
      const [sources, ends] = [units[layer].length, units[layer + 1].length];
      const showsAll = sources * ends <= (gap > 2.5 * LABEL_WIDTH ? FEW_LINKS : 4);
      if (gap < LABEL_WIDTH || !(isLit || showsAll)) return nothing;
      // Links that cross do so half way, so their labels stand to one side.
      const along = sources > 1 && ends > 1 && showsAll ? 0.41 : 0.5;
      return html`<span
        class="tag on-link ${this.#light(isLit)} ${isNew ? "new" : ""}"
        .style=${`left:${x0 + (x1 - x0) * along}px;top:${y0 + (y1 - y0) * along}px`}
        >${text}</span
      >`;
    };
    const heading = (column: number) => {
      const count = route.sizes[column] > MOST_SHOWN ? ` (${route.sizes[column]})` : "";
      return html`<span class="column-name" .style=${`left:${x(column)}px`}
        >${t(column ? "working.layer" : "working.inputs", { layer: column })}${count}</span
      >`;
    };
    const columns = units.map((shown, column) => () => [
      heading(column),
      shown.map((unit) => this.#neuron(column, unit, `left:${x(column)}px;top:${y(column, unit)}px;--ball:${size}px`)),
    ]);
    const web = () =>
      html`<svg
        role="img"
        aria-label=${t("working.diagram", { sizes: route.sizes.join("-") })}
        width=${width}
        height=${height}
      >
        ${links.map(line)}
      </svg>`;
    const items = [web, () => [keyed(index, pulses.map(pulse)), links.map(label)], ...columns];
    return html`<div class="scrolls">
      <div class="path" data-picture .style=${`width:${width}px;height:${height}px`}>
        ${inTurns({ items, step: links.length > FEW_LINKS ? 1 : items.length })}
      </div>
    </div>`;
  }
}

export const path = defineView(Path);
