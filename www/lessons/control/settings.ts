import { setting, type StageOf } from "#kit";

export const PHASES = ["identify", "control"] as const;

export const settings = {
  phase: setting.choice("identify", PHASES),
  plant: setting.choice("second-order", ["second-order", "cubic", "third-order", "linear"]),
  hiddenUnits: setting.slider(20, 1, 40),
  practice: setting.scale(100, [0, 1, 3, 10, 30, 100, 300]),
  learningRate: setting.slider(0.5, 0, 1.5, 0.05),
  gain: setting.slider(0.75, 0.4, 1.6, 0.05),
  load: setting.slider(0.4, -1, 1, 0.05),
  noise: setting.slider(0, 0, 0.3, 0.01),
  ownPid: setting.flag(false),
  proportional: setting.slider(0.5, 0, 2, 0.01),
  integral: setting.slider(0.15, 0, 2, 0.01),
  derivative: setting.slider(0, 0, 1, 0.01),
  seed: setting.seed(),
};

export type ControlStage = StageOf<typeof settings>;
