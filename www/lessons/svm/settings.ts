import { decades, isLike, setting, type StageOf } from "#kit";

export const MAX_POINTS = 200;
export const MAX_CLASSES = 3;

export const SHAPES = {
  apart: { shape: "clusters", count: 24, noise: 0.45 },
  overlap: { shape: "clusters", count: 40, noise: 1 },
  rings: { shape: "circles", count: 50, noise: 0.05 },
  moons: { shape: "moons", count: 50, noise: 0.3 },
  three: { shape: "clusters", count: 36, noise: 0.45, classes: 3 },
};
export const SHAPE_NAMES = Object.keys(SHAPES) as (keyof typeof SHAPES)[];

const isPoint = ([x, y, kind, ...rest]: number[]) =>
  Math.max(Math.abs(x), Math.abs(y)) <= 1 && [0, 1, 2].includes(kind) && !rest.length;

export const settings = {
  shape: setting.choice("apart", SHAPE_NAMES),
  /** `[x, y, class]`, once the student has changed any; until then, empty. */
  points: setting.data<number[][]>(
    [],
    (value) => isLike(value, [[0]]) && (value as number[][]).every(isPoint) && (value as []).length <= MAX_POINTS,
  ),
  kernel: setting.choice("linear", ["linear", "rbf", "polynomial"]),
  C: setting.scale(10, decades(0.03, 1000)),
  gamma: setting.scale(2, decades(0.1, 100, [1, 2, 5])),
  degree: setting.slider(2, 1, 5),
  seed: setting.seed(),
};

export type SvmStage = StageOf<typeof settings>;
