// The three layers, each unit a picture of where it fires, with the test point's numbers.
import { button, canvas, formatNumber, html, icon, type Painter, panel, stepper, type Surface } from "#kit";
import { putIn } from "../../views/working.ts";
import { drawTestPoint } from "./field.ts";
import {
  MOST_LINES,
  MOST_REGIONS,
  type Region,
  regionColour,
  type RegionsStage,
  regular,
  round,
  setRegion,
  SPAN,
  testPoint,
} from "./settings.ts";

const SIZE = 80;

/** With one more line, across the widest gap between the others and at their mean distance. */
function withAnotherLine({ centre, lines }: Region): Region {
  const angles = lines.map(([x, y]) => Math.atan2(y, x)).sort((a, b) => a - b);
  const gaps = angles.map((angle, place) => (angles[place + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = gaps.indexOf(Math.max(...gaps));
  const angle = angles[widest] + gaps[widest] / 2;
  const distance = lines.reduce((sum, line) => sum + Math.hypot(...line), 0) / lines.length;
  return { centre, lines: [...lines, round([distance * Math.cos(angle), distance * Math.sin(angle)])] };
}

/** A region with no line is no region. */
const withoutLastLine = ({ centre, lines }: Region) =>
  lines.length > 1 ? [{ centre, lines: lines.slice(0, -1) }] : [];

export function layersPanel(stage: RegionsStage) {
  const { t } = stage;
  const { regions, activation } = stage.shown;
  const { at } = testPoint(stage);
  const pictures = stage.probe<Surface>("surface", { x: SPAN, y: SPAN, size: SIZE, layers: true })?.layers?.slice(1);
  const values = stage.probe<number[][][]>("units", { inputs: [at] })?.map(([row]) => row);
  const tile = (layer: number, unit: number) => {
    const picture = pictures?.[layer][unit];
    const isStep = activation === "step" || layer === 2;
    const draw = (painter: Painter) => {
      if (picture) painter.field({ size: SIZE, outputs: [picture], range: isStep ? [0, 1] : [-3, 3] }, 0.55);
      drawTestPoint(painter, at, 3.5);
    };
    const value = values?.[layer][unit];
    const label = t("layers.unit", { layer: layer + 1, unit: unit + 1, number: formatNumber(value) });
    return html`<div class="regions-unit ${isStep && value ? "regions-fires" : ""}">
      <div>${canvas({ label, x: SPAN, y: SPAN, depends: [picture, at, isStep], draw })}</div>
      <b>${formatNumber(value, 2)}</b>
    </div>`;
  };
  const sum = (terms: number[] = [], threshold: number, output?: number, isStep = true) =>
    `${terms.map((term) => putIn`${term}`).join(" + ")} ${isStep ? (output ? "≥" : "<") : "−"} ${threshold}`;
  const gate = (name: string) => html`<span class="regions-gate">${t(name)}${icon("next")}</span>`;
  const row = (region: Region, index: number) => {
    const first = regions.slice(0, index).reduce((count, { lines }) => count + lines.length, 0);
    const count = region.lines.length;
    return html`<div class="regions-row" .style=${`--region:${regionColour(stage, index)}`}>
      <div class="regions-lines">${region.lines.map((_, line) => tile(0, first + line))}</div>
      ${gate(activation === "step" ? "layers.and" : "layers.sum")} ${tile(1, index)}
      <div class="row spread">
        ${stepper({
          value: count,
          min: regions.length > 1 ? 0 : 1,
          max: MOST_LINES,
          text: t("layers.count", { count }),
          less: t("layers.less", { region: index + 1 }),
          more: t("layers.more", { region: index + 1 }),
          onChange: (next) =>
            setRegion(stage, index, ...(next > count ? [withAnotherLine(region)] : withoutLastLine(region))),
        })}
        <span class="note"
          >${sum(values?.[0].slice(first, first + count), count - 0.5, values?.[1][index], activation === "step")}</span
        >
      </div>
    </div>`;
  };
  const add = () =>
    stage.set({ regions: [...stage.settings.regions, regular([0.3 * regions.length - 0.7, 0.1], 3, 0.18)] });
  const tools = button({
    label: t("layers.add"),
    icon: "plus",
    kind: "quiet",
    disabled: stage.settings.regions.length >= MOST_REGIONS,
    onClick: add,
  });
  return panel(
    stage,
    { name: "layers", title: t("layers.title"), tools },
    html`<div class="row spread note"><span>${t("layers.first")}</span><span>${t("layers.second")}</span></div>`,
    regions.map(row),
    html`<p class="note">${t("layers.output")}</p>
      <div class="regions-row">
        <div class="regions-lines">
          ${regions.map((_, index) => html`<div .style=${`--region:${regionColour(stage, index)}`}>${tile(1, index)}</div>`)}
        </div>
        ${gate(activation === "step" ? "layers.or" : "layers.sum")} ${tile(2, 0)}
        <p class="row note regions-sum">${sum(values?.[1], 0.5, values?.[2][0])}</p>
      </div>`,
  );
}
