import { button, html, nothing, panel, same, segments } from "#kit";
import { blank, tile } from "../../views/patterns.ts";
import { draftOf } from "./layers.ts";
import { type BamStage, cueOf, LAYERS, MAX_PAIRS, PRESETS } from "./settings.ts";

function editing(stage: BamStage) {
  const { t } = stage;
  const [draft, { pairs }, chosen] = [draftOf(stage), stage.settings, cueOf(stage.settings).pair];
  const count = pairs.inputs.length;
  if (draft.halves) {
    const [input, target] = draft.halves;
    const store = async () => {
      const next = { inputs: [...pairs.inputs, input], targets: [...pairs.targets, target] };
      if (await stage.set({ pairs: next, chosen: count, drawn: "" })) draft.halves = undefined;
    };
    const unfinished = draft.halves.some((half) => !half.includes("#"));
    return [
      button({ label: t("shelf.store"), icon: "check", kind: "strong", disabled: unfinished, onClick: store }),
      button({ label: t("shelf.cancel"), kind: "quiet", onClick: () => (draft.halves = undefined) }),
    ];
  }
  const without = (half: string[]) => half.filter((_, pair) => pair !== chosen);
  return [
    button({
      label: t("shelf.new"),
      icon: "brush",
      disabled: count >= MAX_PAIRS,
      onClick: () => (draft.halves = LAYERS.map(({ units }) => blank(units))),
    }),
    button({
      label: t("shelf.forget"),
      icon: "trash",
      kind: "quiet",
      disabled: count < 2 || chosen === undefined,
      onClick: () => stage.set({ pairs: { inputs: without(pairs.inputs), targets: without(pairs.targets) } }),
    }),
  ];
}

export function shelfPanel(stage: BamStage) {
  const { t } = stage;
  const recalled = stage.probe<boolean[][]>("recalled", undefined, { refresh: "edit" });
  const { pairs, from } = stage.settings;
  const presets = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
  const tools = segments({
    label: t("shelf.presets"),
    value: presets.find((name) => same(PRESETS[name].pairs, pairs)),
    options: presets.map((value) => ({ value, label: t(`shelf.${value}`), kind: "quiet" })),
    onChange: (name) => stage.set({ ...PRESETS[name!], chosen: 0, drawn: "" }),
  });
  const half = (pair: number, layer: number) => {
    const { name, symbol, columns } = LAYERS[layer];
    const lost = recalled?.[pair]?.[layer] === false;
    return tile({
      picture: pairs[name][pair],
      columns,
      label: t(lost ? "shelf.lost" : "shelf.cue", { number: pair + 1, symbol }),
      pressed: from === name && cueOf(stage.settings).pair === pair,
      caption: html`<span class=${lost ? "bad" : ""}>${symbol}<sup>${pair + 1}</sup>${lost ? " ✗" : nothing}</span>`,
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
      </p>
      <div class="row">${editing(stage)}</div>`,
  );
}
