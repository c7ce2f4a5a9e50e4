// Every number of the step that a feed-forward network would take next, from wherever its run stands.
import { type Content, formatCount, html, nothing, slider, type Stage } from "#kit";
import type { BpInspection } from "../api/models/bp.ts";
import { type Notation, notationControls } from "../views/arithmetic/notation.ts";
import { MOST_SHOWN } from "../views/arithmetic/path.ts";
import { Route } from "../views/arithmetic/route.ts";
import { walk } from "../views/arithmetic/walk.ts";
import { type TracedStep, Working } from "../views/arithmetic/working.ts";

/** A slider over things numbered from 1, which is left out where there is nothing to choose. */
const picker = (
  label: string,
  count: number,
  value: number,
  onChange: (value: number) => unknown,
  text = `${value + 1} / ${count}`,
) => (count > 1 ? slider({ label, value, min: 0, max: count - 1, step: 1, text, onChange }) : nothing);

export function inspectorPanel<Settings>(stage: Stage<Settings>, run?: string): Content {
  const { t } = stage;
  const step = stage.probe<BpInspection>("next-step", undefined, { run, refresh: "slow" });
  const view = stage.local("inspector place", { index: 1, row: 0 });
  const notation = stage.local<Notation>("inspector notation", { offset: "bias", difference: "output-target" });
  if (!step?.layers) return html`<p class="note">${t(step ? "working.overflow" : "working.no-step")}</p>`;

  const route = new Route(step.sizes);
  const [index, rows] = [Math.min(view.index, route.length - 1), step.rows!];
  const [stop, row] = [route.at(index), Math.min(view.row, rows.length - 1)];
  const onGo = (to: number) => (view.index = to);
  const [sources, units] = stop.layer < 0 ? [0, 0] : step.sizes.slice(stop.layer);
  const isWide = step.sizes.some((size) => size > MOST_SHOWN);
  const goToSource = (from: number) => onGo(route.indexOf({ ...stop, from }));
  return html`<p class="note">${t("working.inspector", { epoch: formatCount(stage.status(run)!.epoch) })}</p>
    <div class="controls">
      ${notationControls(stage, notation, (change) => Object.assign(notation, change))}
      ${picker(t("working.batch-sample"), rows.length, row, (to) => (view.row = to))}
    </div>
    ${walk(stage, {
      working: new Working(step as TracedStep, row, notation),
      route,
      index,
      onGo,
      onBack: index > 0 ? () => onGo(index - 1) : undefined,
      onNext: () => (index < route.length - 1 ? onGo(index + 1) : (onGo(0), stage.step())),
      below: isWide
        ? html`<div class="pickers">
            ${picker(t("working.neuron"), units, stop.unit, (unit) => onGo(route.indexOf({ ...stop, unit })))}
            ${stop.phase === "update" ? picker(t("working.weight"), sources + 1, stop.from ?? sources, goToSource) : nothing}
          </div>`
        : nothing,
    })}`;
}
