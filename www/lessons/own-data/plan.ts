// The workbench's settings, and the run that they stand for.
import {
  clamp,
  decades,
  METHODS,
  setting,
  type StageOf,
  type TableSetting,
  training,
  type TrainingPlan,
  type ValuesOf,
} from "#kit";
import { factsOf, type TableFacts, tableRecipe } from "../../views/table-reading.ts";

interface Example {
  asset: "iris" | "sunspots-yearly";
  credit: "iris" | "sunspots";
  options: object;
  facts: Partial<TableFacts>;
}

export const EXAMPLES: Record<"petals" | "species" | "sunspots", Example> = {
  petals: { asset: "iris", credit: "iris", options: { target: 3 }, facts: { rows: 150, classes: 0 } },
  species: { asset: "iris", credit: "iris", options: {}, facts: { rows: 150, classes: 3 } },
  sunspots: {
    asset: "sunspots-yearly",
    credit: "sunspots",
    options: {},
    facts: { rows: 309, classes: 0, inTimeOrder: true },
  },
};

const MODELS = ["bp", "adaline", "svm", "gmdh", "lvq", "cmac", "fuzzy", "rules", "elman"] as const;
/** With fewer rows, holding any out would leave too little to learn from and prove nothing. */
const FEWEST_TO_TEST = 10;
/** In a smaller table the validation error is too noisy to stop on, and weight decay guards better. */
const FEWEST_TO_VALIDATE = 500;
const VALIDATION_SHARE = 0.15;
/** Rows of training, over all epochs, that may pass with no new lowest validation error. */
const PATIENCE_IN_ROWS = 60_000;

/** Zero, or "auto", leaves the choice to the engine. */
export const settings = {
  table: setting.table(),
  testTable: setting.table(),
  example: setting.choice("petals", ["petals", "species", "sunspots"]),
  model: setting.choice("bp", MODELS),
  hiddenUnits: setting.scale(0, [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128]),
  hiddenLayers: setting.slider(1, 1, 3),
  testShare: setting.slider(0.25, 0, 0.5, 0.05),
  split: setting.choice("auto", ["auto", "random", "time"]),
  method: setting.choice("auto", ["auto", ...METHODS]),
  activation: training.activation(),
  learningRate: setting.scale(0, [0, ...decades(1e-4, 1)]),
  epochs: setting.scale(0, [0, ...decades(10, 1e5, [1, 2, 5])]),
  scaling: setting.choice("auto", ["auto", "standard", "zero-one", "symmetric", "none"]),
  earlyStop: setting.choice("auto", ["auto", "always", "never"]),
  seed: setting.seed(),
};

export type Settings = ValuesOf<typeof settings>;
export type Bench = StageOf<typeof settings>;

export const factsFor = ({ table, example }: Settings) => (table ? factsOf(table) : EXAMPLES[example].facts);

/** A small table trains so fast that its figure can follow every frame. */
export const isSmall = (chosen: Settings) => (factsFor(chosen).rows ?? Infinity) < 1000;

export const isByTime = (chosen: Settings) =>
  chosen.model === "elman" || (chosen.split === "auto" ? !!factsFor(chosen).inTimeOrder : chosen.split === "time");

export const holdsRowsOut = (chosen: Settings) =>
  !chosen.testTable && chosen.testShare > 0 && (factsFor(chosen).rows ?? Infinity) >= FEWEST_TO_TEST;

/** The rows that scores are given for. */
export const scoredSet = (chosen: Settings) => (chosen.testTable || holdsRowsOut(chosen) ? "test" : "train");

/** How another file is read to go with `table`: by name, or without names by the same positions. */
export function readingLike(table: TableSetting): object {
  const { columns, named, targetIsLast } = factsOf(table);
  const { target, ignore, include, transpose } = table;
  const roles = named ? { target: targetIsLast ? null : columns?.targetNames } : { target, ignore, include };
  return { like: columns, transpose, ...roles };
}

/** `split` takes the place of the usual test rows. */
export function planFor(chosen: Settings, split?: TrainingPlan["split"]): TrainingPlan {
  const { table, testTable, model, hiddenUnits, hiddenLayers, method, seed } = chosen;
  const { asset, options } = EXAMPLES[chosen.example];
  const [rows, ordered] = [factsFor(chosen).rows ?? Infinity, isByTime(chosen)];
  const plan: TrainingPlan = {
    network: { model, seed, ...(chosen.scaling !== "auto" && { scaling: chosen.scaling }) },
    data: [table ? tableRecipe(table) : { make: "table", text: { asset }, ...options }],
    train: { epochs: chosen.epochs || null },
  };
  if (split || holdsRowsOut(chosen)) plan.split = { ...(split ?? { test: chosen.testShare }), seed, ordered };
  else if (testTable) plan.test = [tableRecipe(testTable, table ? readingLike(table) : {})];
  if (model === "adaline") plan.train!.method = "least-squares";
  if (model !== "bp") return plan;

  plan.network!.activation = chosen.activation;
  if (hiddenUnits) plan.network!.hidden = Array(hiddenLayers).fill(hiddenUnits);
  plan.train = { ...plan.train, method: method === "auto" ? null : method, learningRate: chosen.learningRate || null };
  if (chosen.earlyStop === "auto" ? rows >= FEWEST_TO_VALIDATE : chosen.earlyStop === "always") {
    plan.validationSplit = { test: VALIDATION_SHARE, seed, ordered };
    plan.train.patience = Math.round(clamp(PATIENCE_IN_ROWS / rows, 10, 200));
  }
  return plan;
}
