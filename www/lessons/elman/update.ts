// The last update of one weight from the context, from the numbers that trained it.
import { button, formatFixed, formatNumber, html, panel, subscript } from "#kit";
import type { RecurrentStep } from "../../api/models/temporal.ts";
import { operand, working } from "../../views/working.ts";
import type { ElmanStage } from "./settings.ts";
import type { Tape } from "./tape.ts";

function lines({ t, shown }: ElmanStage, step: Required<RecurrentStep>, unit: number) {
  const { weights, hidden, outputs, targets, context, outputDeltas, hiddenDeltas, carried, gradient, change } = step;
  const [isElman, number] = [shown.model === "elman", unit + 1];
  const [delta, weight] = [subscript("δ", number), subscript(subscript("u", number), 1)];
  const fine = (value: number) => (value < 0 ? `(${formatNumber(value)})` : formatNumber(value));
  const products = hiddenDeltas.map((deltas, time) => `${fine(deltas[unit])}×${operand(context[time][0])}`);
  const later = (index: number) => ` + ${fine(carried[0][index])}`;
  return [
    {
      says: t(isElman ? "update.output" : "update.output-carried"),
      sum: html`δ = (1 − ${operand(outputs[0][0], 4)}²)(${formatFixed(outputs[0][0], 4)} −
        ${operand(targets[0][0], 0)}${isElman ? "" : later(0)}) = <b>${formatNumber(outputDeltas[0][0])}</b>`,
    },
    {
      says: t(isElman ? "update.hidden-carried" : "update.hidden"),
      sum: html`${delta} = (1 −
        ${operand(hidden[0][unit], 4)}²)(${formatFixed(weights[1].w[0][unit], 3)}×${fine(outputDeltas[0][0])}${isElman ? later(unit) : ""})
        = <b>${formatNumber(hiddenDeltas[0][unit])}</b>`,
    },
    {
      says: t("update.sum", { count: step.rowCount }),
      sum: html`Σ ${delta}c₁ = ${products.slice(0, 2).join(" + ")} + … =
        <b>${formatNumber(gradient[0].u[unit][0])}</b>`,
    },
    {
      says: t("update.change"),
      sum: html`Δ${weight} = −${formatNumber(step.learningRate)}×${fine(gradient[0].u[unit][0])} =
        <b>${formatNumber(change[0].u[unit][0])}</b>`,
    },
  ];
}

export function updatePanel(stage: ElmanStage, { unit, contextUnits }: Tape) {
  const step = stage.probe<Required<RecurrentStep>>("inspect", undefined, { refresh: "slow" });
  const fits = step?.change?.[0].u[unit]?.length === contextUnits && step.hiddenDeltas;
  const title = fits
    ? stage.t("update.moments", { from: step.firstRow + 1, to: step.firstRow + step.rowCount })
    : stage.t("update.title");
  return panel(
    stage,
    {
      name: "update",
      title,
      tools: button({
        label: stage.t("update.back"),
        icon: "back",
        bare: !!fits,
        kind: "quiet",
        disabled: (stage.status()?.steps ?? 0) < 2,
        onClick: () => stage.step(-1),
      }),
    },
    working(
      fits ? lines(stage, step, unit) : undefined,
      stage.t(stage.state === "done" ? "update.ended" : "update.waiting"),
      stage.state === "done" && !fits ? 1 : 4,
    ),
  );
}
