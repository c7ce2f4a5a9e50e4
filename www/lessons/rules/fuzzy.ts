// Mamdani inference: memberships of the two readings, the cut-off output sets, and their centroid.
import {
  clamp,
  formatFixed,
  formatNumber,
  type Handle,
  html,
  type Painter,
  panel,
  plane,
  type Range,
  type Surface,
} from "#kit";
import { setAndFinish } from "../../views/at-once.ts";
import { nameIn } from "../../views/rule.ts";
import { consultationOf, ruleList } from "./rule-list.ts";
import { FAN_VARIABLES, type RulesStage } from "./settings.ts";
import { working } from "./working.ts";

const CONTOURS = [25, 35, 45, 55, 65, 75];
const SCALE: Range = [0, 100];
/** Room for the handles at either end, and for the names above the peaks. */
const ACROSS: Range = [-7, 107];
const UP: Range = [-0.34, 1.34];
const OUTPUT = 2;
const SET_COLOURS = [2, 3, 4];

const percent = (value: number) => clamp(Math.round(value), 0, 100);

/** Moves one corner, and pushes the others along so that they stay in order and a triangle is left. */
function moved(corners: number[], corner: number, to: number): number[] {
  const next = corners.map((old, other) =>
    other === corner ? to : other < corner ? Math.min(old, to) : Math.max(old, to),
  );
  return next[0] < next[2] ? next : corners;
}

function handlesOf(stage: RulesStage, variable: number): Handle[] {
  const { t } = stage;
  const { triangles, reading } = stage.settings;
  const { name, sets } = FAN_VARIABLES[variable];
  const chosen = stage.local("rules-set", { variable: 0, set: 1 });
  const corner = (set: number, place: number): Handle => {
    const choose = () => Object.assign(chosen, { variable, set });
    return {
      at: [triangles[variable][set][place], place % 2],
      label: t(`corner.${place}`, { set: nameIn(t, sets[set]) }),
      onTap: choose,
      onMove([x]) {
        const next = structuredClone(triangles);
        next[variable][set] = moved(next[variable][set], place, percent(x));
        choose();
        void setAndFinish(stage, { triangles: next });
      },
    };
  };
  const read: Handle = {
    at: [reading[variable], -0.19],
    label: nameIn(t, name),
    grip: true,
    onMove: ([x]) =>
      void setAndFinish(stage, { reading: reading.map((old, other) => (other === variable ? percent(x) : old)) }),
  };
  const feet = chosen.variable === variable ? [corner(chosen.set, 0), corner(chosen.set, 2)] : [];
  return [...(variable === OUTPUT ? [] : [read]), ...sets.map((_, set) => corner(set, 1)), ...feet];
}

function setsPanel(stage: RulesStage, variable: number) {
  const { t, palette } = stage;
  const { name, sets } = FAN_VARIABLES[variable];
  const [result, chosen] = [consultationOf(stage), stage.local("rules-set", { variable: 0, set: 1 })];
  const [triangles, output] = [stage.settings.triangles[variable], result?.outputs[0]];
  const degrees = result?.variables[variable]?.degrees ?? [];
  const value = variable === OUTPUT ? (output?.concluded ? output.value : undefined) : stage.settings.reading[variable];
  const draw = (painter: Painter) => {
    painter.line(
      [
        [0, 0],
        [100, 0],
      ],
      { colour: palette.muted, width: 1 },
    );
    if (variable === OUTPUT && output?.shape.length) {
      const ends = [output.shape.at(-1)![0], output.shape[0][0]].map((x) => [x, 0]);
      painter.line([...output.shape, ...ends], { fill: palette.positive, opacity: 0.45, width: 0 });
    }
    if (value !== undefined)
      painter.line(
        [
          [value, variable === OUTPUT ? 0 : -0.19],
          [value, 1],
        ],
        { width: 2 },
      );
    triangles.forEach((corners, set) => {
      const [colour, points] = [palette.classes[SET_COLOURS[set]], corners.map((x, place) => [x, place % 2])];
      const active = chosen.variable === variable && chosen.set === set;
      painter.line(points, { fill: colour, opacity: 0.08, width: 0 });
      painter.line(points, { colour, width: active ? 3 : 2 });
      for (const point of active ? points : [points[1]])
        painter.circle(point, 6, { colour, fill: palette.paper, width: 2.5 });
      const align = corners[1] < 10 ? "left" : corners[1] > 90 ? "right" : "center";
      const label = `${nameIn(t, sets[set])} ${formatFixed(degrees[set] ?? 0)}`;
      painter.text(points[1], label, {
        align,
        bold: degrees[set] > 0,
        offset: [{ left: -12, center: 0, right: 12 }[align], -19],
      });
      if (variable !== OUTPUT && degrees[set] > 0)
        painter.circle([value!, degrees[set]], 5, { fill: colour, width: 0 });
    });
    if (variable === OUTPUT && value !== undefined)
      painter.mark([value, -0.05], { class: 2, colour: palette.ink, size: 7 });
  };
  const title = `${t(`variable.${name}`)}${value === undefined ? "" : ` = ${formatNumber(value)}`}`;
  const label = t(variable === OUTPUT ? "output.label" : "input.label", { name: nameIn(t, name) });
  const figure = plane({ label, x: ACROSS, y: UP, aspect: 1.5, draw, handles: handlesOf(stage, variable) });
  return panel(stage, { name, title }, figure);
}

