// One application of Kohonen's rule, with its numbers.
import { formatFixed, html, panel } from "#kit";
import type { SomInspection, SomStep, SomUnit } from "../../api/models/local.ts";
import { readable } from "../../views/readable.ts";
import { tuple, working } from "../../views/working.ts";
import type { SomStage } from "./settings.ts";

function lines({ t }: SomStage, { input, winner, neighbour, shares, radius, learningRate }: SomStep) {
  const place = ({ place: [row, column] }: SomUnit) => ({ row: row + 1, column: column + 1 });
  const [rate, share] = [learningRate, shares[neighbour.unit]].map((value) => formatFixed(value, 3));
  const bell = radius
    ? `${rate}·exp(−${formatFixed(neighbour.latticeDistance, 0)}²/(2·${formatFixed(radius)}²)) = `
    : "";
  const move = (key: string, { before, after }: SomUnit, share: string) => ({
    says: t(key, { weights: tuple(before, 2, 3) }),
    sum: html`<i>w</i> + ${share}·(<i>x</i> − <i>w</i>) = <b>${tuple(after, 2, 3)}</b>`,
  });
  return [
    {
      says: t("step.winner", place(winner)),
      sum: html`<i>x</i> = ${tuple(input, 2)}, ‖<i>x</i> − <i>w</i>‖ = <b>${formatFixed(winner.distance, 3)}</b>`,
    },
    move("step.move", winner, rate),
    { says: t("step.neighbour", place(neighbour)), sum: html`${bell}<b>${share}</b>` },
    move("step.follow", neighbour, share),
  ];
}

/** Before there are numbers to put in. */
const rule = ({ t }: SomStage) => [
  { says: t("step.nearest"), sum: html`<b>min</b> ‖<i>x</i> − <i>w</i>‖` },
  { says: t("step.all"), sum: html`Δ<i>w</i> = <i>η</i>·exp(−<i>d</i>²/2<i>σ</i>²)·(<i>x</i> − <i>w</i>)` },
  { says: t("step.waiting"), sum: "" },
];

export function stepPanel(stage: SomStage, scaled: boolean) {
  const { t } = stage;
  const { step, learningRate = 0, radius = 0 } = readable(stage, "step", stage.probe<SomInspection>("inspect")) ?? {};
  const tools = html`<span class="note">η = ${formatFixed(learningRate, 3)}, σ = ${formatFixed(radius)}</span>`;
  return panel(
    stage,
    { name: "step", title: t(scaled ? "step.scaled" : "step.title"), tools },
    working(step ? lines(stage, step) : rule(stage), t("step.waiting"), 4),
  );
}
