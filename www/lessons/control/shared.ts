// What both phases show.
import { formatFixed, formatNumber, html, type Range } from "#kit";
import type { PlantLearning } from "../../api/models/temporal.ts";
import { operand, type WorkingLine } from "../../views/working.ts";
import type { ControlStage } from "./settings.ts";

const REGRESSORS = ["u(k)", "y(k)", "y(k−1)", "y(k−2)", "u(k−1)"];

/** A range that holds `values` with room to spare, and moves only in half steps. */
export function rangeAround(values: readonly number[]): Range {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = 0.1 * (high - low);
  return [Math.floor(2 * (low - margin) - 0.01) / 2, Math.ceil(2 * (high + margin) + 0.01) / 2];
}

/** The network predicts, the plant answers, and the weights move. */
export function learningLines({ t }: ControlStage, learning: PlantLearning): WorkingLine[] {
  const { regressors, predicted, actual, rate, squaredGradient, predictedAfter } = learning;
  return [
    {
      says: t("rule.predict", { inputs: REGRESSORS.slice(0, regressors.length).join(", ") }),
      sum: html`ŷ = N(${regressors.map((value) => formatFixed(value)).join(", ")}) =
        <b>${formatFixed(predicted, 3)}</b>`,
    },
    {
      says: t("rule.error"),
      sum: html`e = ${formatFixed(actual, 3)} − ${operand(predicted, 3)} =
        <b>${formatFixed(actual - predicted, 3)}</b>`,
    },
    {
      says: t("rule.learn"),
      sum: html`Δw = ${formatNumber(rate, 2)} × ${operand(actual - predicted, 3)} × ∇ŷ /
        ${formatFixed(squaredGradient, 1)} ⇒ <b>ŷ = ${formatFixed(predictedAfter, 3)}</b>`,
    },
  ];
}
