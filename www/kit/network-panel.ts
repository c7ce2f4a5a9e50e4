// The panel that shows a feed-forward network, and lets any weight be tapped and edited.
import { html, nothing } from "lit/html.js";
import type { Layer } from "../api/models/shapes.ts";
import { button, legend, numberBox, slider, toggle } from "./controls.ts";
import { panel } from "./panel.ts";
import { diagram, type DiagramColumn, type DiagramNode, type Place, samePlace } from "./diagram.ts";
import { formatNumber, subscript } from "./format.ts";
import type { Content, Stage } from "./lesson.ts";
import type { Painter } from "./painter.ts";
import { channels, classColour } from "./palette.ts";
import { extent, type Field, fieldImage, type Range } from "./pictures.ts";

/** What the `surface` query gives. */
export interface Surface {
  size: number;
  outputs: Float32Array[];
  /** With `layers: true`: a picture of each input, then of each layer's neurons. */
  layers?: Float32Array[][];
  /** With `preview`: a picture of each named feature. */
  preview?: Float32Array[];
  classes?: Float32Array;
}

export interface NetworkPanelOptions {
  run?: string;
  /** The inputs that the pictures cover. With `x` alone they are curves; with neither, there are none. */
  x?: Range;
  y?: Range;
  inputNames?: readonly string[];
  outputNames?: readonly string[];
  /** The outputs at the two ends of the colour scale. */
  outputRange?: Range;
  /** Inputs that can be switched on and off, all with their pictures. */
  features?: {
    offered: readonly string[];
    names: readonly string[];
    used: readonly string[];
    onToggle(feature: string): void;
  };
  /** Puts buttons under each hidden layer. */
  resize?: { most: number; onResize(layer: number, units: number): void };
  tools?: Content;
  height?: number;
}

const PICTURE_CELLS = 28;
const MOST_SHOWN = 10;
const PICTURE_STRENGTH = 0.85;
const FLOW_SPEED = 0.03;

/** The neuron or link that the user has tapped. */
export const selection = <Settings>(stage: Stage<Settings>) => stage.local<{ place?: Place }>("selection", {});

/** Zero stays in the middle of the scale, which stretches to the neuron's own reach. */
export function neuronField(values: Float32Array, size: number): Field {
  const reach = Math.max(...extent(values).map(Math.abs), 0.3);
  return { size, outputs: [values], range: [-reach, reach] };
}

function picture(values: Float32Array | undefined, field: (values: Float32Array) => Field): DiagramNode["draw"] {
  if (!values) return undefined;
  return (painter: Painter, left, top, size) => {
    const { context, palette } = painter;
    if (values.length > PICTURE_CELLS)
      return context.drawImage(fieldImage(field(values), palette, PICTURE_STRENGTH), left, top, size, size);
    const reach = Math.max(...extent(values).map(Math.abs), 1) * 1.3;
    const points = Array.from(values, (value, index) => [
      left + (size * index) / (values.length - 1),
      top + (size / 2) * (1 - value / reach),
    ]);
    const axis = [left + size, left].map((x) => [x, top + size / 2]);
    const shade = context.createLinearGradient(0, top, 0, top + size);
    [palette.positive, palette.negative].forEach((colour, side) =>
      shade.addColorStop(0.499 + side * 0.002, `rgba(${channels(colour).join()},0.45)`),
    );
    painter.line([...points, ...axis], { fill: shade, width: 0 });
    painter.line(points, { width: 1.8 });
  };
}

function editor<Settings>(
  stage: Stage<Settings>,
  place: Place,
  weights: Layer[],
  muted: Place[],
  nameOf: (column: number, unit: number) => string,
  run?: string,
) {
  const { t } = stage;
  const { layer, unit, from } = place;
  const choose = (next?: Place) => (selection(stage).place = next);
  const sources = [undefined, ...weights[layer].w[unit].keys()];
  const neighbour = (offset: number) => ({
    layer,
    unit,
    from: sources[(sources.indexOf(from) + offset + sources.length) % sources.length],
  });
  const value = from === undefined ? weights[layer].b[unit] : weights[layer].w[unit][from];
  const to = nameOf(layer + 1, unit);
  const label = from === undefined ? t("network.bias", { to }) : t("network.weight", { from: nameOf(layer, from), to });
  const last = stage.local<{ edited?: Place }>("weight editor", {});
  const onChange = (value: number) => {
    void stage.edit("weight", { ...place, value }, { run, replaces: !!last.edited && samePlace(last.edited, place) });
    last.edited = place;
  };
  const reach = Math.max(5, Math.ceil(Math.abs(value)));
  const canMute = from !== undefined || layer < weights.length - 1;
  const off = muted.some((other) => samePlace(other, place));
  return html`<div class="weight-editor" role="group" aria-label=${t("network.editor")}>
    ${button({ label: t("network.previous"), icon: "back", bare: true, kind: "quiet", onClick: () => choose(neighbour(-1)) })}
    ${slider({ label, value, min: -reach, max: reach, step: 0.01, text: formatNumber(value), onChange })}
    ${button({ label: t("network.next"), icon: "next", bare: true, kind: "quiet", onClick: () => choose(neighbour(1)) })}
    <div class="row">
      ${numberBox({ label, value, onChange })}
      ${
        canMute
          ? toggle({
              label: t(from === undefined ? "network.neuron-on" : "network.link-on"),
              value: !off,
              onChange: (on) => stage.edit("mute", { ...place, off: !on }, { run }),
            })
          : nothing
      }
      ${button({ label: t("network.close"), icon: "close", bare: true, kind: "quiet", onClick: () => choose() })}
    </div>
  </div>`;
}

