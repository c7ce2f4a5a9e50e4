import { decades, setting, type StageOf, training, type TrainingPlan } from "#kit";

export const VALIDATION_ROWS = 100;
const MOST_SAMPLES = 2000;

export const settings = {
  samples: setting.scale(20, [5, 8, 10, 15, 20, 30, 50, 100, 150, 200, 300, 400, 600]),
  noise: setting.slider(0.25, 0, 0.5, 0.01),
  hiddenUnits: setting.slider(20, 1, 40),
  decay: setting.scale(0, [0, ...decades(1e-5, 0.1)]),
  scaling: setting.choice("symmetric", ["symmetric", "zero-one", "standard", "none"]),
  stopEarly: setting.flag(false),
  patience: setting.scale(6, [1, 2, 3, 6, 10, 20, 50, 100, 300]),
  inputNoise: setting.slider(0, 0, 0.3, 0.01),
  method: training.method("levenberg-marquardt"),
  learningRate: training.learningRate(0.02),
  epochs: setting.scale(100, decades(10, 10_000)),
  sweep: setting.choice("samples", ["samples", "hiddenUnits", "decay", "noise"]),
  seeds: setting.choice(20, [10, 20, 50, 100]),
  seed: setting.seed(),
};

export type FitStage = StageOf<typeof settings>;
export type FitSettings = FitStage["settings"];

/** Biases included. */
export const weightCount = ({ hiddenUnits }: FitSettings) => 3 * hiddenUnits + 1;

const SETS = ["train", "validation", "test"] as const;

export const readings = ({ noise, seed }: FitSettings, set: (typeof SETS)[number], count: number) => [
  { make: "measurements", count, noise, seed, set: SETS.indexOf(set) },
];

export function planOf(settings: FitSettings): TrainingPlan {
  const { samples, hiddenUnits, scaling, seed, method, learningRate, epochs, decay, inputNoise } = settings;
  return {
    network: {
      model: "bp",
      layers: [1, hiddenUnits, 1],
      activations: ["tanh", "linear"],
      start: "uniform",
      scaling,
      seed,
    },
    data: readings(settings, "train", samples),
    validation: readings(settings, "validation", VALIDATION_ROWS),
    train: {
      method,
      learningRate,
      epochs,
      loss: "mse",
      batchSize: MOST_SAMPLES,
      l2: decay,
      noise: inputNoise,
      // Patience that never runs out still finds the best epoch.
      patience: settings.stopEarly ? settings.patience : 1e9,
    },
  };
}
