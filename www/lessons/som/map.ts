// What can be read off the lattice: colours, the U-matrix, hits and component planes.
import {
  button,
  channels,
  extent,
  formatNumber,
  html,
  legend,
  mix,
  nothing,
  type Painter,
  panel,
  type Point,
  type Rows,
  subscript,
  swatch,
} from "#kit";
import type { SomHits, SomInspection, SomWeights } from "../../api/models/local.ts";
import { quietChoice } from "../../views/quiet-choice.ts";
import { readable } from "../../views/readable.ts";
import { nameIn } from "../../views/rule.ts";
import { unitColours } from "./cloth.ts";
import { sheet } from "./lattice.ts";
import type { SomStage } from "./settings.ts";

const MAX_PLANES = 12;
const MAX_NAMED_CLASSES = 10;
const PAINTS = {
  red: "#ff0000",
  yellow: "#ffff00",
  green: "#00ff00",
  blue: "#0000ff",
  white: "#ffffff",
  black: "#000000",
};

/** A student's own table keeps its own words. */
const named = ({ t, shown }: SomStage, name: string) => (shown.table ? name : nameIn(t, name));

function latticeOf(stage: SomStage) {
  const { grid, step } = readable(stage, "step", stage.probe<SomInspection>("inspect")) ?? {};
  const ringWinner = (painter: Painter, centreOf: (unit: number) => Point, width: number) => {
    if (!step) return;
    painter.circle(centreOf(step.winner.unit), width * 0.42, { colour: painter.palette.paper, width: 5 });
    painter.circle(centreOf(step.winner.unit), width * 0.42, { width: 2.5 });
  };
  return { grid, step, hexagonal: stage.shown.net === "hexagonal", ringWinner };
}

export function colourPanel(stage: SomStage) {
  const { t } = stage;
  const { grid, step, hexagonal, ringWinner } = latticeOf(stage);
  const units = stage.probe<SomWeights>("weights")?.prototypes;
  const colourOf = (unit: number) => `rgb(${units![unit].map((part) => Math.round(part * 255)).join(" ")})`;
  const paint = ([name, colour]: [string, string]) =>
    button({
      label: t(`colours.${name}`),
      picture: html`<span class="som-paint">${swatch({ colour })}</span>`,
      bare: true,
      onClick: () => stage.edit("present", { input: channels(colour).map((part) => part / 255) }),
    });
  return panel(
    stage,
    { name: "colours", title: t("colours.title") },
    grid && units
      ? sheet({
          grid,
          hexagonal,
          label: t("colours.label"),
          aspects: [3, 1],
          depends: [units, step],
          colourOf,
          decorate: ringWinner,
        })
      : nothing,
    html`<div class="row"><span class="note">${t("colours.present")}</span>${Object.entries(PAINTS).map(paint)}</div>`,
  );
}

/** For a table, the map is the main figure and carries each unit's commonest class. */
export function mapPanel(stage: SomStage, kind: "shape" | "colours" | "table") {
  const large = kind === "table";
  const { t, palette } = stage;
  const { shading } = stage.settings;
  const { grid, step, hexagonal, ringWinner } = latticeOf(stage);
  const heights = readable(stage, "heights", stage.probe<number[][]>("uMatrix"));
  const hits = large || shading === "hits" ? stage.probe<SomHits>("hits", undefined, { refresh: "slow" }) : undefined;
  const classes = stage.probe<Rows>("rows", { limit: 1 }, { refresh: "edit" })?.classes ?? [];
  const counts = hits?.all.flat() ?? [];
  const values = { uMatrix: heights?.flat(), hits: counts, shares: step?.shares }[shading] ?? [];
  const [low, high] = [shading === "uMatrix" ? extent(values)[0] : 0, extent(values)[1]];
  const deepest = shading === "uMatrix" ? mix(palette.well, palette.ink, 0.8) : palette.positive;
  const colourOf = (unit: number) => mix(palette.well, deepest, (values[unit] - low) / (high - low));

  const decorate = (painter: Painter, centreOf: (unit: number) => Point, width: number) => {
    const [byClass, most] = [hits?.byClass.map((grid) => grid.flat()) ?? [], extent(counts)[1]];
    counts.forEach((count, unit) => {
      if (!count || !large) return;
      const own = byClass.map((counts) => counts[unit]);
      const commonest = own.length ? own.indexOf(Math.max(...own)) : 1;
      painter.mark(centreOf(unit), { class: commonest, size: width * (0.13 + 0.2 * Math.sqrt(count / most)) });
    });
    // The colours that the units have in the net.
    if (kind === "shape")
      unitColours(palette, grid!).forEach((fill, unit) =>
        painter.circle(centreOf(unit), width / 6, { fill, width: 0 }),
      );
    ringWinner(painter, centreOf, width);
  };
  const tools = quietChoice(
    t("setting.shading"),
    shading,
    ["uMatrix", "hits", "shares"],
    (value) => t(`choice.shading.${value}`),
    (shading) => stage.set({ shading }),
  );
  const depends = [shading, heights, hits, step];
  return panel(
    stage,
    { name: "map", title: t("map.title"), tools },
    grid
      ? sheet({
          grid,
          hexagonal,
          label: t(`map.${shading}`),
          aspects: large ? [3, 1] : [1.5, 1.5],
          depends,
          colourOf,
          decorate,
        })
      : nothing,
    html`<div class="som-key note">
        ${formatNumber(low, 2)}<span .style=${`background:linear-gradient(90deg,${palette.well},${deepest})`}></span
        >${formatNumber(high, 2)}
      </div>
      <p class="note som-reading">${t(`map.${shading}`)}</p>`,
    large
      ? legend(
          classes.length
            ? classes.slice(0, MAX_NAMED_CLASSES).map((name, place) => ({ label: named(stage, name), class: place }))
            : [{ label: t("choice.shading.hits") }],
        )
      : nothing,
  );
}

export function planesPanel(stage: SomStage) {
  const { t, palette } = stage;
  const { grid, hexagonal } = latticeOf(stage);
  const planes = stage.probe<number[][][]>("planes", undefined, { refresh: "slow" }) ?? [];
  const names = stage.probe<Rows>("rows", { limit: 1 }, { refresh: "edit" })?.inputNames;
  const page = stage.local("planes", { first: 0 });
  const first = page.first < planes.length ? page.first : 0;
  const picture = (plane: number[][], index: number) => {
    const [values, label] = [plane.flat(), named(stage, names?.[first + index] ?? subscript("x", first + index + 1))];
    const [low, high] = extent(values);
    const colourOf = (unit: number) => mix(palette.well, palette.positive, (values[unit] - low) / (high - low));
    return html`<div class="note">
      ${sheet({ grid: grid!, hexagonal, label, aspects: [2, 1], depends: [plane], colourOf })}
      <b>${label}</b> ${formatNumber(low)} – ${formatNumber(high)}
    </div>`;
  };
  const next = button({
    label: t("planes.next"),
    icon: "next",
    bare: true,
    kind: "quiet",
    onClick: () => (page.first = first + MAX_PLANES),
  });
  return panel(
    stage,
    { name: "planes", title: t("planes.title"), tools: planes.length > MAX_PLANES ? next : nothing },
    html`<div class="som-planes ${planes.length > 4 ? "many" : ""}">
      ${grid ? planes.slice(first, first + MAX_PLANES).map(picture) : nothing}
    </div>`,
  );
}
