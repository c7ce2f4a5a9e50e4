// One application of the rule, with its numbers.
import { formatFixed, html, panel, type Rows } from "#kit";
import type { LvqInspection, LvqMove } from "../../api/models/local.ts";
import { readable } from "../../views/readable.ts";
import { nameIn } from "../../views/rule.ts";
import { tuple, working, type WorkingLine } from "../../views/working.ts";
import type { LvqStage } from "./settings.ts";

export function stepPanel(stage: LvqStage, scaled: boolean) {
  const { t } = stage;
  const step = readable(stage, "step", stage.probe<LvqInspection>("inspect"))?.step;
  const names = stage.probe<Rows>("rows", { limit: 1 }, { refresh: "edit" })?.classes ?? [];
  const classes = stage.shown.table ? names : names.map((name) => nameIn(t, name));
  const linesOf = ({ class: kind, distance, share, before, after }: LvqMove, rank: number): WorkingLine[] => [
    {
      says: t(rank ? "step.second" : "step.nearest", { name: classes[kind] }),
      sum: html`<i>w</i> = ${tuple(before, 2, 3)}, ‖<i>x</i> − <i>w</i>‖ = ${formatFixed(distance, 3)}`,
    },
    {
      says: t(share > 0 ? "step.attract" : share < 0 ? "step.repel" : "step.stay"),
      sum: html`<i>w</i>
        <b class=${share < 0 ? "bad" : "good"}>${share < 0 ? "−" : "+"} ${formatFixed(Math.abs(share), 3)}</b>·(<i>x</i>
        − <i>w</i>) = <b>${tuple(after, 2, 3)}</b>`,
    },
  ];
  const lines = step && [
    { says: t("step.input", { name: classes[step.class] }), sum: html`<i>x</i> = ${tuple(step.input, 2, 3)}` },
    ...step.nearest.flatMap(linesOf),
  ];
  return panel(
    stage,
    { name: "step", title: t(scaled ? "step.scaled" : "step.title") },
    working(lines ?? undefined, t("step.waiting"), stage.shown.rule === "lvq1" ? 3 : 5),
  );
}
