import { isLike, range, setting, type StageOf } from "#kit";
import { automaticRate } from "../../views/images.ts";

export const MAX_POINTS = 1000;

export type Strokes = number[][][];

const isStrokes = (value: unknown) =>
  isLike(value, [[[0]]]) &&
  (value as Strokes).flat().length <= MAX_POINTS &&
  (value as Strokes).flat().every((point) => point.length === 2);

/** Part of an ellipse, clockwise between two angles in degrees. */
const arc = ([x, y]: number[], [across, up]: number[], from: number, to: number) =>
  range(17)
    .map((step) => ((from + ((to - from) * step) / 16) * Math.PI) / 180)
    .map((angle) => [x + across * Math.cos(angle), y + up * Math.sin(angle)].map((value) => Number(value.toFixed(3))));

const A_THREE = [[...arc([0.48, 0.675], [0.18, 0.15], 155, -95), ...arc([0.48, 0.345], [0.22, 0.18], 90, -150)]];

export const settings = {
  images: setting.choice("mnist", ["mnist", "8x8"]),
  hiddenUnits: setting.choice(128, [0, 4, 16, 64, 128, 256]),
  shift: setting.flag(true),
  learningRate: automaticRate,
  decay: setting.scale(0, [0, 0.001, 0.003, 0.01, 0.03, 0.1]),
  epochs: setting.scale(30, [1, 2, 5, 10, 20, 30, 50, 100, 200]),
  strokes: setting.data(A_THREE, isStrokes),
  seed: setting.seed(),
};

export type DigitsStage = StageOf<typeof settings>;
