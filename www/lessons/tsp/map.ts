import { button, formatNumber, html, inParts, type Painter, panel, plane, type Point, range } from "#kit";
import type { TspInspection } from "../../api/models/memory.ts";
import { badge, BADGES_AT_ONCE } from "../../views/marks.ts";
import { quietChoice } from "../../views/quiet-choice.ts";
import { rainbow } from "../../views/rainbow.ts";
import { citiesOf, MAPS } from "./maps.ts";
import { MAX_CITIES, MIN_CITIES, type TourStage } from "./settings.ts";

const TRIANGLE = [
  [0.2, 0.25],
  [0.8, 0.25],
  [0.5, 0.8],
];

export const inspection = (stage: TourStage) => stage.probe<TspInspection>("inspect");
export const yardstickOf = (stage: TourStage) =>
  stage.probe<{ tour: number[]; length: number }>("yardstick", undefined, { refresh: "edit" });

export const cityName = (city: number) => String.fromCharCode(city < 26 ? 65 + city : 97 + city - 26);

/** The rows and columns of the grid that do not have exactly one unit on. */
export function faultsOf({ stops }: TspInspection) {
  const [all, visited] = [range(stops.length), stops.flat()];
  const visits = all.map((city) => visited.filter((own) => own === city).length);
  return {
    missed: all.filter((city) => visits[city] === 0),
    repeated: all.filter((city) => visits[city] > 1),
    badStops: all.filter((position) => stops[position].length !== 1),
  };
}

/** Every leg that the grid spells: from each city at one position to each at the next. */
function drawBrokenTour(painter: Painter, now: TspInspection, cities: Point[]): void {
  const colour = painter.palette.bad;
  now.stops.forEach((stop, position) => {
    const next = now.stops[(position + 1) % now.stops.length];
    for (const from of stop) for (const to of next) painter.line([cities[from], cities[to]], { colour, dash: [7, 6] });
  });
  const { missed, repeated } = faultsOf(now);
  for (const city of [...missed, ...repeated]) painter.circle(cities[city], 17, { colour });
}

/** While the outputs are soft, each position lies between the cities that share it. It has its column's colour. */
function drawRoute(painter: Painter, now: TspInspection): void {
  const [{ route }, { palette }] = [now, painter];
  route.forEach((place, position) => {
    const [next, colour] = [route[(position + 1) % route.length], rainbow(palette, position / route.length)];
    if (place && next) painter.line([place, next], { colour, width: 4 });
    if (place) painter.mark(place, { colour, size: 6 });
  });
}

export function mapPanel(stage: TourStage) {
  const { t, palette } = stage;
  const [now, best] = [inspection(stage), yardstickOf(stage)];
  const { map, cities: own } = stage.settings;
  const [cities, solved, { side }] = [citiesOf(stage.settings), citiesOf(stage.shown), MAPS[map]];
  const place = (next: Point[]) => stage.set({ cities: next.map((city) => [...city]) });
  const remove = (city: number) => cities.length > MIN_CITIES && place(cities.filter((_, other) => other !== city));
  const ended = !!stage.status()?.stopped;

  const drawTour = (painter: Painter) => {
    if (now?.stops.length === solved.length && best?.tour.length === solved.length) {
      const yardstick = [...best.tour, best.tour[0]].map((city) => solved[city]);
      if (ended) painter.line(yardstick, { colour: palette.line, width: 9 });
      if (ended && !now.valid) drawBrokenTour(painter, now, solved);
      else drawRoute(painter, now);
    }
  };
  const drawCities = inParts(cities, BADGES_AT_ONCE, (painter, city, index) => {
    const position = now?.stops.findIndex((stop) => stop.includes(index)) ?? -1;
    const colour = position < 0 || (ended && !now!.valid) ? undefined : rainbow(palette, position / cities.length);
    badge(painter, city, cityName(index), cities.length > 15 ? 8 : 12, colour);
  });
  const tools = [
    quietChoice(
      t("map.presets"),
      own.length ? undefined : map,
      ["tsp-10", "tsp-30"],
      (map) => t(`map.${map}`),
      (map) => stage.set({ map, cities: [] }),
    ),
    button({
      label: t("map.clear"),
      icon: "trash",
      kind: "quiet",
      bare: true,
      onClick: () => stage.set({ map: "tsp-10", cities: TRIANGLE }),
    }),
  ];
  const span = [-0.04 * side, 1.04 * side] as const;
  const figure = plane({
    label: t("map.label", { count: cities.length }),
    x: span,
    y: span,
    axes: false,
    draw: [drawTour, ...drawCities],
    onTap: (at) => cities.length < MAX_CITIES && place([...cities, at]),
    handles: cities.map((at, city) => ({
      at,
      label: t("map.city", { name: cityName(city) }),
      onMove: (to) => place(cities.map((old, other) => (other === city ? to : old))),
      onTap: () => remove(city),
      onRemove: () => remove(city),
    })),
  });
  return panel(
    stage,
    { name: "map", title: t("map.title"), tools },
    figure,
    html`<p class="note">
      ${t(cities.length < MAX_CITIES ? "map.how" : "map.full", { most: MAX_CITIES })}
      ${ended ? t("map.yardstick", { length: formatNumber(best?.length, 4) }) : ""}
    </p>`,
  );
}
