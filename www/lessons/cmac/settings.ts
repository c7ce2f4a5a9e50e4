import { setting, type StageOf } from "#kit";

export const settings = {
  target: setting.choice("wave", ["wave", "terraces", "hills"]),
  tilings: setting.slider(8, 1, 16),
  tiles: setting.slider(8, 2, 24),
  learningRate: setting.scale(0.8, [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 1]),
  order: setting.choice("shuffled", ["shuffled", "sweep"]),
  rival: setting.flag(false),
  memory: setting.scale(16_384, [16, 32, 64, 128, 256, 512, 1024, 4096, 16_384]),
  epochs: setting.scale(3, [1, 2, 3, 5, 10, 20, 50, 100]),
  seed: setting.seed(),
};

export type CmacStage = StageOf<typeof settings>;
