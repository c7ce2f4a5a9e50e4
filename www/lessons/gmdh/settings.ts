import { isLike, setting, type StageOf } from "#kit";

export const TERMS = [[0, 1], [2, 2], [4], [3, 5], [0, 2, 4]];
/** The largest coefficient either way. */
export const MOST = 2.5;

const isSecret = (value: unknown) =>
  isLike(value, [0]) &&
  (value as number[]).length === TERMS.length &&
  (value as number[]).every((coefficient) => Math.abs(coefficient) <= MOST);

export const settings = {
  secret: setting.data([2, 1, -1, 0, 0], isSecret),
  noise: setting.slider(0.1, 0, 1, 0.05),
  count: setting.scale(200, [20, 30, 50, 100, 200, 500, 1000]),
  width: setting.slider(4, 1, 8),
  check: setting.slider(0.35, 0.1, 0.9, 0.05),
  improvement: setting.slider(0.1, 0, 0.5, 0.01),
  keepInputs: setting.flag(true),
  table: setting.table(),
  seed: setting.seed(),
};

export type GmdhStage = StageOf<typeof settings>;
