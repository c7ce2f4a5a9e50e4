// Every chromosome of the generation as a column, the fittest first. Sameness shows as stripes.
import { diverging, extent, html, inParts, mix, type Painter, panel, plane, range } from "#kit";
import { rainbow } from "../../views/rainbow.ts";
import { pick, searchOf, shownMember } from "./generation.ts";
import type { GeneticStage } from "./settings.ts";

/** Steps of the colour scale. Mixing a colour for every gene would take longer than drawing it. */
const SHADES = 64;
const GENES_AT_ONCE = 800;

export function poolPanel(stage: GeneticStage) {
  const { t, palette } = stage;
  const { problem } = stage.shown;
  const chromosomes = stage.probe<number[][]>("chromosomes", undefined, { run: problem }) ?? [];
  const [fitness, shown] = [searchOf(stage)?.fitness ?? [], shownMember(stage)?.member];
  const ranking = range(Math.min(fitness.length, chromosomes.length)).sort((a, b) => fitness[b] - fitness[a]);
  const [low, high] = extent(chromosomes.flatMap(extent));
  const [least, span] = low < 0 ? [Math.min(low, -high), 2 * Math.max(-low, high)] : [0, high || 1];
  const steps = problem === "tour" ? high : SHADES;
  const shadeOf = (step: number) => {
    if (problem === "tour") return rainbow(palette, step / (high + 1));
    return low < 0
      ? diverging(palette, (2 * step) / steps - 1)
      : mix(palette.well, palette.positive, (0.8 * step) / steps);
  };
  const shades: string[] = [];

  const membersAtOnce = Math.ceil(GENES_AT_ONCE / (chromosomes[0]?.length ?? 1));
  const drawMembers = inParts(ranking, membersAtOnce, (painter, member, rank) => {
    const { context } = painter;
    const [width, height] = [painter.width / ranking.length, painter.height / chromosomes[member].length];
    chromosomes[member].forEach((gene, place) => {
      const step = Math.round(((gene - least) / span) * steps);
      context.fillStyle = shades[step] ??= shadeOf(step);
      context.fillRect(rank * width, place * height, width + (width > 6 ? -1 : 0.5), height + 0.5);
    });
  });
  const outlineShown = (painter: Painter) => {
    const width = painter.width / ranking.length;
    const left = ranking.indexOf(shown ?? -1) * width;
    if (left >= 0) painter.path((path) => path.rect(left, 1, width, painter.height - 2), { width: 2.5 });
  };
  const onTap = ([share]: readonly number[]) =>
    ranking.length && pick(stage, ranking[Math.min(ranking.length - 1, Math.floor(share * ranking.length))]);
  return panel(
    stage,
    { name: "pool", title: t("pool.title", { count: ranking.length }) },
    plane({
      label: t("pool.label"),
      x: [0, 1],
      y: [0, 1],
      aspect: stage.width > 900 ? 2.3 : 2.6,
      axes: false,
      draw: [...drawMembers, outlineShown],
      onTap,
    }),
    html`<p class="note">${t("pool.note")}</p>`,
  );
}
