import { setting, type StageOf } from "#kit";
import { isPointList } from "../../views/point-list.ts";

export const MAX_EXTRA = 300;

export const settings = {
  data: setting.choice("moons", ["moons", "clusters", "xor", "circles", "spirals", "iris"]),
  classes: setting.slider(2, 2, 5),
  noise: setting.slider(0.35, 0, 1, 0.05),
  extra: setting.data<number[][]>([], isPointList(3, MAX_EXTRA)),
  table: setting.table(),
  prototypes: setting.slider(4, 1, 12),
  learningRate: setting.scale(0.1, [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5]),
  rule: setting.choice("lvq1", ["lvq1", "lvq2.1", "lvq3"]),
  start: setting.choice("samples", ["samples", "centre", "clusters"]),
  decay: setting.flag(false),
  epochs: setting.scale(10, [1, 2, 5, 10, 20, 50, 100]),
  seed: setting.seed(),
};

export type LvqStage = StageOf<typeof settings>;
