import { isLike, type Palette, type Range, setting, type StageOf } from "#kit";
import type { AdalineCurvature } from "../../api/models/linear.ts";

export const HIGHEST_RATE = 2;
export const INPUTS: Range = [-1, 2.5];
export const TARGETS: Range = [-0.3, 1.3];
export const [FEWEST_POINTS, MOST_POINTS] = [2, 20];

const isPair = (value: unknown) =>
  isLike(value, [0]) && (value as number[]).length === 2 && (value as number[]).every((part) => Math.abs(part) <= 100);

export const settings = {
  /** Each is x and its target, in the order of presentation. */
  points: setting.data(
    [
      [0.5, 0.25],
      [2, 0.9],
      [-0.5, 0.1],
      [1.5, 0.9],
      [0, 0.05],
      [1, 0.7],
    ],
    (value) =>
      Array.isArray(value) && value.length >= FEWEST_POINTS && value.length <= MOST_POINTS && value.every(isPair),
  ),
  /** w and b. */
  startingWeights: setting.data([-0.9, 0.6], isPair),
  learningRate: setting.slider(0.3, 0.01, HIGHEST_RATE, 0.01),
  activation: setting.choice("linear", ["linear", "sigmoid"]),
  epochs: setting.scale(25, [1, 2, 5, 10, 25, 50, 100, 300]),
};

export type AdalineStage = StageOf<typeof settings>;

/** The runs that take steps. Each has a colour and a shape. */
export const RULES = ["batch", "sample"] as const;
export const colourOf = (palette: Palette, rule: string) => (rule === "batch" ? palette.positive : palette.negative);

/** Only a linear unit has one. */
export function curvatureOf(stage: AdalineStage): AdalineCurvature | undefined {
  const curvature = stage.probe<AdalineCurvature>("curvature", undefined, { refresh: "edit" });
  return stage.shown.activation === "linear" ? curvature : undefined;
}
