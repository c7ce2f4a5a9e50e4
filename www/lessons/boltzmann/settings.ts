import { isLike, range, setting, type StageOf } from "#kit";

/** The small machine whose states can all be drawn. */
export const UNITS = 4;
export const PARTS = ["sample", "anneal", "learn"] as const;
/** The visible units of the distribution that the student shapes, and the most rows of one pattern. */
export const VISIBLE = 3;
export const MAX_COUNT = 8;

export const bitsOf = (number: number, units: number) => range(units).map((unit) => (number >> unit) & 1);
export const numberOf = (bits: readonly number[]) => bits.reduce((number, bit, unit) => number | (bit << unit), 0);

/** Biases on the diagonal. All off is a local minimum, and all on the global one. */
const TWO_VALLEYS = [
  [-2, 2, 1.5, 2],
  [2, -1.5, 2, 1.5],
  [1.5, 2, -2.5, 2],
  [2, 1.5, 2, -2],
];

const isSymmetric = (value: unknown) => {
  const rows = value as number[][];
  const square = isLike(value, [[0]]) && rows.length === UNITS && rows.every((row) => row.length === UNITS);
  return square && rows.every((row, i) => row.every((weight, j) => weight === rows[j][i] && Math.abs(weight) <= 100));
};

const isCounts = (value: unknown) =>
  Array.isArray(value) &&
  value.length === 2 ** VISIBLE &&
  value.every((count) => range(MAX_COUNT + 1).includes(count)) &&
  value.some(Boolean);

export const settings = {
  part: setting.choice("sample", PARTS),
  weights: setting.data(TWO_VALLEYS, isSymmetric),
  start: setting.data(0, (value) => range(2 ** UNITS).includes(value as number)),
  temperature: setting.slider(2, 0, 6, 0.1),
  startTemperature: setting.slider(4, 0, 6, 0.1),
  coolingSweeps: setting.scale(300, [1, 3, 10, 30, 100, 300, 1000, 3000]),
  copies: setting.scale(30, [1, 3, 10, 30, 60]),
  task: setting.choice("distribution", ["distribution", "encoder"]),
  /** How often each pattern occurs; at first, the rows of XOR. */
  counts: setting.data([4, 0, 0, 4, 0, 4, 4, 0], isCounts),
  hidden: setting.slider(3, 0, 4),
  restricted: setting.flag(false),
  method: setting.choice("annealing", ["annealing", "contrastive", "exact"]),
  learningRate: setting.scale(1.5, [0.1, 0.3, 0.5, 1, 1.5, 2, 3]),
  seed: setting.seed(),
};

export type BoltzmannStage = StageOf<typeof settings>;

/** One unit on in the first group of four, and the same one in the second. */
export const ENCODER = range(4).map((on) => range(8).map((unit) => Number(unit % 4 === on)));
