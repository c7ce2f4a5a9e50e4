// Which classes were taken for which.
import { type Content, formatPercent, html, mix, nothing, type Scores, type Stage, styled } from "#kit";
import styles from "./confusion.css";
import { inTurns } from "./sparing.ts";

/** Past this, columns are numbered and the rows carry the names. */
const LONGEST_HEADING = 4;
/** Past this, the grid would be unreadable and slow, and only each class's recall is listed. */
const MOST_COLUMNS = 24;

/** Past this, zeros are left blank, so that the mistakes stand out. */
const FEW_CLASSES = 4;
/** Past this, the cells are small, and so many that a run of zeros is made one. */
const ROOMY_CLASSES = 10;
const ROWS_AT_ONCE = 4;

function zerosFrom(counts: number[], first: number) {
  const span = [...counts.slice(first), 1].findIndex((count) => count !== 0);
  return html`<td class="zeros" colspan=${span} .style=${`--span:${span}`}></td>`;
}

export function confusionMatrix<Settings>({ t, palette }: Stage<Settings>, classes: readonly string[], scores: Scores) {
  const { paper, positive, negative } = palette;
  const columns = classes.length <= MOST_COLUMNS ? classes : [];
  const numbered = columns.some((name) => name.length > Math.max(LONGEST_HEADING, 30 / classes.length));
  const isDense = classes.length > ROOMY_CLASSES;
  const totals = scores.confusion?.map((counts) => counts.reduce((sum, count) => sum + count, 0)) ?? [];
  const isTerse =
    columns.length > FEW_CLASSES &&
    columns.every((name) => /^\d\d?$/.test(name)) &&
    totals.every((total) => total < (isDense ? 100 : 1000));
  const zero = classes.length > FEW_CLASSES ? "" : 0;
  const row = (counts: number[], actual: number) => () => {
    const cell = (_: string, predicted: number) => {
      const count = counts[predicted];
      if (isDense && !count) return counts[predicted - 1] === 0 ? nothing : zerosFrom(counts, predicted);
      const depth = 0.1 + 0.4 * Math.sqrt(count / (totals[actual] || 1));
      const tint = count ? `background:${mix(paper, predicted === actual ? positive : negative, depth)}` : "";
      return html`<td class="count ${count ? "" : "none"}" .style=${tint}>${count || zero}</td>`;
    };
    return html`<tr>
      <th scope="row" title=${classes[actual]}>${numbered ? `${actual + 1} ` : ""}${classes[actual]}</th>
      ${columns.map(cell)}
      <td>${formatPercent(scores.recall?.[actual], 0)}</td>
    </tr>`;
  };
  const table = (rows: Content[]) =>
    html`<div class="scrolls" tabindex="0" role="group" aria-label=${t("scores.confusion")}>
      <table
        class="confusion ${isDense ? "dense" : ""} ${isTerse ? "terse" : ""}"
        .style=${`--classes:${classes.length}`}
      >
        <caption>
          ${t("scores.confusion-key")}
        </caption>
        <tr>
          <td></td>
          ${columns.map((name, index) => html`<th scope="col" class="given" title=${name}>${numbered ? index + 1 : name}</th>`)}
          <th scope="col">${t("scores.recall")}</th>
        </tr>
        ${rows}
      </table>
    </div>`;
  const [items, depends] = [scores.confusion?.map(row) ?? [], [scores, classes.join(), t.language, palette]];
  return styled(styles, inTurns({ items, step: ROWS_AT_ONCE, depends }, table));
}
