import { setting, type StageOf } from "#kit";

export const NETWORKS = ["bp", "elman", "gmdh"] as const;
export const MODELS = [...NETWORKS, "linear", "last"] as const;
export const MOST_AHEAD = 10;

const position = () => setting.data<number | null>(null, (value) => value === null || Number.isSafeInteger(value));

export const settings = {
  shown: setting.choice("bp", MODELS),
  lags: setting.slider(12, 1, 30),
  ahead: setting.slider(1, 1, MOST_AHEAD),
  transform: setting.choice("none", ["none", "sqrt", "log"]),
  onLinear: setting.flag(true),
  hiddenUnits: setting.slider(8, 1, 32),
  /** On sunspots, the test starts in 1921. */
  testShare: setting.slider(0.285, 0.05, 0.8, 0.005),
  /** The first value of the free run; null for a place early in the test. */
  origin: position(),
  table: setting.table(),
  /** Among the table's columns of numbers; null for the last. */
  column: position(),
  seed: setting.seed(),
};

export type ForecastStage = StageOf<typeof settings>;
