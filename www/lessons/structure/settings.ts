import { decades, isRecord, range, setting, type StageOf, training, type TrainingPlan } from "#kit";
import { COURSE_ROWS } from "../../views/course-curve.ts";

export const FACTORS = ["depth", "width", "learningRate", "startRange", "goal"] as const;
export type Factor = (typeof FACTORS)[number];
export const MOST_VALUES = 8;

export const USUAL_VALUES: Record<Factor, number[]> = {
  depth: [1, 2, 3, 4, 6, 8],
  width: [1, 2, 3, 5, 10],
  learningRate: [0.0003, 0.001, 0.003, 0.01, 0.03],
  startRange: [0.01, 0.1, 1, 3, 10, 30],
  goal: [0.5, 0.1, 0.05, 0.01, 0.002],
};

export const LIMITS: Record<Factor, { min: number; max: number; whole?: boolean }> = {
  depth: { min: 1, max: 8, whole: true },
  width: { min: 1, max: 20, whole: true },
  learningRate: { min: 0, max: 1000 },
  startRange: { min: 0, max: 1000 },
  goal: { min: 0, max: 1000 },
};

export function areValuesOf(factor: Factor, values: unknown): boolean {
  const { min, max, whole } = LIMITS[factor];
  const fits = (value: unknown) =>
    typeof value === "number" && value >= min && value <= max && (!whole || value % 1 === 0);
  return Array.isArray(values) && values.length >= 1 && values.length <= MOST_VALUES && values.every(fits);
}

const areValues = (all: unknown) =>
  isRecord(all) &&
  Object.entries(all).every(([name, values]) =>
    FACTORS.some((factor) => factor === name && areValuesOf(factor, values)),
  );

export const settings = {
  sweep: setting.choice("depth", FACTORS),
  against: setting.choice("none", ["none", ...FACTORS]),
  /** In place of the usual values of a factor. */
  values: setting.data<Partial<Record<Factor, number[]>>>({}, areValues),
  depth: setting.slider(3, LIMITS.depth.min, LIMITS.depth.max),
  width: setting.slider(3, LIMITS.width.min, LIMITS.width.max),
  learningRate: training.learningRate(0.003),
  startRange: setting.scale(1, decades(0.01, 100)),
  goal: setting.scale(0.05, decades(1e-4, 1, [1, 2, 5])),
  method: training.method("momentum"),
  momentum: training.momentum(),
  epochs: setting.scale(5000, decades(100, 50_000, [1, 2, 5])),
  seeds: setting.choice(50, [10, 20, 50, 100, 200]),
  seed: setting.seed(),
};

export type StructureStage = StageOf<typeof settings>;
export type StructureSettings = StructureStage["settings"];

export const sizesOf = ({ depth, width }: StructureSettings) => [1, ...range(depth).map(() => width), 1];

export function planOf(settings: StructureSettings): TrainingPlan {
  const { depth, startRange, seed, method, learningRate, momentum, goal, epochs } = settings;
  const activations = [...range(depth).map(() => "tanh"), "linear"];
  return {
    network: {
      model: "bp",
      layers: sizesOf(settings),
      activations,
      start: "uniform",
      startRange,
      scaling: "none",
      seed,
    },
    data: [{ make: "rows", ...COURSE_ROWS }],
    train: { method, learningRate, momentum, goal, epochs, loss: "sse", batchSize: COURSE_ROWS.inputs.length },
  };
}
