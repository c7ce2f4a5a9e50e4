// One application of the rule, with its numbers.
import { formatCount, formatFixed, formatNumber, html, panel } from "#kit";
import type { CmacInspection } from "../../api/models/local.ts";
import { operand, signedSum, working } from "../../views/working.ts";
import type { CmacStage } from "./settings.ts";

const MOST_TERMS = 2;

const fixed = (value: number) => formatFixed(value, 3);

function lines({ t }: CmacStage, { cells, step }: CmacInspection) {
  if (!step) return undefined;
  const [[output], [target], [change], count] = [step.output, step.target, step.change, step.active.length];
  const terms = signedSum(
    step.weights.slice(0, MOST_TERMS).map(([weight]) => [weight, ""]),
    fixed,
  );
  return [
    {
      says: t("step.sum", { count }),
      sum: html`<i>y</i> = ${terms}${count > MOST_TERMS ? " + …" : ""} = <b>${fixed(output)}</b>`,
    },
    {
      says: t("step.error"),
      sum: html`<i>t</i> − <i>y</i> = ${fixed(target)} − ${operand(output, 3)} = <b>${fixed(target - output)}</b>`,
    },
    {
      says: t("step.share"),
      sum: html`Δ<i>w</i> = ${formatNumber(step.learningRate)}·${operand(target - output, 3)} / ${count} =
        <b>${formatFixed(change, 4)}</b>`,
    },
    {
      says: t("step.rest"),
      sum: t("step.untouched", { count: formatCount(cells - count), cells: formatCount(cells) }),
    },
  ];
}

export function stepPanel(stage: CmacStage) {
  const { t } = stage;
  const inspection = stage.probe<CmacInspection>("inspect");
  const tools = html`<span class="note">${inspection?.hashed ? t("step.hashed") : ""}</span>`;
  return panel(
    stage,
    { name: "step", title: t("step.title"), tools },
    working(inspection && lines(stage, inspection), t("step.waiting"), 4),
  );
}
