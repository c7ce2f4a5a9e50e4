// Which classes were taken for which.
import { formatPercent, html, type Scores, styled, type Translator } from "#kit";
import styles from "./confusion.css";

/** Past this, columns are numbered and the rows carry the names. */
const LONGEST_HEADING = 4;
/** Past this, the grid would be unreadable and slow, and only each class's recall is listed. */
const MOST_COLUMNS = 24;

export function confusionMatrix(t: Translator, classes: readonly string[], { confusion = [], recall = [] }: Scores) {
  const columns = classes.length <= MOST_COLUMNS ? classes : [];
  const numbered = columns.some((name) => name.length > Math.max(LONGEST_HEADING, 30 / classes.length));
  const row = (counts: number[], actual: number) => {
    const total = counts.reduce((sum, count) => sum + count, 0) || 1;
    const cell = (_: string, predicted: number) => {
      const count = counts[predicted];
      const tint = `--tint:var(--${predicted === actual ? "positive" : "negative"});--depth:${count && 0.1 + 0.4 * Math.sqrt(count / total)}`;
      return html`<td class="count ${count ? "" : "none"}" .style=${tint}>${count}</td>`;
    };
    return html`<tr>
      <th scope="row" title=${classes[actual]}>${numbered ? `${actual + 1} ` : ""}${classes[actual]}</th>
      ${columns.map(cell)}
      <td>${formatPercent(recall[actual], 0)}</td>
    </tr>`;
  };
  return styled(
    styles,
    html`<div class="scrolls" tabindex="0" role="group" aria-label=${t("scores.confusion")}>
      <table class="confusion ${classes.length > 10 ? "dense" : ""}">
        <caption>
          ${t("scores.confusion-key")}
        </caption>
        <tr>
          <td></td>
          ${columns.map((name, index) => html`<th scope="col" title=${name}>${numbered ? index + 1 : name}</th>`)}
          <th scope="col">${t("scores.recall")}</th>
        </tr>
        ${confusion.map(row)}
      </table>
    </div>`,
  );
}
