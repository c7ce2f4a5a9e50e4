import { isLike, setting, type StageOf } from "#kit";
import type { PerceptronProof } from "../../api/models/linear.ts";

export const MOST_POINTS = 60;
const FARTHEST = 1e6;

/** Each point is x₁, x₂ and its target, 0 or 1. They are presented in this order. */
export const PRESETS = {
  apart: [
    [0.3, 0.9, 1],
    [0.8, 0.4, 0],
    [-0.9, 0.1, 1],
    [-0.3, -0.2, 0],
    [0.8, 1, 1],
    [0.6, -0.7, 0],
    [-0.4, 0.5, 1],
    [0.2, 0.3, 0],
    [-0.8, 0.9, 1],
    [-0.7, -0.7, 0],
  ],
  outlier: [
    [-0.5, -0.5, 1],
    [-0.5, 0.5, 1],
    [0.3, -0.5, 0],
    [-0.1, 1, 0],
    [-80, 100, 1],
  ],
  xor: [
    [0, 0, 0],
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, 0],
  ],
};

const isTriple = (value: unknown) =>
  isLike(value, [0]) &&
  (value as number[]).length === 3 &&
  (value as number[]).every((part) => Math.abs(part) <= FARTHEST);

const isPoints = (value: unknown) =>
  Array.isArray(value) &&
  value.length >= 1 &&
  value.length <= MOST_POINTS &&
  value.every((point) => isTriple(point) && [0, 1].includes(point[2]));

export const settings = {
  points: setting.data(PRESETS.apart, isPoints),
  /** w₁, w₂ and b. */
  startingWeights: setting.data([0, 0, 0], isTriple),
  rule: setting.choice("plain", ["plain", "normalised"]),
  learningRate: setting.scale(1, [0.05, 0.1, 0.2, 0.5, 1, 2]),
  outputAtZero: setting.choice(1, [1, 0]),
  showBest: setting.flag(false),
  epochs: setting.scale(100, [10, 30, 100, 300, 1000, 10_000]),
};

export type PerceptronStage = StageOf<typeof settings>;

export const proofOf = (stage: PerceptronStage) => stage.probe<PerceptronProof>("proof");

/** The proof speaks only of a start from zero. */
export const startsFromZero = (stage: PerceptronStage) => stage.shown.startingWeights.every((weight) => weight === 0);
