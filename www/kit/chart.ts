// A line chart. The engine's plotters picks the scales and draws the lines; the text is HTML.
import { html, render } from "lit/html.js";
import { drawChart } from "../../build/engine/engine.js";
import { call } from "../api/engine.ts";
import { gutterOf, type Tick, withAxes } from "./axes.ts";
import { legend } from "./controls.ts";
import { withNextFrame } from "./drawing.ts";
import { clamp, formatNumber } from "./format.ts";
import { channels } from "./palette.ts";
import { defineView, sharpContext, View } from "./view.ts";

export interface Series {
  x: readonly number[];
  /** NaN leaves a gap. */
  y: readonly number[];
  colour: string;
  /** Its entry in the legend. */
  name?: string;
  width?: number;
  opacity?: number;
  dash?: number[];
}

export interface ChartAxis {
  title?: string;
  log?: boolean;
  min?: number;
  max?: number;
  /** Values that the axis must reach, beside those of the series. */
  include?: number[];
}

/** A level or a moment, with its label on the plot. */
export interface Rule {
  axis: "x" | "y";
  at: number;
  label?: string;
  colour?: string;
}

export interface ChartOptions {
  /** What it shows, for those who cannot see it. */
  label: string;
  series: readonly Series[];
  rules?: readonly Rule[];
  x?: ChartAxis;
  y?: ChartAxis;
  height?: number;
}

interface Scale {
  from: number;
  to: number;
  ticks: number[];
}

/** Steps to a pixel. plotters draws on whole numbers, which as pixels would look like stairs. */
const FINENESS = 4;

function compact(value: number): string {
  if (value < 1e4 || value >= 1e10) return formatNumber(value, 5);
  return value < 1e6 ? `${formatNumber(value / 1e3, 4)}k` : `${formatNumber(value / 1e6, 4)}M`;
}

const shareOn = ({ from, to }: Scale, place: number) => (place - from) / (to - from);

const ticksOf = (scale: Scale | undefined, log?: boolean): Tick[] =>
  scale?.ticks.map((tick) => ({
    share: shareOn(scale, tick),
    text: compact(log ? Number(`1e${Math.round(tick)}`) : tick),
  })) ?? [];

class Chart extends View<ChartOptions> {
  #scales?: Record<"x" | "y", Scale>;

  #rule = ({ axis, at, label, colour }: Rule) => {
    const share = this.#scales ? shareOn(this.#scales[axis], this.options[axis]?.log ? Math.log10(at) : at) : NaN;
    if (!(share >= 0 && share <= 1)) return undefined;
    const place = `${axis === "x" ? "left" : "bottom"}:${share * 100}%;color:${colour ?? "var(--muted)"}`;
    return html`<div class="rule ${axis} ${share > 0.7 ? "far" : ""}" .style=${place}><span>${label}</span></div>`;
  };

  template() {
    const { label, series, rules = [], x = {}, y = {}, height = 150 } = this.options;
    const plot = html`<canvas role="img" aria-label=${label} .style=${`height:${height}px`}></canvas
      >${rules.map(this.#rule)}`;
    const named = series
      .filter(({ name }) => name)
      .map(({ name, colour, dash }) => ({ label: name!, colour, line: true, hollow: !!dash }));
    return html`${withAxes(plot, { ticks: ticksOf(this.#scales?.x, x.log) }, { ticks: ticksOf(this.#scales?.y, y.log), title: y.title })}
      <div class="chart-key">${legend(named)}<span aria-hidden="true">${x.title}</span></div>`;
  }

  override paint() {
    const { series, rules = [] } = this.options;
    const canvas = this.querySelector("canvas")!;
    const { context, width, height } = sharpContext(canvas);
    const stroke = (colour: string, thickness: number, opacity = 1) => ({
      colour: [...channels(colour), opacity],
      width: thickness * FINENESS,
    });
    const axis = (name: "x" | "y", pixels: number, tickGap: number, margin: number) => {
      const { log, min, max, include = [] } = this.options[name] ?? {};
      const reached = [...include, ...rules.filter((rule) => rule.axis === name).map((rule) => rule.at)];
      const ticks = clamp(Math.round(pixels / tickGap), 3, 12);
      return { log, min, max, include: reached, margin, ticks, length: pixels * FINENESS };
    };
    const lines = series.map((line) => ({
      x: line.x,
      y: line.y,
      ...stroke(line.colour, line.width ?? 2, line.opacity),
      dash: line.dash?.map((length) => length * FINENESS),
    }));
    context.scale(1 / FINENESS, 1 / FINENESS);
    // On a thin line of hundreds of points, round joins cost much and show little.
    context.lineJoin = "bevel";
    const chart = {
      x: axis("x", width, 80, 0),
      y: axis("y", height, 26, 0.05),
      grid: stroke(this.palette.line, 1, 0.6),
      lines,
    };
    const gutter = () => gutterOf(ticksOf(this.#scales?.y, this.options.y?.log));
    const before = gutter();
    this.#scales = call(() => drawChart(canvas, chart));
    render(this.template(), this);
    // Longer numbers leave a narrower canvas than the one that was just painted.
    if (gutter() !== before) withNextFrame(() => this.update());
  }
}

export const chart = defineView(Chart);
