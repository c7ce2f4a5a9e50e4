import { setting, type StageOf, training } from "#kit";

export const settings = {
  learningRate: training.learningRate(0.2),
  method: training.method("gd"),
  momentum: training.momentum(),
  hiddenUnits: setting.slider(2, 1, 6),
  mode: setting.choice("batch", ["batch", "pattern"]),
  activation: training.activation(),
  start: training.start("uniform"),
  goal: training.goal(0.0001),
  epochs: training.epochs(20_000),
  seed: setting.seed(2),
};

export type XorStage = StageOf<typeof settings>;
