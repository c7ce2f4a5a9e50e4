// Every candidate's error on the checking rows, layer by layer.
import { legend, type Painter, panel, plane, type Point } from "#kit";
import type { Growth } from "./growth.ts";
import type { GmdhStage } from "./settings.ts";

/** Sideways, so that candidates with like errors do not hide each other. */
const jitter = (rank: number) => (rank ? ((rank * 0.618) % 1) * 0.5 - 0.25 : 0);

export function criterionPanel(stage: GmdhStage, { layers, view, chosen }: Growth) {
  const { t, palette } = stage;
  const first = layers[0]?.candidates ?? [];
  const highest = 1.25 * (first[Math.floor(first.length * 0.7)]?.checkRmse || 1);
  const columns = Math.max(4, layers.length);
  const dots = layers.flatMap(({ candidates, kept }, layer) =>
    candidates.map(({ checkRmse }, rank) => ({
      layer,
      rank,
      isKept: rank < kept,
      at: [layer + 1 + jitter(rank), checkRmse],
    })),
  );
  function draw(painter: Painter) {
    const { noise, table } = stage.shown;
    if (noise && !table) {
      painter.line(
        [
          [0, noise],
          [columns + 1, noise],
        ],
        { colour: palette.good, width: 1.5, dash: [4, 4] },
      );
      painter.text([0.5, noise], t("setting.noise"), {
        colour: palette.good,
        align: "left",
        size: 12,
        offset: [5, -9],
      });
    }
    for (const { at, isKept } of [...dots].reverse()) {
      painter.mark(at, { colour: palette.muted, size: isKept ? 4 : 2.5, hollow: !isKept, opacity: isKept ? 1 : 0.5 });
    }
    const best = (error: "fitRmse" | "checkRmse") =>
      layers.map(({ candidates }, layer) => [layer + 1, candidates[0][error]]);
    painter.line(best("fitRmse"), { colour: palette.negative, dash: [5, 5] });
    painter.line(best("checkRmse"), { colour: palette.positive, width: 2.5 });
    best("checkRmse").forEach((at, layer) => {
      painter.mark(at, { colour: layers[layer].kept ? palette.positive : palette.bad });
      if (!layers[layer].kept)
        painter.text(at, t("criterion.stop"), {
          colour: palette.bad,
          bold: true,
          offset: [0, at[1] < highest / 5 ? -30 : 16],
        });
    });
    const ringed = dots.find(({ layer, rank }) => layer === chosen?.layer && rank === chosen.rank);
    if (ringed) painter.circle(ringed.at, 8);
  }
  function onTap([x, y]: Point) {
    const distances = dots.map(({ at }) => Math.hypot((at[0] - x) / columns, (at[1] - y) / highest / 2));
    const nearest = dots[distances.indexOf(Math.min(...distances))];
    view.chosen = nearest && { layer: nearest.layer, rank: nearest.rank };
  }
  return panel(
    stage,
    { name: "chart", title: t("criterion.title") },
    plane({
      label: t("criterion.label"),
      x: [0.5, columns + 0.5],
      y: [0, highest],
      aspect: stage.width >= 620 && stage.width <= 900 ? 1.2 : 1.9,
      axes: [t("run.epoch")],
      draw,
      onTap,
    }),
    legend([
      { label: t("criterion.check"), colour: palette.positive, line: true },
      { label: t("criterion.fit"), colour: palette.negative, line: true, hollow: true },
    ]),
  );
}
