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
  stepper,
  swatch,
} from "#kit";
import { equation, operand, products, sums } from "../../views/sums.ts";
import { disc, wire } from "../../views/unit-parts.ts";
import {
  LARGEST_WEIGHT,
  type LogicStage,
  type Row,
  selection,
  setUnit,
  sourcesOf,
  STARTS,
  unitNames,
} from "./gates.ts";

/** Shares of the diagram's width and height. */
const PLACES: Record<string, number[]> = {
  "x₁": [0.12, 0.16],
  "x₂": [0.12, 0.84],
  h: [0.45, 0.5],
  "h₁": [0.5, 0.16],
  "h₂": [0.5, 0.84],
  y: [0.88, 0.5],
};

function diagram(stage: LogicStage, row?: Row) {
  const { units } = stage.shown;
  const draw = (painter: Painter) => {
    const at = (name: string) => [PLACES[name][0] * painter.width, PLACES[name][1] * painter.height];
    unitNames(units).forEach((name, unit) =>
      sourcesOf(units, unit).forEach((source, place) => {
        const passesHidden = units.length === 2 && name === "y" && source !== "h";
        wire(painter, at(source), at(name), units[unit][place] * 0.6, passesHidden ? at("h")[0] + 20 : undefined);
      }),
    );
    for (const [name, value] of Object.entries(row?.values ?? {})) {
      disc(painter, at(name), 17, formatNumber(value), value);
      const offset = name[0] === "x" ? [-30, 0] : name === "y" ? [28, 0] : [27, PLACES[name][1] > 0.5 ? 12 : -13];
      painter.text(at(name), name, { offset, size: 15 });
    }
  };
  return canvas({ label: stage.t("units.label"), height: 160, draw });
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
    <b>${name}:</b> ${sourcesOf(settings.units, unit).map(term)}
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
    diagram(stage, rows?.[selection(stage).row]),
    settings.units.map((numbers, unit) => inequality(stage, numbers, unit)),
  );
}

export function tablePanel(stage: LogicStage, rows: Row[] = [], tools: unknown) {
  const { t } = stage;
  const { units } = stage.shown;
  const before = ["x₁", "x₂", ...unitNames(units).slice(0, -1)];
  const chosen = selection(stage);
  const line = ({ values, net, target, right }: Row, row: number) =>
    html`<tr class=${row === chosen.row ? "current" : ""} @click=${() => (chosen.row = row)}>
      ${[...before.map((name) => values[name]), net, values.y].map((value) => html`<td>${formatNumber(value)}</td>`)}
      <td><span class="logic-target">${swatch({ class: Number(target > 0) })}${formatNumber(target)}</span></td>
      <td class=${right ? "good" : "bad"}>
        <span role="img" aria-label=${t(right ? "table.right" : "table.wrong")}>${right ? "✓" : "✗"}</span>
      </td>
    </tr>`;
  const [row, output] = [rows[chosen.row], units.at(-1)!];
  const inputs = sourcesOf(units, units.length - 1).map((name) => row?.values[name]);
  const numbers = `${products(output.slice(0, -1), inputs)} − ${operand(output.at(-1)!)}`;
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
    sums([1, 2], row && equation("net", numbers, formatNumber(row.net))),
  );
}
