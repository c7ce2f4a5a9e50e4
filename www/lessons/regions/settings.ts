import { isLike, type Layer, type Point, range, setting, type StageOf } from "#kit";
import type { Line } from "../../views/half-plane.ts";

/** Each line is the step from `centre` to its nearest point, so one grip both turns and slides it. */
export interface Region {
  centre: number[];
  lines: number[][];
}

export const [MOST_REGIONS, MOST_LINES] = [4, 6];
/** A line through its centre would have no direction. */
export const NEAREST = 0.05;
export const SPAN = [-1, 1] as const;

export const round = (point: Point) => point.map((value) => Number(value.toFixed(3)));

export const regular = (centre: number[], count: number, radius: number, turn = -0.25): Region => ({
  centre,
  lines: range(count).map((line) =>
    round([Math.cos, Math.sin].map((part) => radius * part(2 * Math.PI * (turn + line / count)))),
  ),
});

export const CLOUDS = {
  corners: {
    recipe: { shape: "xor" },
    regions: [regular([0.42, 0.42], 3, 0.3), regular([-0.42, -0.42], 4, 0.33)],
  },
  disc: { recipe: { shape: "circles" }, regions: [regular([0, 0], 3, 0.36)] },
  moons: {
    recipe: { shape: "moons" },
    regions: [
      {
        centre: [-0.78, -0.05],
        lines: [
          [0.2, -0.02],
          [0, -0.25],
        ],
      },
      {
        centre: [-0.3, 0.5],
        lines: [
          [0, -0.21],
          [0, 0.16],
          [0.55, 0.1],
        ],
      },
      {
        centre: [0.24, 0.04],
        lines: [
          [-0.22, -0.03],
          [0.24, 0.02],
          [0, -0.32],
          [0.1, 0.4],
        ],
      },
    ],
  },
  overlap: { recipe: { shape: "circles", noise: 0.7 }, regions: [regular([0, 0], 6, 0.46)] },
};

const isPair = (point: number[]) => point.length === 2 && point.every((value) => Math.abs(value) <= 10);
const isRegion = ({ centre, lines }: Region) =>
  [centre, ...lines].every(isPair) &&
  lines.length >= 1 &&
  lines.length <= MOST_LINES &&
  lines.every((line) => Math.hypot(...line) >= NEAREST / 2);
const isRegions = (value: unknown) =>
  isLike(value, CLOUDS.disc.regions) &&
  range(MOST_REGIONS, 1).includes((value as Region[]).length) &&
  (value as Region[]).every(isRegion);

export const settings = {
  cloud: setting.choice("corners", ["corners", "disc", "moons", "overlap"]),
  regions: setting.data<Region[]>(CLOUDS.corners.regions, isRegions),
  activation: setting.choice("step", ["step", "linear"]),
  seed: setting.seed(),
};

export type RegionsStage = StageOf<typeof settings>;

/**
 * The net input is 0 on the line, and `gain` at the centre. A step ignores the gain. Linear units of equal
 * gain would cancel each other in a regular polygon, and leave no line to see.
 */
export const linesOf = ({ centre, lines }: Region): Line[] =>
  lines.map(([x, y], place) => {
    const gain = 1 + (place - (lines.length - 1) / 2) / 4;
    const w = [-x, -y].map((part) => (gain * part) / (x * x + y * y));
    return { w, b: gain - w[0] * centre[0] - w[1] * centre[1] };
  });

/** Lines; then an AND of each region's own lines; then one OR. */
export function layersOf(regions: Region[]): Layer[] {
  const lines = regions.flatMap(linesOf);
  const owners = regions.flatMap((region, index) => region.lines.map(() => index));
  return [
    { w: lines.map(({ w }) => [...w]), b: lines.map(({ b }) => b) },
    {
      w: regions.map((_, index) => owners.map((owner) => Number(owner === index))),
      b: regions.map((region) => 0.5 - region.lines.length),
    },
    { w: [regions.map(() => 1)], b: [-0.5] },
  ];
}

export const setRegion = (stage: RegionsStage, index: number, ...next: Region[]) =>
  stage.set({ regions: stage.settings.regions.flatMap((region, place) => (place === index ? next : [region])) });

/** The point whose numbers are shown. */
export const testPoint = (stage: RegionsStage) => stage.local<{ at: Point }>("test point", { at: [0.55, 0.3] });

export const regionColour = (stage: RegionsStage, index: number) => stage.palette.classes[[2, 3, 7, 6][index]];
