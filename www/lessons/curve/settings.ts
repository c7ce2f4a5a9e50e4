import { setting, type StageOf, training } from "#kit";
import { COURSE_POINTS } from "../../views/course-curve.ts";
import { isPointList } from "../../views/point-list.ts";

export const MAX_POINTS = 200;
const MAX_UNITS = 20;

export const settings = {
  points: setting.data(COURSE_POINTS, isPointList(2, MAX_POINTS)),
  hiddenUnits: setting.slider(5, 1, MAX_UNITS),
  learningRate: training.learningRate(0.01),
  method: training.method("gd"),
  momentum: training.momentum(),
  start: training.start("nguyen-widrow"),
  activation: training.activation(),
  mode: setting.choice("batch", ["batch", "pattern"]),
  goal: training.goal(0.02),
  epochs: training.epochs(8000),
  overlay: setting.choice("earlier", ["earlier", "shares", "none"]),
  seed: setting.seed(2),
};

export type CurveStage = StageOf<typeof settings>;