export function networkPanel<Settings>(stage: Stage<Settings>, options: NetworkPanelOptions = {}) {
  const { t, palette } = stage;
  const { run, x, y, features, resize, outputRange } = options;
  const weights = stage.probe<Layer[]>("weights", undefined, { run, refresh: x ? "frame" : "slow" });
  const surface =
    x &&
    stage.probe<Surface>("surface", { x, y, size: PICTURE_CELLS, layers: true, preview: features?.offered }, { run });
  const muted = stage.probe<{ muted?: Place[] }>("inspect", undefined, { run, refresh: "edit" })?.muted ?? [];
  const heading = { name: "network", title: t("network.title"), tools: options.tools };
  if (!weights) return panel(stage, heading);

  const sizes = [weights[0].w[0].length, ...weights.map(({ b }) => b.length)];
  const lastColumn = sizes.length - 1;
  const selected = selection(stage);
  const { layer = -1, unit = -1, from = 0 } = selected.place ?? {};
  const place = weights[layer]?.w[unit]?.[from] === undefined ? undefined : selected.place;
  const nameOf = (column: number, unit: number) => {
    if (column === 0)
      return (
        (features ? features.names[features.offered.indexOf(features.used[unit])] : options.inputNames?.[unit]) ??
        subscript("x", unit + 1)
      );
    if (column === lastColumn)
      return options.outputNames?.[unit] ?? (sizes[column] > 1 ? subscript("y", unit + 1) : "y");
    return t("network.neuron", { layer: column, unit: unit + 1 });
  };
  const fieldOf =
    (column: number, unit: number) =>
    (values: Float32Array): Field => {
      if (column < lastColumn) return neuronField(values, PICTURE_CELLS);
      if (sizes[column] === 1) return { size: PICTURE_CELLS, outputs: [values], range: outputRange };
      // Against blank rivals, a class's output shows in that class's own colour.
      const blank = new Float32Array(values.length);
      return {
        size: PICTURE_CELLS,
        outputs: Array.from({ length: sizes[column] }, (_, other) => (other === unit ? values : blank)),
      };
    };
  const node = (column: number, unit: number): DiagramNode => {
    const own = { layer: column - 1, unit };
    const pressed = place?.layer === own.layer && place.unit === unit;
    const classMark: DiagramNode["draw"] = (painter, left, top, size) =>
      painter.mark([left + size / 2, top + size / 2], { class: unit, colour: classColour(palette, unit), size: 7 });
    return {
      unit,
      label: nameOf(column, unit),
      name: column === 0 || column === lastColumn ? nameOf(column, unit) : undefined,
      pressed,
      dimmed: muted.some((other) => samePlace(other, own)),
      draw:
        picture(surface?.layers?.[column]?.[unit], fieldOf(column, unit)) ??
        (column === lastColumn && sizes[column] > 1 ? classMark : undefined),
      onTap: column === 0 ? undefined : () => (selected.place = pressed && place.from === undefined ? undefined : own),
    };
  };
  const columns = sizes.map((size, column): DiagramColumn => {
    const nodes = Array.from({ length: Math.min(size, MOST_SHOWN) }, (_, unit) => node(column, unit));
    if (size > MOST_SHOWN) return { nodes, footer: `+${size - MOST_SHOWN}`, footerHeight: 24 };
    if (!resize || column === 0 || column === lastColumn || stage.hides("layers", t("network.layers")))
      return { nodes };
    const change = (by: number, icon: "plus" | "minus", disabled: boolean) =>
      button({
        label: t(`network.${icon}`, { layer: column }),
        icon,
        bare: true,
        disabled,
        onClick: () => resize.onResize(column - 1, size + by),
      });

    const footer = html`<div class="resize">
      ${change(1, "plus", size >= resize.most)}${change(-1, "minus", size <= 1)}
    </div>`;
    return { nodes, footer, footerHeight: 88 };
  });
  if (features && !stage.hides("features", t("network.features"))) {
    columns[0].nodes = features.offered.map((feature, index) => {
      const unit = features.used.indexOf(feature);
      const draw = picture(surface?.preview?.[index], fieldOf(0, index));
      const name = features.names[index];
      return {
        unit: unit < 0 ? undefined : unit,
        label: t("network.feature", { name }),
        name,
        dimmed: unit < 0,
        pressed: unit >= 0,
        draw,
        onTap: () => features.onToggle(feature),
      };
    });
  }

  const flowing = stage.state === "running" && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const signs = [
    { label: t("network.positive"), colour: palette.positive, line: true },
    { label: t("network.negative"), colour: palette.negative, line: true },
  ];
  return panel(
    stage,
    heading,
    diagram({
      label: t("network.label", { sizes: sizes.join("-") }),
      columns,
      weights,
      highlight: place,
      muted,
      flow: flowing ? performance.now() * FLOW_SPEED : undefined,
      height: options.height,
      onLink: (link) => (selected.place = link),
    }),
    place
      ? editor(stage, place, weights, muted, nameOf, run)
      : html`<div class="row spread">${legend(signs)}<span class="note">${t("network.hint")}</span></div>`,
  );
}
