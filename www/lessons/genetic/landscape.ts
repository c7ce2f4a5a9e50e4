// A function to climb, with the population standing on it.
import {
  clamp,
  extent,
  type Handle,
  legend,
  mix,
  padded,
  type Painter,
  panel,
  plane,
  type Point,
  type Range,
} from "#kit";
import { runOn } from "../../views/run-on.ts";
import { pick, searchOf, shownMember } from "./generation.ts";
import type { GeneticStage } from "./settings.ts";

interface Landscape {
  range: Range;
  size: number;
  heights: Float32Array;
}

const CURVE_HEIGHTS: Range = [-0.15, 4.3];
const MORE_GENERATIONS = 20;

export function landscapePanel(stage: GeneticStage) {
  const { t, palette } = stage;
  const { problem: run } = stage.shown;
  const isCurve = run === "wave";
  const landscape = stage.probe<Landscape>("landscape", { size: isCurve ? 700 : 220 }, { run, refresh: "edit" });
  const [search, shown] = [searchOf(stage), shownMember(stage)];
  const drag = stage.local("drag", { member: -1 });
  const span = landscape?.range ?? [-1, 1];
  const at = (values: Point, fitness: number) => (isCurve ? [values[0], fitness] : values);

  const draw = (painter: Painter) => {
    if (!landscape || !search) return;
    const { size, heights } = landscape;
    if (isCurve) {
      const ridge = Array.from(heights, (height, place) => [
        span[0] + ((span[1] - span[0]) * place) / (size - 1),
        height,
      ]);
      const fill = painter.context.createLinearGradient(0, 0, 0, painter.height);
      fill.addColorStop(0, mix(palette.paper, palette.positive, 0.6));
      fill.addColorStop(1, palette.paper);
      painter.line([[span[0], -1], ...ridge, [span[1], -1]], { width: 0, fill });
      painter.line(ridge, { colour: palette.positive, width: 1.5 });
    } else painter.field({ size, outputs: [heights], range: extent(heights) }, 0.75);
    search.values.forEach((values, member) =>
      painter.mark(at(values, search.fitness[member]), {
        colour: palette.ink,
        size: isCurve ? 5.5 : 4.5,
        opacity: 0.8,
      }),
    );
    shown?.parents?.forEach(({ values, fitness }, which) => {
      painter.line([at(values, fitness), at(shown.values, shown.fitness)], {
        colour: which ? palette.positive : palette.negative,
        dash: [4, 4],
      });
      painter.mark(at(values, fitness), {
        class: which ? 4 : 0,
        colour: which ? palette.positive : palette.negative,
        size: 8,
      });
    });
    if (shown) painter.mark(at(shown.values, shown.fitness), { class: 3, colour: palette.good, size: 10 });
  };

  const place = async (member: number, to: Point, replaces = false) => {
    if (await stage.edit("place", { member, values: isCurve ? [clamp(to[0], ...span)] : to }, { replaces }))
      await pick(stage, member);
  };
  const plant = async (to: Point) => {
    if (!search) return;
    await place(search.fitness.indexOf(Math.min(...search.fitness)), to);
    await runOn(stage, MORE_GENERATIONS);
  };
  const handle =
    shown &&
    ({
      at: at(shown.values, shown.fitness),
      label: t("landscape.shown"),
      onMove(to: Point) {
        // Only the moves of one drag stand in for each other in the log.
        const goesOn = drag.member >= 0;
        if (!goesOn) drag.member = shown.member;
        if (stage.state === "running") void stage.pause();
        void place(drag.member, to, goesOn);
      },
      onDrop: () => (drag.member = -1),
    } satisfies Handle);
  const aspect = isCurve ? (stage.width > 900 ? 1.8 : 1.3) : stage.width > 900 ? 1.5 : 1;
  return panel(
    stage,
    { name: "arena", title: t(`landscape.${run}`) },
    plane({
      label: t("landscape.label"),
      x: isCurve ? padded(span, 0.02) : span,
      y: isCurve ? CURVE_HEIGHTS : span,
      aspect,
      draw,
      onTap: plant,
      handles: handle ? [handle] : [],
    }),
    legend([
      { label: t("landscape.member"), colour: palette.ink },
      { label: t("landscape.first"), class: 0, colour: palette.negative },
      { label: t("landscape.second"), class: 4, colour: palette.positive },
      { label: t("landscape.shown"), class: 3, colour: palette.good },
    ]),
  );
}
