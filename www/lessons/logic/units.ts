// The units as a diagram, as inequalities to type into, and as a truth table.
import {
  canvas,
  formatNumber,
  html,
  NeuroslateError,
  nothing,
  numberBox,
  type Painter,
  panel,
  type Point,
  stepper,
  swatch,
} from "#kit";
import { shade, square } from "../../views/half-plane.ts";
import { disc, wire } from "../../views/unit-parts.ts";
import { equation, products, putIn, working } from "../../views/working.ts";
import {
  LARGEST_WEIGHT,
  type LogicStage,
  lowOf,
  type Row,
  selection,
  setUnit,
  sourcesOf,
  spanOf,
  STARTS,
  unitColour,
  unitNames,
} from "./gates.ts";
import { partsOf } from "./square.ts";

/** Shares of the diagram's width and height. */
const PLACES: Record<string, number[]> = {
  "x₁": [0.12, 0.17],
  "x₂": [0.12, 0.83],
  h: [0.47, 0.5],
  "h₁": [0.5, 0.22],
  "h₂": [0.5, 0.78],
  y: [0.88, 0.5],
};
const TILE = 62;

/** A unit as a small copy of the plane: where it fires, and the chosen row's corner. */
function drawTile(painter: Painter, stage: LogicStage, unit: number, centre: Point, { values }: Row): void {
  const { units, coding } = stage.shown;
  const span = spanOf(coding);
  const inTile = (point: Point) =>
    point.map((value, axis) => centre[axis] + (axis ? -TILE : TILE) * ((value - span[0]) / (span[1] - span[0]) - 0.5));
  const own = unit === units.length - 1 ? units : [units[unit]];
  for (const [part, fires] of partsOf(own, lowOf(coding), square(span))) shade(painter, part.map(inTile), fires, 2.4);
  const outline = square(span).map(inTile);
  painter.line([...outline, outline[0]], { colour: unitColour(painter.palette, units, unit), width: 2.5 });
  painter.mark(inTile([values["x₁"], values["x₂"]]), { colour: painter.palette.ink, size: 5 });
}

function diagram(stage: LogicStage, row?: Row) {
  const { units } = stage.shown;
  const draw = (painter: Painter) => {
    const at = (name: string) => [PLACES[name][0] * painter.width, PLACES[name][1] * painter.height];
    const edge = (name: string, side: number) => [at(name)[0] + side * (name[0] === "x" ? 17 : TILE / 2), at(name)[1]];
    const links = unitNames(units).flatMap((name, unit) =>
      sourcesOf(units, unit).map((source, place) => {
        const [from, to] = [edge(source, 1), edge(name, -1)];
        const passesHidden = units.length === 2 && name === "y" && source !== "h";
        const bend = passesHidden ? edge("h", 1)[0] : from[0];
        // Links that cross do so half way, so their weights stand further on.
        const along = units.length === 3 && name !== "y" ? 0.76 : 0.5;
        const label = passesHidden
          ? [at("h")[0] - TILE, from[1]]
          : [from[0] + (to[0] - from[0]) * along, from[1] + (to[1] - from[1]) * along ** 2 * (3 - 2 * along)];
        // On the wire itself, 1 would read as −1.
        const lift = place === 1 ? 14 : -14;
        return { from, to, bend, label: [label[0], label[1] + lift], weight: units[unit][place] };
      }),
    );
    for (const { from, to, bend, weight } of links) wire(painter, from, to, weight * 0.6, bend);
    for (const { label, weight } of links) painter.text(label, formatNumber(weight), { bold: true, size: 14 });
    if (!row) return;
    for (const name of ["x₁", "x₂"]) {
      disc(painter, at(name), 17, formatNumber(row.values[name]), row.values[name]);
      painter.text(at(name), name, { offset: [-30, 0], size: 15 });
    }
    unitNames(units).forEach((name, unit) => {
      drawTile(painter, stage, unit, at(name), row);
      const offset = [0, (name === "h₁" ? -1 : 1) * (TILE / 2 + 12)];
      painter.text(at(name), `${name} = ${formatNumber(row.values[name])}`, { offset, size: 14, bold: true });
    });
  };
  return canvas({ label: stage.t("units.label"), height: units.length > 1 ? 240 : 150, draw });
}

