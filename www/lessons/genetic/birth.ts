// How one member was made: selection, crossover and mutation, gene by gene.
import {
  canvas,
  type Content,
  formatFixed,
  formatNumber,
  formatPercent,
  html,
  mix,
  nothing,
  type Painter,
  panel,
} from "#kit";
import type { Birth, Individual } from "../../api/models/evolution.ts";
import { inTurns } from "../../views/sparing.ts";
import { tuple } from "../../views/working.ts";
import { generationOf, shownMember } from "./generation.ts";
import type { GeneticStage } from "./settings.ts";

type Origin = "first" | "second" | "blend" | "mutant" | "";

const PARENTS = ["first", "second"] as const;
const LONGEST_LINE = 20;

function strip(
  genes: number[],
  isWhole: (genes: number[]) => boolean,
  originOf: (place: number) => Origin,
  shift: number,
) {
  const columns = genes.length > LONGEST_LINE ? Math.min(15, Math.ceil(genes.length / 2)) : genes.length;
  const text = (gene: number) => (isWhole(genes) ? gene + shift : formatFixed(gene, genes.length > 5 ? 1 : 3));
  return html`<div class="genetic-genes" .style=${`grid-template-columns:repeat(${columns},minmax(0,1fr))`}>
    ${genes.map((gene, place) => html`<span class=${originOf(place)}>${text(gene)}</span>`)}
  </div>`;
}

function originBeforeMutation({ parents, cuts, crossed, unmutated }: Birth, place: number): Origin {
  if (!crossed) return "first";
  if (cuts) return place >= cuts[0] && place < cuts[1] ? "second" : "first";
  return PARENTS[parents!.findIndex(({ genes }) => genes[place] === unmutated![place])] ?? "blend";
}

/** Each member of the parents' generation has a slice as large as its chance of being picked. */
function wheel(stage: GeneticStage, birth?: Birth) {
  const { palette } = stage;
  const draw = (painter: Painter) => {
    const radius = painter.width / 2;
    let turned = -Math.PI / 2;
    (birth?.chances ?? [1]).forEach((chance, member) => {
      const parent = birth?.parents?.findIndex((parent) => parent.member === member) ?? -1;
      const fill =
        [palette.negative, palette.positive][parent] ?? mix(palette.well, palette.muted, member % 2 ? 0.45 : 0.2);
      const slice = (context: CanvasRenderingContext2D) => {
        context.moveTo(radius, radius);
        context.arc(radius, radius, radius - (parent < 0 ? 7 : 1), turned, (turned += 2 * Math.PI * chance));
      };
      painter.path(slice, { fill, colour: fill, width: parent < 0 ? 0 : 1 });
    });
  };
  return canvas({ label: stage.t("birth.wheel"), draw });
}

export function birthPanel(stage: GeneticStage) {
  const { t } = stage;
  const { problem } = stage.shown;
  const birth = shownMember(stage);
  const isWhole = (genes: number[]) => genes.every(Number.isInteger) && (genes.length > 5 || problem === "tour");
  const score = ({ values, fitness }: Individual) => {
    if (problem === "tour") return t("birth.length", { length: formatNumber(1 / fitness, 4) });
    if (problem === "network") return html`<i>E</i> = ${formatNumber(-fitness)}`;
    const place = values.length > 2 ? "" : values.length > 1 ? tuple(values) : `(${formatFixed(values[0], 3)})`;
    return html`<i>f</i>${place} = ${formatFixed(fitness, 3)}`;
  };
  const line = (says: string, sum: Content, genes: number[] | undefined, originOf: (place: number) => Origin) =>
    html`<div class=${genes ? "" : "genetic-absent"}>
      <div class="genetic-says"><span class="note">${says}</span><span>${sum}</span></div>
      ${birth ? strip(genes ?? birth.genes, isWhole, originOf, problem === "tour" ? 1 : 0) : nothing}
    </div>`;

  const { parents, chances, unmutated, genes = [] } = birth ?? {};
  const inherited = (place: number) => (parents ? originBeforeMutation(birth!, place) : "");
  const isMutant = (place: number) => !!unmutated && genes[place] !== unmutated[place];
  const parentLine = (which: 0 | 1) => {
    const parent = parents?.[which];
    const chance = parent ? formatPercent(chances![parent.member]) : "–";
    return line(t(`birth.${PARENTS[which]}`, { chance }), parent && score(parent), parent?.genes, () => PARENTS[which]);
  };
  const mutants = genes.filter((_, place) => isMutant(place)).length;
  const untold =
    generationOf(stage) === null && stage.status()!.epoch
      ? "birth.over"
      : stage.status()!.epoch
        ? "birth.unborn"
        : "birth.waiting";
  const items = [
    () => parentLine(0),
    () => parentLine(1),
    () => line(t(birth?.crossed === false ? "birth.copied" : "birth.crossed"), nothing, unmutated, inherited),
    () =>
      line(
        parents ? t("birth.mutated", { count: mutants }) : t("birth.member"),
        birth && score(birth),
        birth?.genes,
        (place) => (isMutant(place) ? "mutant" : inherited(place)),
      ),
  ];
  const besideWheel = (lines: Content[]) =>
    html`<div class="genetic-birth">
      <div class="genetic-wheel">
        ${wheel(stage, birth)}
        <p class="note">${t(parents && untold !== "birth.over" ? "birth.wheel" : untold)}</p>
      </div>
      ${lines}
    </div>`;
  return panel(
    stage,
    { name: "birth", title: t("birth.title") },
    inTurns({ items, step: genes.length > LONGEST_LINE ? 2 : 4 }, besideWheel),
  );
}
