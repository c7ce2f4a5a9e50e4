import { isLike, setting, type StageOf } from "#kit";

export const SENSES = ["food", "bell", "light"];
export const THRESHOLD = 0.5;
export const [KEY_SIDE, PICTURE_SIDE, MOST_PAIRS] = [4, 5, 4];

/** Patterns are rows of `#` for +1 and `.` for −1, one after another. */
export const signsOf = (pattern: string) => [...pattern].map((cell) => (cell === "#" ? 1 : -1));

export const KEYS = {
  orthogonal: ["##..##..##..##..", "########........", "#..#.##..##.#..#", "#.#..#.##.#..#.#"],
  overlapping: ["##..##..##..##..", "######..##......", "##.###...#..#..#", "#...##..###.##.#"],
  dependent: ["##..##..##..##..", "########........", "##..##..##..##..", "#.#..#.##.#..#.#"],
};
export const PICTURES = [
  "#####..#....#....#....#..",
  ".###.#...##...##...#.###.",
  "#...#.#.#...#...#.#.#...#",
  "#....#....#....#....#####",
];

const patterns = (initial: string[], side: number) =>
  setting.data(initial, (value) => {
    const texts = value as string[];
    return (
      isLike(value, initial) &&
      texts.length === MOST_PAIRS &&
      texts.every((text) => text.length === side ** 2 && /^[#.]+$/.test(text))
    );
  });

const TRIALS = [
  [1, 1, 0],
  [0, 0, 1],
  [1, 1, 0],
  [0, 1, 0],
  [1, 0, 0],
  [0, 0, 1],
];
const isTrials = (value: unknown) =>
  isLike(value, TRIALS) &&
  (value as number[][]).length === TRIALS.length &&
  (value as number[][]).every((trial) => trial.length === SENSES.length && trial.every((on) => on === 0 || on === 1));

export const settings = {
  scene: setting.choice("grow", ["grow", "store"]),
  trials: setting.data(TRIALS, isTrials),
  learningRate: setting.scale(0.06, [0.02, 0.04, 0.06, 0.1, 0.2]),
  decay: setting.scale(0, [0, 0.005, 0.01, 0.02, 0.03, 0.05]),
  epochs: setting.slider(8, 1, 30),
  rule: setting.choice("hebb", ["hebb", "delta"]),
  pairs: setting.slider(3, 1, MOST_PAIRS),
  keys: patterns(KEYS.orthogonal, KEY_SIDE),
  pictures: patterns(PICTURES, PICTURE_SIDE),
};

export type HebbStage = StageOf<typeof settings>;
