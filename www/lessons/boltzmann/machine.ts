// One copy of the small machine, and the arithmetic of its last update.
import { canvas, clamp, formatFixed, formatNumber, html, type Painter, panel, range, subscript } from "#kit";
import { matrix } from "../../views/matrix.ts";
import { drawGraph } from "./graph.ts";
import { inspection } from "./landscape.ts";
import { type BoltzmannStage, UNITS } from "./settings.ts";

const PLACES = [
  [0.2, 0.8],
  [0.8, 0.8],
  [0.8, 0.2],
  [0.2, 0.2],
];

function stepFormula(stage: BoltzmannStage) {
  const [now, { weights }] = [inspection(stage), stage.shown];
  if (!now?.update) {
    return html`<i>P</i>(<i>s<sub>i</sub></i> = 1) = 1 / (1 + e<sup>−net/<i>T</i></sup
      >)<br />
      <span class="note">${stage.t("step.hint")}</span>`;
  }
  const { unit, net, chance, draw, temperature } = now.update;
  const [state] = now.states;
  const terms = [unit, ...range(UNITS).filter((other) => other !== unit && state[other])];
  const sum = terms
    .map((other) => formatNumber(weights[unit][other]))
    .join(" + ")
    .replaceAll("+ −", "− ");
  const logistic = html`<i>P</i> = 1 / (1 + e<sup>${formatNumber(-net + 0)} / ${formatNumber(temperature, 2)}</sup>)`;
  return html`net<sub>${unit + 1}</sub> = ${terms.length > 1 ? `${sum} = ` : ""}<b>${formatNumber(net)}</b><br />
    ${temperature ? logistic : html`<i>T</i> = 0, <i>P</i>`} =
    <b>${formatFixed(chance, 3)}</b><br />
    <span class="note">${stage.t("step.draw")}</span> ${formatFixed(draw, 3)} ${state[unit] ? "<" : "≥"} <i>P</i> →
    <i>s</i><sub>${unit + 1}</sub> = <b>${state[unit]}</b>`;
}

export function machinePanel(stage: BoltzmannStage) {
  const { t, palette } = stage;
  const [now, { weights }] = [inspection(stage), stage.settings];
  const largest = Math.max(4, ...weights.flat().map(Math.abs));
  const draw = (painter: Painter) => {
    drawGraph(painter, {
      places: PLACES,
      strength: (unit, earlier) => weights[unit][earlier] / largest,
      state: now?.states[0],
      names: range(UNITS, 1).map((unit) => subscript("s", unit)),
      radius: 20,
      marked: now?.update?.unit,
    });
    PLACES.forEach(([x, y], unit) => {
      const bias = formatNumber(weights[unit][unit]);
      painter.text([x, y], `b = ${bias}`, { offset: [0, y > 0.5 ? -34 : 34], colour: palette.muted });
      PLACES.slice(0, unit).forEach((other, earlier) => {
        // The diagonals cross in the middle, so their labels stand a third of the way along.
        const along = unit - earlier === 2 ? 0.3 : 0.5;
        const at = [x + (other[0] - x) * along, y + (other[1] - y) * along];
        painter.circle(at, 13, { fill: palette.paper, width: 0 });
        painter.text(at, formatNumber(weights[unit][earlier]), { bold: true });
      });
    });
  };
  const change = (row: number, column: number, value: number) => {
    const changes = (i: number, j: number) => (i === row && j === column) || (i === column && j === row);
    return stage.set({
      weights: weights.map((own, i) => own.map((old, j) => (changes(i, j) ? clamp(value, -100, 100) : old))),
    });
  };
  return panel(
    stage,
    { name: "machine", title: t("machine.title") },
    canvas({ label: t("machine.label", { state: now?.states[0] ?? "" }), height: 220, x: [0, 1], y: [0, 1], draw }),
    html`<div class="formula boltzmann-step">${stepFormula(stage)}</div>
      <details class="fold boltzmann-weights" ?open=${stage.width >= 620}>
        <summary>${t("machine.edit")}</summary>
        ${matrix({ name: "W", rows: weights, highlight: (row, column) => row === column, onChange: change })}
        <p class="note">${t("machine.diagonal")}</p>
      </details>`,
  );
}
