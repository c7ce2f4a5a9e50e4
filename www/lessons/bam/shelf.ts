import { button, html, nothing, panel, same } from "#kit";
import { tile } from "../../views/patterns.ts";
import { quietChoice } from "../../views/quiet-choice.ts";
import { type BamStage, cueOf, LAYERS, PRESETS } from "./settings.ts";

export function shelfPanel(stage: BamStage) {
  const { t } = stage;
  const recalled = stage.probe<boolean[][]>("recalled", undefined, { refresh: "edit" });
  const { pairs, from } = stage.settings;
  const presets = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
  const chosen = cueOf(stage.settings).pair;
  const without = (half: string[]) => half.filter((_, pair) => pair !== chosen);
  const tools = [
    quietChoice(
      t("shelf.presets"),
      presets.find((name) => same(PRESETS[name].pairs, pairs)),
      presets,
      (name) => t(`shelf.${name}`),
      (name) => stage.set({ ...PRESETS[name], chosen: 0, drawn: "" }),
    ),
    button({
      label: t("shelf.forget"),
      icon: "trash",
      bare: true,
      kind: "quiet",
      disabled: pairs.inputs.length < 2 || chosen === undefined,
      onClick: () => stage.set({ pairs: { inputs: without(pairs.inputs), targets: without(pairs.targets) } }),
    }),
  ];
  const half = (pair: number, layer: number) => {
    const { name, symbol, columns } = LAYERS[layer];
    const lost = recalled?.[pair]?.[layer] === false;
    return tile({
      picture: pairs[name][pair],
      columns,
      label: t(lost ? "shelf.lost" : "shelf.cue", { number: pair + 1, symbol }),
      pressed: from === name && chosen === pair,
      lost,
      caption: html`${symbol}<sup>${pair + 1}</sup>`,
      onClick: async () => (await stage.set({ chosen: pair, from: name, drawn: "" })) && stage.play(),
    });
  };
  return panel(
    stage,
    { name: "pairs", title: t("shelf.title"), tools },
    html`<div class="shelf bam-shelf">
        ${pairs.inputs.map((_, pair) => html`<div>${half(pair, 0)}${half(pair, 1)}</div>`)}
      </div>
      <p class="note">
        ${t("shelf.key")}
        ${recalled?.flat().includes(false) ? html`<span class="bad">${t("shelf.cross")}</span>` : nothing}
      </p>`,
  );
}
