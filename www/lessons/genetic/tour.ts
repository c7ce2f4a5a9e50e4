// The cities, the best tour, and behind it the roads that the rest of the population takes.
import { button, type Handle, inParts, legend, nothing, type Painter, panel, plane, type Point } from "#kit";
import { credit } from "../../views/credit.ts";
import { badge, BADGES_AT_ONCE } from "../../views/marks.ts";
import { runOn } from "../../views/run-on.ts";
import { searchOf } from "./generation.ts";
import { type GeneticStage, MAX_CITIES } from "./settings.ts";

const FEWEST_CITIES = 3;
const MORE_GENERATIONS = 100;
const TOURS_BEHIND = 24;
/** The opacity of one of them. */
const FAINT = 0.13;
const [LOW, HIGH] = [-4, 104];

/** Each road between two cities, with how many of the tours take it. Alone, a straight line is quick to draw. */
function legsOf(tours: number[][]) {
  const legs = new Map<string, { ends: number[]; count: number }>();
  for (const order of tours)
    order.forEach((city, place) => {
      const ends = [city, order.at(place - 1)!].sort();
      const key = ends.join();
      legs.set(key, { ends, count: (legs.get(key)?.count ?? 0) + 1 });
    });
  return legs.values();
}

export const hasOwnCities = (stage: GeneticStage) =>
  stage.shown.cities.length > 0 ||
  stage
    .probe<{ name: string }[]>("log", undefined, { run: "tour", refresh: "edit" })
    ?.some(({ name }) => name === "cities");

export function tourPanel(stage: GeneticStage) {
  const { t, palette } = stage;
  const search = searchOf(stage);
  const cities = search?.cities ?? [];
  const aspect = stage.width > 900 ? 1.3 : 1;
  const spare = ((HIGH - LOW) * (aspect - 1)) / 2;

  const draw = (painter: Painter) => {
    if (!search) return;
    const road = (order: number[]) => [...order, order[0]].map((city) => cities[city]);
    for (const { ends, count } of legsOf(search.values.slice(-TOURS_BEHIND)))
      painter.line([cities[ends[0]], cities[ends[1]]], {
        colour: palette.muted,
        width: 1,
        opacity: 1 - (1 - FAINT) ** count,
      });
    painter.line(road(search.best.values), { colour: palette.good, width: 3 });
  };
  const radius = stage.width > 620 ? 9.5 : 8;
  const drawCities = inParts(cities, BADGES_AT_ONCE, (painter, city, index) =>
    badge(painter, city, String(index + 1), radius),
  );
  const restartWith = async (places: number[][]) => (await stage.set({ cities: places })) && stage.play();
  // Before the first generation, a moved city is part of the start.
  const keep = async () => {
    if (stage.status()!.steps) return runOn(stage, MORE_GENERATIONS);
    await stage.set({ cities: (await stage.ask<{ cities: number[][] }>("inspect")).cities });
  };
  const handles = cities.map((at, index): Handle => ({
    at,
    label: t("tour.city", { number: index + 1 }),
    onMove: (to) =>
      stage.edit("cities", { cities: cities.map((city, other) => (other === index ? to : city)) }, { replaces: true }),
    onDrop: keep,
    onRemove: () => cities.length > FEWEST_CITIES && restartWith(cities.filter((_, other) => other !== index)),
  }));
  const add = (at: Point) => cities.length && cities.length < MAX_CITIES && restartWith([...cities, [...at]]);
  const isOwn = stage.shown.cities.length > 0;
  const restore = button({
    label: t("tour.restore"),
    icon: "reset",
    kind: "quiet",
    onClick: () => stage.set({ cities: [] }),
  });
  return panel(
    stage,
    { name: "arena", title: t("tour.title"), tools: isOwn ? restore : nothing },
    plane({
      label: t("tour.label"),
      x: [LOW - spare, HIGH + spare],
      y: [LOW, HIGH],
      aspect,
      axes: false,
      draw,
      layers: [{ depends: [radius, ...cities.flat()], draw: drawCities }],
      handles,
      onTap: add,
    }),
    legend([
      { label: t("tour.best"), colour: palette.good, line: true },
      { label: t("tour.others"), colour: palette.muted, line: true },
    ]),
    credit(t, "tsp-30"),
  );
}
