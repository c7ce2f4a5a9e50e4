import { setting, type StageOf } from "#kit";
import { isPointList } from "../../views/point-list.ts";

export const MAX_DABS = 600;

export const settings = {
  data: setting.choice("triangle", ["triangle", "square", "ring", "cross", "islands", "colours", "iris", "wine"]),
  dabs: setting.data<number[][]>([], isPointList(2, MAX_DABS)),
  table: setting.table(),
  net: setting.choice("square", ["square", "hexagonal", "chain"]),
  rows: setting.slider(10, 1, 30),
  columns: setting.slider(10, 2, 30),
  radius: setting.scale(50, [0, 1, 2, 5, 10, 20, 30, 50, 100]),
  learningRate: setting.scale(0.3, [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1]),
  start: setting.choice("uniform", ["uniform", "centre", "samples"]),
  shading: setting.choice("uMatrix", ["uMatrix", "hits", "shares"]),
  seed: setting.seed(),
};

export type SomStage = StageOf<typeof settings>;
