import { isLike, setting, type StageOf } from "#kit";

export const INPUT_REACH = 1;
export const WEIGHT_REACH = 2;
export const THRESHOLD_REACH = 3;
/** A dynamic unit takes ten steps a millisecond. */
export const MILLISECONDS = 60;
export const TRIALS = 200;

const three = (initial: number[], reach: number) =>
  setting.data(initial, (value) => {
    const numbers = value as number[];
    return isLike(value, initial) && numbers.length === 3 && numbers.every((number) => Math.abs(number) <= reach);
  });

export const settings = {
  inputs: three([1, 0.6, 0.5], INPUT_REACH),
  weights: three([1.6, 1.5, -0.8], WEIGHT_REACH),
  productWeight: setting.slider(1, -WEIGHT_REACH, WEIGHT_REACH, 0.1),
  threshold: setting.slider(1.2, -THRESHOLD_REACH, THRESHOLD_REACH, 0.1),
  kind: setting.choice("static", ["static", "dynamic", "stochastic"]),
  netInput: setting.choice("sum", ["sum", "sigma-pi"]),
  activation: setting.choice("sigmoid", ["step", "sign", "linear", "sigmoid", "tanh", "relu"]),
  temperature: setting.scale(1, [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10]),
  leakTime: setting.slider(10, 1, 30),
  absoluteRefractory: setting.slider(2, 0, 10),
  relativeRefractory: setting.slider(8, 0, 20),
  seed: setting.seed(),
};

export type NeuronStage = StageOf<typeof settings>;
