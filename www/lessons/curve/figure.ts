import {
  button,
  classColour,
  formatCount,
  type Handle,
  legend,
  type LegendEntry,
  type Painter,
  panel,
  plane,
  type Point,
  type Range,
  type Surface,
} from "#kit";
import { quietChoice } from "../../views/quiet-choice.ts";
import type { CurveStage } from "./settings.ts";
import { drawShare, LINE, pickedShare, sharesOf, X_RANGE } from "./shares.ts";

export const EARLIER_EPOCHS = [0, 10, 100];
const OVERLAYS = ["earlier", "shares", "none"] as const;
const Y_RANGE: Range = [-1.25, 1.25];

interface Overlay {
  entries: LegendEntry[];
  draw(painter: Painter): void;
}

function earlierFits(stage: CurveStage): Overlay {
  // The other runs never saw a weight that was set by hand, so they would not be this run's past.
  const edited = stage
    .probe<{ name: string }[]>("log", undefined, { refresh: "edit" })
    ?.some(({ name }) => name !== "configure");
  const fits = EARLIER_EPOCHS.map((epoch, index) => ({
    epoch,
    surface: stage.probe<Surface>("surface", LINE, { run: `after-${epoch}` }),
    colour: classColour(stage.palette, [9, 3, 2][index]),
  })).filter(({ epoch }) => !edited && epoch < stage.status()!.epoch);
  return {
    entries: fits.map(({ epoch, colour }) => ({
      label: stage.t("fit.after", { epoch: formatCount(epoch) }),
      colour,
      line: true,
      hollow: true,
    })),
    draw: (painter) =>
      fits.forEach(
        ({ surface, colour }) => surface && painter.curve(surface.outputs[0], { colour, width: 1.5, dash: [5, 5] }),
      ),
  };
}

function unitShares(stage: CurveStage): Overlay {
  const shares = sharesOf(stage);
  return {
    entries: [{ label: stage.t("fit.share"), colour: stage.palette.muted, line: true }],
    draw: (painter) =>
      shares.forEach(({ values, colour }) => painter.curve(values, { colour, width: 2, opacity: 0.8 })),
  };
}

export function fitPanel(stage: CurveStage, mostPoints: number) {
  const { t, palette } = stage;
  const { points, overlay: overlayName } = stage.settings;
  const fit = stage.probe<Surface>("surface", LINE)?.outputs[0];
  const overlay = { earlier: earlierFits, shares: unitShares, none: undefined }[overlayName]?.(stage);
  const picked = pickedShare(stage);
  const tool = stage.local("fit", { erasing: false });
  const remove = (index: number) =>
    points.length > 1 && stage.set({ points: points.filter((_, other) => other !== index) });
  const handles = points.map((at, index): Handle => ({
    at,
    label: t("fit.point", { number: index + 1 }),
    onMove: (to) => stage.set({ points: points.map((point, other) => (other === index ? [...to] : point)) }),
    onTap: () => tool.erasing && remove(index),
    onRemove: () => remove(index),
  }));
  const draw = (painter: Painter) => {
    painter.line(
      X_RANGE.map((x) => [x, 0]),
      { colour: palette.line, width: 1 },
    );
    overlay?.draw(painter);
    if (picked) drawShare(painter, picked);
    if (fit) {
      const fitted = (x: number) => fit[Math.round(((x - X_RANGE[0]) / (X_RANGE[1] - X_RANGE[0])) * (fit.length - 1))];
      for (const [x, y] of points)
        painter.line(
          [
            [x, y],
            [x, fitted(x) ?? y],
          ],
          { colour: palette.negative, width: 2, opacity: 0.45 },
        );
      painter.curve(fit, { width: 3.5 });
    }
    for (const point of points) painter.mark(point, { colour: palette.negative, size: 6.5 });
  };
  const add = (at: Point) => !tool.erasing && points.length < mostPoints && stage.set({ points: [...points, [...at]] });
  return panel(
    stage,
    {
      name: "fit",
      title: t("fit.title"),
      tools: button({
        label: t("fit.erase"),
        icon: "erase",
        kind: "quiet",
        pressed: tool.erasing,
        onClick: () => (tool.erasing = !tool.erasing),
      }),
    },
    plane({
      label: t("fit.label"),
      x: X_RANGE,
      y: Y_RANGE,
      aspect: stage.width > 900 ? 1.55 : 1.1,
      draw,
      handles,
      onTap: add,
    }),
    legend([
      { label: t("fit.target"), colour: palette.negative },
      { label: t("fit.network"), colour: palette.ink, line: true },
      ...(overlay?.entries ?? []),
    ]),
    quietChoice(
      t("setting.overlay"),
      overlayName,
      OVERLAYS,
      (name) => t(`choice.overlay.${name}`),
      (overlay) => stage.set({ overlay }),
    ),
  );
}