function mapPanel(stage: RulesStage) {
  const { t } = stage;
  const surface = stage.probe<Surface>("surface", { x: SCALE, y: SCALE, size: 40 }, { run: "map", refresh: "edit" });
  const move = (to: readonly number[]) => void setAndFinish(stage, { reading: to.map(percent) });
  const figure = plane({
    label: t("map.label"),
    x: SCALE,
    y: SCALE,
    aspect: stage.width < 900 ? 1.5 : 1,
    axes: [nameIn(t, "temperature"), nameIn(t, "load")],
    depends: [surface],
    draw: [
      (painter) => surface && painter.field({ ...surface, range: SCALE }, 0.8),
      (painter) => surface && painter.contour(surface.outputs[0], surface.size, CONTOURS, { width: 1, opacity: 0.3 }),
    ],
    handles: [{ at: stage.settings.reading, label: t("map.case"), grip: true, onMove: move }],
  });
  return panel(stage, { name: "map", title: t("map.title") }, figure, html`<p class="note">${t("map.note")}</p>`);
}

function workingPanel(stage: RulesStage) {
  const { t } = stage;
  const result = consultationOf(stage);
  const [steps, output] = [result?.steps ?? [], result?.outputs[0]];
  const shown = stage.state === "done" ? steps.filter((step) => step.outcome === "fired") : steps.slice(-1);
  const centroid = output?.area
    ? html`<div>
        ${t("working.centroid")} ${formatNumber(output.value * output.area, 4)} / ${formatNumber(output.area, 4)} =
        <b>${formatNumber(output.value)}</b>
      </div>`
    : undefined;
  const empty = html`<p class="note">${t(stage.state === "done" ? "why.none" : "working.hint")}</p>`;
  const lines = shown.length ? [shown.map((step) => working(t, step, true)), centroid] : empty;
  return panel(stage, { name: "why", title: t("working.title") }, html`<div class="formula rules-why">${lines}</div>`);
}

export const fuzzyFigure = (stage: RulesStage) =>
  html`<div class="rules-fuzzy">
    ${FAN_VARIABLES.map((_, variable) => setsPanel(stage, variable))} ${mapPanel(stage)}
    <div class="stack">${ruleList(stage)} ${workingPanel(stage)}</div>
  </div>`;

export function fuzzyVerdict(stage: RulesStage) {
  const { t } = stage;
  const result = consultationOf(stage);
  if (!result) return undefined;
  const [{ value, concluded }] = result.outputs;
  const fired = t("verdict.fired", {
    fired: result.steps.filter((step) => step.outcome === "fired").length,
    rules: result.steps.length,
  });
  return `${fired} ${t(concluded ? "verdict.fan" : "verdict.silent", { number: formatNumber(value) })}`;
}
