import { decades, isLike, setting, type StageOf, training } from "#kit";

export const FEATURES = ["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"];
export const FEATURE_NAMES = ["x₁", "x₂", "x₁²", "x₂²", "x₁x₂", "sin x₁", "sin x₂"];
export const SHAPES = ["circles", "xor", "clusters", "spirals", "moons", "blank", "plane", "hills"] as const;
export const MAX_LAYERS = 6;
export const MAX_UNITS = 8;
export const MAX_PAINTED = 1500;

export const fitsHeights = (shape: string) => shape === "plane" || shape === "hills";

const listOf = <Entry>(initial: Entry[], example: Entry, most: number, accepts: (entry: Entry) => boolean) =>
  setting.data(
    initial,
    (value) => isLike(value, [example]) && (value as Entry[]).length <= most && (value as Entry[]).every(accepts),
  );

export const settings = {
  shape: setting.choice("circles", SHAPES),
  classes: setting.slider(2, 2, 5),
  noise: setting.slider(0.05, 0, 0.5, 0.01),
  points: setting.slider(500, 40, 1000, 20),
  testShare: setting.slider(0.4, 0.1, 0.9, 0.05),
  /** `[x, y, class]`; on a surface of heights, class 0 is low and any other is high. */
  painted: listOf([], [0], MAX_PAINTED, (point) => point.length === 3),
  features: listOf(["x1", "x2"], "", FEATURES.length, (name) => FEATURES.includes(name)),
  hidden: listOf([4, 3], 0, MAX_LAYERS, (units) => units <= 64),
  activation: training.activation(),
  method: training.method("gd"),
  learningRate: training.learningRate(0.1),
  momentum: training.momentum(),
  batchSize: setting.scale(10, [1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 1000]),
  regularisation: setting.choice("none", ["none", "l1", "l2"]),
  decay: setting.scale(0.001, decades(1e-5, 1)),
  start: training.start("nguyen-widrow"),
  goal: training.goal(0.01),
  epochs: training.epochs(2000),
  showTest: setting.flag(false),
  discretise: setting.flag(false),
  dataSeed: setting.seed(),
  seed: setting.seed(),
};

export type PlaygroundStage = StageOf<typeof settings>;