function inequality(stage: LogicStage, numbers: number[], unit: number) {
  const { t, settings } = stage;
  const name = unitNames(settings.units)[unit];
  const box = (place: number, label: string) => {
    const onChange = (value: number) => {
      if (Math.abs(value) <= LARGEST_WEIGHT)
        return setUnit(
          stage,
          unit,
          numbers.map((old, at) => (at === place ? value : old)),
        );
      stage.complain(
        new NeuroslateError("out-of-range", { field: label, value, min: -LARGEST_WEIGHT, max: LARGEST_WEIGHT }),
      );
    };
    return numberBox({ label, value: numbers[place], onChange });
  };
  const term = (source: string, place: number) =>
    html`<span>${place ? "+" : nothing}${box(place, t("network.weight", { from: source, to: name }))}${source}</span>`;
  return html`<div class="logic-unit">
    <b .style=${`border-color:${unitColour(stage.palette, settings.units, unit)}`}>${name}</b>
    ${sourcesOf(settings.units, unit).map(term)}
    <span>≥${box(numbers.length - 1, t("units.threshold", { name }))}</span>
  </div>`;
}

export function unitsPanel(stage: LogicStage, rows?: Row[]) {
  const { t, settings } = stage;
  const count = settings.units.length;
  const tools = stepper({
    value: count,
    min: 1,
    max: STARTS.length,
    text: t("units.count", { count }),
    less: t("units.less"),
    more: t("units.more"),
    onChange: (next) => stage.set({ units: STARTS[next - 1] }),
  });
  return panel(
    stage,
    { name: "units", title: t("units.title"), tools },
    html`<div class="columns logic-units">
      ${diagram(stage, rows?.[selection(stage).row])}
      <div class="stack">
        <p class="note">${t("units.note")}</p>
        ${settings.units.map((numbers, unit) => inequality(stage, numbers, unit))}
      </div>
    </div>`,
  );
}

export function tablePanel(stage: LogicStage, rows: Row[] = [], tools: unknown) {
  const { t } = stage;
  const { units } = stage.shown;
  const before = ["x₁", "x₂", ...unitNames(units).slice(0, -1)];
  const chosen = selection(stage);
  const line = ({ values, net, target, right }: Row, row: number) =>
    html`<tr
      class="${row === chosen.row ? "current" : ""} ${right ? "" : "logic-wrong"}"
      @click=${() => (chosen.row = row)}
    >
      ${[...before.map((name) => values[name]), net, values.y].map((value) => html`<td>${formatNumber(value)}</td>`)}
      <td><span class="logic-target">${swatch({ class: Number(target > 0) })}${formatNumber(target)}</span></td>
      <td class=${right ? "good" : "bad"}>
        <span role="img" aria-label=${t(right ? "table.right" : "table.wrong")}>${right ? "✓" : "✗"}</span>
      </td>
    </tr>`;
  const [row, output] = [rows[chosen.row], units.at(-1)!];
  const inputs = sourcesOf(units, units.length - 1).map((name) => row?.values[name]);
  const lines = row && [
    {
      says: t("table.net", { inputs: putIn`${[row.values["x₁"], row.values["x₂"]]}` }),
      sum: equation("net", putIn`${products(output.slice(0, -1), inputs as number[])} − ${output.at(-1)!}`, row.net),
    },
    { says: t(row.net >= 0 ? "table.fires" : "table.silent"), sum: equation("y", null, row.values.y) },
  ];
  return panel(
    stage,
    { name: "truth-table", title: t("table.title"), tools },
    html`<table class="data logic-table">
      <tr>
        ${[...before, "net", "y", t("table.target")].map((name) => html`<th>${name}</th>`)}
        <td></td>
      </tr>
      ${rows.map(line)}
    </table>`,
    working(lines, "", 2),
  );
}
