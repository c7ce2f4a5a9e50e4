// The pattern on trial: the comparison with one template, and the vigilance test.
import { formatFixed, formatNumber, html, type Palette, panel } from "#kit";
import type { ArtInspection } from "../../api/models/memory.ts";
import { cells } from "../../views/cells.ts";
import { toValues } from "../../views/patterns.ts";
import { type ArtStage, patternsOf, SIDE, UNITS } from "./settings.ts";

export const inspection = (stage: ArtStage) => stage.probe<ArtInspection | null>("inspect") ?? undefined;

const STAGES = ["choice", "match", "reset", "resonance", "new"];
/** A cell that is on in both pictures, and one that is on only in its own. */
const [SHARED, UNSHARED] = [2, 1];

const colour = (value: number, palette: Palette) => [palette.well, palette.ink, palette.positive][value];
const ones = (values: readonly number[]) => values.filter(Boolean).length;

function explanation(stage: ArtStage, now: ArtInspection | undefined, input: number[], common: number) {
  const { t, shown } = stage;
  if (!now) return html`<span class="note">${t("step.hint")}</span>`;
  const tried = now.tried.at(-1) ?? 0;
  const number = (now.category ?? tried) + 1;
  const words = html`<span class="note">${t(`step.${now.stage}`, { number })}</span>`;
  if (!now.template) return words;
  const formula =
    now.stage === "choice"
      ? html`<i>T</i><sub>${number}</sub> = ${common} / (${formatNumber(shown.choice)} + ${ones(now.template)}) =
          <b>${formatFixed(now.scores[tried], 3)}</b>`
      : html`|<b>x</b> ∧ <b>t</b>| / |<b>x</b>| = ${common} / ${ones(input)} =
          <b>${formatFixed(now.matches[tried], 3)}</b> ${now.matches[tried] >= shown.vigilance ? "≥" : "<"}
          ${formatFixed(shown.vigilance)}`;
  return html`${formula}<br />${words}`;
}

/** The match as a bar under the vigilance slider, so that the knob marks the length to reach. */
function gauge(stage: ArtStage, match?: number) {
  const passes = (match ?? 0) >= stage.shown.vigilance;
  return html`${stage.control("vigilance")}
    <div class="art-gauge" aria-hidden="true">
      <span .style=${`width:${100 * (match ?? 0)}%;background:var(--${passes ? "positive" : "negative"})`}></span>
      <b .style=${`left:${100 * stage.settings.vigilance}%`}></b>
    </div>
    <p class="note">${stage.t("search.match")}</p>`;
}

export function searchPanel(stage: ArtStage) {
  const { t } = stage;
  const now = inspection(stage);
  const patterns = patternsOf(stage.shown);
  const input = toValues(patterns[now?.row ?? 0] ?? patterns[0], 0);
  const template = now?.template ?? Array<number>(UNITS).fill(0);
  const both = input.map((on, unit) => on * template[unit]);
  const compared = !!now?.template && now.stage !== "choice";
  const tinted = (values: number[]) => values.map((on, unit) => (compared && both[unit] ? SHARED : on * UNSHARED));
  const number = (now?.tried.at(-1) ?? 0) + 1;
  const picture = (label: string, values: number[]) =>
    html`<div>
      ${cells({ label, values, columns: SIDE, colour })}
      <p class="note">${label}</p>
    </div>`;
  const pill = (name: string) =>
    html`<li class=${now?.stage === name ? `lit ${name}` : ""} aria-current=${now?.stage === name}>
      ${t(`stage.${name}`)}
    </li>`;
  return panel(
    stage,
    { name: "search", title: t("search.title") },
    html`<ol class="art-stages">
        ${STAGES.map(pill)}
      </ol>
      <div class="art-comparison" data-picture>
        ${picture(t("search.input"), tinted(input))}
        <b aria-hidden="true">∧</b>
        ${picture(now?.template ? t("search.template", { number }) : t("search.no-template"), tinted(template))}
        <b aria-hidden="true">=</b>
        ${picture(
          t("search.shared"),
          both.map((on) => (compared ? on * SHARED : 0)),
        )}
      </div>
      ${gauge(stage, compared ? now.matches[number - 1] : undefined)}
      <div class="formula steady art-step">${explanation(stage, now, input, ones(both))}</div>`,
  );
}
