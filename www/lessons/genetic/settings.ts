import { setting, type StageOf } from "#kit";
import { isPointList } from "../../views/point-list.ts";

export const MAX_CITIES = 60;

/** Stands for whatever suits the problem. */
export const AUTO = -1;

export const settings = {
  problem: setting.choice("wave", ["wave", "peaks", "rastrigin", "tour", "network", "pole"]),
  population: setting.scale(AUTO, [AUTO, 6, 10, 16, 20, 30, 50, 100, 200]),
  selection: setting.choice("auto", ["auto", "roulette", "tournament"]),
  mutationRate: setting.scale(AUTO, [AUTO, 0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1]),
  crossoverRate: setting.slider(0.8, 0, 1, 0.05),
  crossover: setting.choice("auto", ["auto", "one-point", "two-point", "uniform"]),
  chromosome: setting.choice("auto", ["auto", "binary", "real"]),
  elite: setting.slider(1, 0, 5),
  generations: setting.scale(AUTO, [AUTO, 10, 20, 50, 100, 200, 500, 1000, 2000]),
  cities: setting.data<number[][]>([], isPointList(2, MAX_CITIES)),
  seed: setting.seed(),
};

export type GeneticStage = StageOf<typeof settings>;
