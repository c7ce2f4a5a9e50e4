import { button, diverging, formatFixed, html, legend, nothing, panel, same } from "#kit";
import type { HopfieldPatterns, RecallInspection } from "../../api/models/memory.ts";
import { cells } from "../../views/cells.ts";
import {
  against,
  blank,
  firstTerms,
  lit,
  painted,
  setAndWait,
  signed,
  thumbnail,
  tile,
  toDrawing,
  toValues,
} from "../../views/patterns.ts";
import { quietChoice } from "../../views/quiet-choice.ts";
import { chosenOf, type HopfieldStage, MAX_PATTERNS, NOISE, PRESETS, SIDE, UNITS } from "./settings.ts";

export const inspection = (stage: HopfieldStage) => stage.probe<RecallInspection>("inspect");
export const storedPatterns = (stage: HopfieldStage) =>
  stage.probe<HopfieldPatterns>("patterns", undefined, { refresh: "edit" });

/** What the state is compared with, and the word for a unit that differs from it. */
function comparison({ shown }: HopfieldStage, now?: RecallInspection) {
  if (shown.drawn) return undefined;
  if (shown.start === "pattern") return { wanted: toValues(shown.patterns[chosenOf(shown)]), word: "state.wrong" };
  return shown.update === "synchronous" && now?.previous.length
    ? { wanted: now.previous, word: "state.flipped" }
    : undefined;
}

export function statePanel(stage: HopfieldStage) {
  const { t } = stage;
  const now = inspection(stage);
  const { patterns } = stage.settings;
  const compared = comparison(stage, now);
  const values = now ? against(now.state, compared?.wanted) : Array<number>(UNITS).fill(-1);
  const count = values.filter((value) => Math.abs(value) > 1).length;
  // A stroke can come before the run has taken in the one before it.
  const showing = () =>
    stage.settings !== stage.shown && stage.settings.drawn
      ? stage.settings.drawn
      : toDrawing(now?.state ?? Array<number>(UNITS).fill(-1));
  const draw = (drawn: string) => setAndWait(stage, { drawn, noise: 0 });
  const store = () =>
    setAndWait(stage, {
      patterns: [...patterns, showing()],
      chosen: patterns.length,
      drawn: "",
      start: "pattern",
      noise: 0,
    });
  const tools = [
    button({ label: t("state.clear"), icon: "erase", kind: "quiet", onClick: () => draw(blank(UNITS)) }),
    button({
      label: t("state.store"),
      icon: "plus",
      kind: "quiet",
      disabled: patterns.length >= MAX_PATTERNS || patterns.includes(showing()),
      onClick: store,
    }),
  ];
  const picture = (label: string, state?: number[]) =>
    state?.length ? html`<span class="hopfield-aside">${thumbnail(toDrawing(state), SIDE)}${label}</span>` : nothing;
  return panel(
    stage,
    { name: "state", title: t("state.title"), tools },
    cells({
      label: t("state.label"),
      values,
      columns: SIDE,
      colour: lit,
      marked: now?.update && !now.outcome ? [now.update.unit] : [],
      holdsTouch: !!stage.settings.drawn,
      onPaint: (units, on) => draw(painted(showing(), units, on)),
    }),
    html`<div class="row spread note">
      ${picture(t("state.cue"), now?.cue)} ${compared && legend([{ label: t(compared.word, { count }), class: 0 }])}
      ${now?.outcome === "oscillating" ? picture(t("state.other"), now.previous) : t("state.paint")}
    </div>`,
  );
}

export function shelfPanel(stage: HopfieldStage) {
  const { t, palette } = stage;
  const [now, stored] = [inspection(stage), storedPatterns(stage)];
  const { patterns, drawn, noise } = stage.settings;
  const chosen = chosenOf(stage.settings);
  const presets = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
  const tools = [
    quietChoice(
      t("shelf.presets"),
      presets.find((name) => same(PRESETS[name].patterns, patterns)),
      presets,
      (name) => t(`shelf.${name}`),
      (name) => stage.set({ ...PRESETS[name], chosen: 0, drawn: "", start: "pattern" }),
    ),
    button({
      label: t("shelf.forget", { number: chosen + 1 }),
      icon: "trash",
      bare: true,
      kind: "quiet",
      disabled: patterns.length < 2 || !!drawn,
      onClick: () => stage.set({ patterns: patterns.filter((_, index) => index !== chosen) }),
    }),
  ];
  const entry = (picture: string, index: number) => {
    const [overlap, unstable] = [now?.overlaps[index] ?? 0, !!stored?.unstableUnits[index]];
    const bar = `left:${50 + 50 * Math.min(0, overlap)}%;width:${50 * Math.abs(overlap)}%`;
    return tile({
      picture,
      columns: SIDE,
      label: t(unstable ? "shelf.unstable" : "shelf.stable", { number: index + 1, overlap: formatFixed(overlap) }),
      lost: unstable,
      pressed: index === chosen && !drawn,
      caption: html`<span class="hopfield-overlap">
          <span .style=${`${bar};background:${diverging(palette, Math.sign(overlap))}`}></span>
        </span>
        <span class="hopfield-caption"> <b>${index + 1}</b>${formatFixed(overlap)} </span>`,
      onClick: async () =>
        (await stage.set({ chosen: index, drawn: "", start: "pattern", noise: noise || NOISE })) && stage.play(),
    });
  };
  const lost = stored?.unstableUnits.some(Boolean);
  return panel(
    stage,
    { name: "patterns", title: t("shelf.title"), tools },
    html`<div class="shelf" .style=${`--count:${patterns.length}`}>${patterns.map(entry)}</div>
      <p class="note">${t("shelf.key")} ${lost ? html`<span class="bad">${t("shelf.lost")}</span>` : nothing}</p>`,
  );
}

function unitUpdate(stage: HopfieldStage, { update, state, energyChange }: RecallInspection) {
  const { unit, net, before, weights } = update!;
  const number = html`<sub>${unit + 1}</sub>`;
  const inputs = state.map((value, other) => (other === unit ? before : value));
  return html`net${number} = ${firstTerms(weights, inputs)} = <b>${formatFixed(net, 3)}</b><br />
    <i>s</i>${number}: ${signed(before)} → <b>${signed(state[unit])}</b>
    <span class="note">${stage.t(before === state[unit] ? "step.stays" : "step.flips")}</span>&emsp;Δ<i>E</i> =
    <b class=${energyChange > 1e-9 ? "bad" : ""}>${formatFixed(energyChange, 3)}</b>`;
}

function updateOfAll(stage: HopfieldStage, { state, previous, energyChange }: RecallInspection) {
  const count = state.filter((value, unit) => value !== previous[unit]).length;
  return html`<b>s</b> ← sign(<i>W</i><b>s</b>) <span class="note">${stage.t("step.all", { count })}</span><br />
    Δ<i>E</i> = <b class=${energyChange > 1e-9 ? "bad" : ""}>${formatFixed(energyChange, 3)}</b>`;
}

export function stepFormula(stage: HopfieldStage) {
  if (stage.hides("arithmetic", stage.t("step.title"))) return nothing;
  const now = inspection(stage);
  const rule = html`<i>s<sub>i</sub></i> ← sign(Σ<sub><i>j</i></sub> <i>w<sub>ij</sub></i> <i>s<sub>j</sub></i
    >)<br />
    <span class="note">${stage.t("step.hint")}</span>`;
  return html`<div class="formula steady hopfield-step">
    ${now?.update ? unitUpdate(stage, now) : now?.previous.length ? updateOfAll(stage, now) : rule}
  </div>`;
}
