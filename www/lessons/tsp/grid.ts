import {
  canvas,
  type Draw,
  formatFixed,
  formatNumber,
  html,
  inParts,
  nothing,
  type Painter,
  type Palette,
  panel,
  range,
} from "#kit";
import type { TspInspection } from "../../api/models/memory.ts";
import { credit } from "../../views/credit.ts";
import { rainbow } from "../../views/rainbow.ts";
import { cityName, faultsOf, inspection } from "./map.ts";
import type { TourStage } from "./settings.ts";

/** Pixels for the names of the rows and columns. */
const GUTTER = 20;
const ROWS_AT_ONCE = 10;

/** The pixels from one cell to the next, the gap between them, and where each begins. */
function cellsOf({ width }: Painter, count: number) {
  const pitch = (width - GUTTER - 1) / count;
  return { pitch, gap: pitch > 14 ? 2 : 1, edge: (index: number) => GUTTER + index * pitch };
}

function gridDrawing(palette: Palette, now: TspInspection, ended: boolean): Draw[] {
  const count = now.outputs.length;
  const colours = range(count).map((position) => rainbow(palette, position / count));
  const { missed, repeated, badStops } = faultsOf(now);
  const [badCities, badPositions] = ended ? [[...missed, ...repeated], badStops] : [[], []];

  const drawLine = (painter: Painter, row: number[], index: number) => {
    const [{ context }, { pitch, gap, edge }] = [painter, cellsOf(painter, count)];
    const fill = (position: number) => context.fillRect(edge(position), edge(index), pitch - gap, pitch - gap);
    context.fillStyle = palette.well;
    row.forEach((_, position) => fill(position));
    row.forEach((output, position) => {
      if (output <= 1e-3) return;
      context.fillStyle = colours[position];
      // The root keeps the faint outputs of the early steps in view.
      context.globalAlpha = Math.sqrt(output);
      fill(position);
    });
    context.globalAlpha = 1;
    const style = (bad: boolean) => ({
      size: Math.min(13, pitch),
      colour: bad ? palette.bad : palette.muted,
      bold: bad,
    });
    const middle = edge(index + 0.5);
    painter.text([GUTTER / 2, middle], cityName(index), style(badCities.includes(index)));
    if (pitch > 20 || index % 5 === 4)
      painter.text([middle, GUTTER / 2], String(index + 1), style(badPositions.includes(index)));
  };
  const drawOutlines = (painter: Painter) => {
    const { pitch, gap, edge } = cellsOf(painter, count);
    const outline = (x: number, y: number, width: number, height: number, colour: string) =>
      painter.path((path) => path.rect(edge(x), edge(y), width * pitch - gap, height * pitch - gap), {
        colour,
        width: 1.5,
      });
    for (const city of badCities) outline(0, city, count, 1, palette.bad);
    for (const position of badPositions) outline(position, 0, 1, count, palette.bad);
    if (now.update && !ended) outline(now.update.position, now.update.city, 1, 1, palette.ink);
  };
  return [...inParts(now.outputs, ROWS_AT_ONCE, drawLine), drawOutlines];
}

export function gridPanel(stage: TourStage) {
  const { t, palette } = stage;
  const now = inspection(stage);
  const draw = now ? gridDrawing(palette, now, !!stage.status()?.stopped) : [];
  const order = now?.tour?.map(cityName).join(" ");
  return panel(
    stage,
    { name: "grid", title: t("grid.title") },
    canvas({ label: order ? t("grid.tour", { order }) : t("grid.label"), draw }),
    html`<p class="note">${t("grid.key")}</p>`,
    stage.shown.cities.length ? nothing : credit(t, stage.shown.map),
  );
}

export function stepFormula(stage: TourStage) {
  const { t } = stage;
  const now = inspection(stage);
  const update = now?.update;
  const original = now?.coupling === null;
  const names = ["city", "position", "distance", original ? "count" : "coupling"];
  const term = (name: string, index: number) =>
    html`<span
      ><span class="note">${t(`step.${name}`)}</span
      ><b>${update ? formatFixed(update.forces[index], original ? 1 : 3) : "–"}</b></span
    >`;
  const unit = update
    ? html`<i>V</i><sub>${cityName(update.city)},${update.position + 1}</sub>: ${formatFixed(update.before, 3)} →
        <b>${formatFixed(update.after, 3)}</b>`
    : t("step.hint");
  return panel(
    stage,
    { name: "arithmetic", title: t("step.title") },
    html`<div class="formula tsp-step">
      <div class="row spread">
        <span>${unit}</span>
        ${now && !original ? html`<span><i>γ</i> = ${formatNumber(now.coupling, 2)}</span>` : nothing}
      </div>
      <div class="tsp-forces">${names.map(term)}</div>
      <p class="note">
        ${t(original ? "step.original" : "step.annealed", { rate: update ? formatNumber(update.rate) : "Δt" })}
      </p>
    </div>`,
  );
}
