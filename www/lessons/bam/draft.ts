// A new pair, while it is being drawn on the two layers.
import { button } from "#kit";
import { blank } from "../../views/patterns.ts";
import { type BamStage, LAYERS, MAX_PAIRS } from "./settings.ts";

export const draftOf = (stage: BamStage) => stage.local<{ halves?: string[] }>("draft", {});

export function draftTools(stage: BamStage) {
  const { t } = stage;
  const [draft, { inputs, targets }] = [draftOf(stage), stage.settings.pairs];
  if (!draft.halves) {
    const begin = () => (draft.halves = LAYERS.map(({ units }) => blank(units)));
    return button({
      label: t("shelf.new"),
      icon: "brush",
      kind: "quiet",
      disabled: inputs.length >= MAX_PAIRS,
      onClick: begin,
    });
  }
  const [input, target] = draft.halves;
  const store = async () => {
    const pairs = { inputs: [...inputs, input], targets: [...targets, target] };
    if (await stage.set({ pairs, chosen: inputs.length, drawn: "" })) draft.halves = undefined;
  };
  const unfinished = draft.halves.some((half) => !half.includes("#"));
  return [
    button({ label: t("shelf.cancel"), kind: "quiet", onClick: () => (draft.halves = undefined) }),
    button({ label: t("shelf.store"), kind: "strong", disabled: unfinished, onClick: store }),
  ];
}
