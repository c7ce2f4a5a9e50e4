import { formatFixed, html, nothing, panel } from "#kit";
import type { ArtWeights } from "../../api/models/memory.ts";
import { thumbnail, toDrawing } from "../../views/patterns.ts";
import { sparing } from "../../views/sparing.ts";
import { inspection } from "./search.ts";
import { type ArtStage, patternsOf, SIDE } from "./settings.ts";

export const templatesOf = (stage: ArtStage) => stage.probe<ArtWeights>("weights")?.topDown ?? [];

/** The category that each pattern would get now, or −1. */
export const categoriesOf = (stage: ArtStage) => stage.probe<{ outputs: number[][] }>("predict")?.outputs.flat() ?? [];

export const colourOf = (category: number) => `var(--class-${category % 10})`;

export function categoriesPanel(stage: ArtStage) {
  const { t } = stage;
  const [now, templates, found] = [inspection(stage), templatesOf(stage), categoriesOf(stage)];
  const patterns = patternsOf(stage.shown);
  const stateOf = (category: number) => {
    if (!now || stage.state === "done") return "";
    if (category === now.category) return now.stage;
    if (!now.tried.includes(category)) return "";
    return category === now.tried.at(-1) && now.template ? now.stage : "reset";
  };
  const card = (template: number[], category: number) => {
    const [state, score] = [stateOf(category), stage.state === "done" ? undefined : now?.scores[category]];
    const members = patterns.filter((_, row) => found[row] === category);
    return html`<li class=${state} .style=${`--drawing:${colourOf(category)}`}>
      <div class="row spread">
        <b>${category + 1}</b
        ><span>${state === "reset" ? "✗ " : ""}${score === undefined ? nothing : `T ${formatFixed(score)}`}</span>
      </div>
      ${thumbnail(toDrawing(template), SIDE)}
      <div class="art-members" role="img" aria-label=${t("categories.members", { count: members.length })}>
        ${members.map((member) => thumbnail(member, SIDE))}
      </div>
    </li>`;
  };
  return panel(
    stage,
    { name: "categories", title: t("categories.title") },
    sparing(
      () =>
        html`<ol class="shelf art-categories">
          ${templates.map(card)}
          <li class="free">${t("categories.free")}</li>
        </ol>`,
    ),
    html`<p class="note">${t("categories.key")}</p>`,
  );
}
