import { button, formatNumber, html, type Painter, panel, plane, type Point, range, segments } from "#kit";
import type { TspInspection } from "../../api/models/memory.ts";
import { credit } from "../../views/credit.ts";
import type { TourStage } from "./lesson.ts";

export const MIN_CITIES = 3;
export const MAX_CITIES = 40;
/** The side of each map, in its own units. */
const SIDES = { "tsp-10": 1, "tsp-30": 100 };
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

/** While the outputs are soft, each position lies between the cities that share it. */
function drawRoute(painter: Painter, now: TspInspection): void {
  const route = now.route.filter((place) => place !== null);
  const colour = painter.palette.positive;
  painter.line([...route, ...route.slice(0, 1)], { colour, width: now.valid ? 3.5 : 2 });
  for (const place of route) painter.mark(place, { colour, size: 4 });
}

export function mapPanel(stage: TourStage) {
  const { t, palette } = stage;
  const [now, best] = [inspection(stage), yardstickOf(stage)];
  const solved = stage.probe<Point[]>("cities", undefined, { refresh: "edit" }) ?? [];
  const { map, cities: own } = stage.settings;
  const cities = own.length ? own : solved;
  const side = SIDES[own.length ? map : stage.shown.map];
  const place = (next: Point[]) => stage.set({ cities: next.map((city) => [...city]) });
  const remove = (city: number) => cities.length > MIN_CITIES && place(cities.filter((_, other) => other !== city));
  const ended = !!stage.status()?.stopped;

  const draw = (painter: Painter) => {
    if (now?.stops.length === solved.length && best?.tour.length === solved.length) {
      const yardstick = [...best.tour, best.tour[0]].map((city) => solved[city]);
      if (ended) painter.line(yardstick, { colour: palette.line, width: 9 });
      if (ended && !now.valid) drawBrokenTour(painter, now, solved);
      else drawRoute(painter, now);
    }
    const radius = cities.length > 15 ? 8 : 12;
    cities.forEach((city, index) => {
      painter.circle(city, radius, { fill: palette.paper, width: 1.5 });
      painter.text(city, cityName(index), { size: radius + 2, bold: true, offset: [0, 0.5] });
    });
  };
  const tools = [
    segments({
      label: t("map.presets"),
      value: own.length ? undefined : map,
      options: (["tsp-10", "tsp-30"] as const).map((value) => ({ value, label: t(`map.${value}`), kind: "quiet" })),
      onChange: (value) => stage.set({ map: value, cities: [] }),
    }),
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
    draw,
    onTap: (at) => cities.length >= MIN_CITIES && cities.length < MAX_CITIES && place([...cities, at]),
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
      ${t(cities.length < MAX_CITIES ? "map.how" : "map.full", { most: MAX_CITIES, least: MIN_CITIES })}
      ${t("map.yardstick", { length: formatNumber(best?.length, 4) })}
    </p>`,
    html`<div .style=${own.length ? "visibility:hidden" : ""}>${credit(t, map)}</div>`,
  );
}
