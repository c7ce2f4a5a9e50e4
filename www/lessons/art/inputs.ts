import { button, html, panel } from "#kit";
import { cells } from "../../views/cells.ts";
import { blank, lit, painted, tile, toValues } from "../../views/patterns.ts";
import { categoriesOf, colourOf } from "./categories.ts";
import { inspection } from "./search.ts";
import { type ArtStage, MAX_DRAWN, patternsOf, SIDE, UNITS } from "./settings.ts";

const present = async (stage: ArtStage, row: number) => (await stage.edit("next", { row })) && stage.play();

/** Shows the network a pattern, which joins the list unless it is there already. What was learned stays. */
export async function addPattern(stage: ArtStage, pattern: string): Promise<boolean> {
  const known = patternsOf(stage.settings);
  if (known.includes(pattern)) return present(stage, known.indexOf(pattern));
  return (await stage.set({ drawn: [...stage.settings.drawn, pattern] })) && present(stage, known.length);
}

export function shelfPanel(stage: ArtStage) {
  const { t } = stage;
  const [now, found] = [inspection(stage), categoriesOf(stage)];
  const entry = (picture: string, row: number) => {
    const number = (found[row] ?? -1) + 1;
    return tile({
      picture,
      columns: SIDE,
      label: t(number ? "shelf.placed" : "shelf.unplaced", { row: row + 1, number }),
      colour: number ? colourOf(number - 1) : undefined,
      pressed: stage.state !== "done" && now?.row === row,
      caption: number ? `→ ${number}` : "–",
      onClick: () => present(stage, row),
    });
  };
  const tools = button({
    label: t("shelf.forget"),
    icon: "trash",
    kind: "quiet",
    bare: true,
    disabled: !stage.settings.drawn.length,
    onClick: async () => (await stage.reset()) && stage.set({ drawn: [] }),
  });
  return panel(
    stage,
    { name: "patterns", title: t("shelf.title"), tools },
    html`<div class="shelf">${patternsOf(stage.shown).map(entry)}</div>
      <p class="note">${t("shelf.key")}</p>`,
  );
}

export function padPanel(stage: ArtStage) {
  const { t } = stage;
  const pad = stage.local("pad", { picture: blank(UNITS) });
  const full = stage.settings.drawn.length >= MAX_DRAWN;
  return panel(
    stage,
    { name: "pad", title: t("pad.title") },
    html`<div class="art-pad">
      ${cells({
        label: t("pad.label"),
        values: toValues(pad.picture),
        columns: SIDE,
        colour: lit,
        holdsTouch: true,
        onPaint: (stroke, on) => (pad.picture = painted(pad.picture, stroke, on)),
      })}
      <div class="stack">
        ${button({ label: t("pad.present"), kind: "strong", disabled: full, onClick: () => addPattern(stage, pad.picture) })}
        ${button({ label: t("pad.clear"), icon: "erase", kind: "quiet", onClick: () => (pad.picture = blank(UNITS)) })}
        ${full ? html`<p class="note">${t("pad.full", { most: MAX_DRAWN })}</p>` : ""}
      </div>
    </div>`,
  );
}
