import { decades, isLike, setting, type StageOf } from "#kit";

const BITS = [-1, -1, 1, -1, -1, 1, 1, -1, 1, 1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, 1, -1, -1, 1];
const PULSES = [-1, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0];

const tape = (initial: number[]) =>
  setting.data(
    initial,
    (value) =>
      isLike(value, initial) &&
      (value as number[]).length === initial.length &&
      (value as number[]).every((input) => initial.includes(input)),
  );

export const settings = {
  model: setting.choice("elman", ["elman", "jordan"]),
  task: setting.choice("echo", ["echo", "toggle", "latch"]),
  delay: setting.slider(3, 1, 6),
  gradient: setting.choice("through-time", ["through-time", "one-step"]),
  teacherForcing: setting.flag(true),
  hiddenUnits: setting.slider(6, 1, 8),
  learningRate: setting.scale(0.01, decades(0.001, 0.5, [1, 2, 5])),
  epochs: setting.scale(35, [10, 35, 100, 300, 1000]),
  bits: tape(BITS),
  pulses: tape(PULSES),
  /** The moment whose context is set to zero; 0 for none, as the first is zero anyway. */
  wiped: setting.data(
    0,
    (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) < BITS.length,
  ),
  seed: setting.seed(),
};

export type ElmanStage = StageOf<typeof settings>;
