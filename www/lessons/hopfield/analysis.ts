// Why a pattern is recalled or lost: the energy, the overlaps, the weights, and the capacity for random ones.
import { canvas, chart, diverging, formatFixed, type History, html, type Layer, mix, type Painter, panel } from "#kit";
import { thumbnail } from "../../views/patterns.ts";
import { quietChoice } from "../../views/quiet-choice.ts";
import { energy } from "./energy.ts";
import { inspection, storedPatterns } from "./figure.ts";
import { type HopfieldStage, SIDE, UNITS, VIEWS } from "./settings.ts";

const HEBBIAN_CAPACITY = 0.14;
/** With more patterns than this, the numbers no longer fit in their cells. */
const MOST_NUMBERED = 7;

function overlaps(stage: HopfieldStage) {
  const { t, palette } = stage;
  const rows = storedPatterns(stage)?.overlaps ?? [];
  const pictures = stage.shown.patterns.slice(0, rows.length).map((picture) => thumbnail(picture, SIDE));
  const cell = (overlap: number) =>
    html`<span .style=${`background:${mix(palette.paper, diverging(palette, overlap), 0.5)}`}>
      ${rows.length > MOST_NUMBERED ? "" : formatFixed(overlap, rows.length > 4 ? 1 : 2)}
    </span>`;
  const largest = Math.max(0, ...rows.flatMap((row, index) => row.slice(0, index).map(Math.abs)));
  const summary = t("overlaps.label", { largest: formatFixed(largest) });
  return html`<div class="hopfield-square">
    <div class="hopfield-overlaps" role="img" aria-label=${summary} .style=${`--count:${rows.length + 1}`}>
      <span></span>${pictures} ${rows.map((row, index) => [pictures[index], row.map(cell)])}
    </div>
    <p class="note">${summary}</p>
  </div>`;
}

function weights(stage: HopfieldStage) {
  const label = stage.t("weights.label");
  const rows = stage.probe<Layer[]>("weights", undefined, { refresh: "edit" })?.[0].w;
  const now = inspection(stage);
  const unit = now?.outcome ? undefined : now?.update?.unit;
  const draw = ({ context, width, palette }: Painter) => {
    const largest = Math.max(1e-9, ...(rows ?? []).map((row) => Math.max(...row.map(Math.abs))));
    const size = width / UNITS;
    rows?.forEach((row, to) =>
      row.forEach((weight, from) => {
        context.fillStyle = diverging(palette, weight / largest);
        context.fillRect(from * size, to * size, size + 0.5, size + 0.5);
      }),
    );
  };
  return html`<div class="hopfield-square">
    <div class="plot">
      ${canvas({ label, depends: [rows], draw })}
      <div class="hopfield-row" ?hidden=${unit === undefined} .style=${`top:${(100 * (unit ?? 0)) / UNITS}%`}></div>
    </div>
    <p class="note">${label}</p>
  </div>`;
}

function capacity(stage: HopfieldStage) {
  const { t, palette } = stage;
  const [experiment, { seed }] = [stage.batch("capacity"), stage.shown];
  const plan = { simulation: "capacity", options: { units: UNITS, trials: 12, epochs: 40, seed } };
  experiment.ensure(seed, () => [{ plan, ask: [{ query: "history" }] }]);
  const [result] = experiment.results;
  const history = result && "answers" in result ? (result.answers[0] as History) : undefined;
  const series = (curve: number, name: string, colour: string, dash?: number[]) => ({
    x: history?.epochs ?? [],
    y: history?.curves[curve]?.map((share) => 100 * share) ?? [],
    name: t(`choice.storage.${name}`),
    colour,
    dash,
  });
  return chart({
    label: t("capacity.label"),
    series: [series(0, "hebbian", palette.negative), series(1, "pseudo-inverse", palette.positive, [6, 4])],
    rules: [{ axis: "x", at: HEBBIAN_CAPACITY * UNITS, label: "0.14 N" }],
    x: { title: t("capacity.stored"), include: [0, 40] },
    y: { title: t("capacity.recalled"), min: 0, max: 115 },
    height: stage.width >= 900 ? 268 : 220,
  });
}

export function analysisPanel(stage: HopfieldStage) {
  const { t, settings } = stage;
  const tools = quietChoice(
    t("setting.view"),
    settings.view,
    VIEWS,
    (view) => t(`choice.view.${view}`),
    (view) => stage.set({ view }),
  );
  const figure = { energy, overlaps, weights, capacity }[settings.view](stage);
  return panel(
    stage,
    { name: "analysis", title: t("setting.view"), tools },
    html`<div class="hopfield-analysis">${figure}</div>`,
  );
}
