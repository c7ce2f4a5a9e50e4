// An experiment as a chart and as a table, with its progress and its files.
import {
  button,
  type Content,
  downloads,
  formatCount,
  formatNumber,
  formatPercent,
  html,
  nothing,
  panel,
  type Stage,
  styled,
} from "#kit";
import { type CsvCell, csvOffer } from "../csv.ts";
import { sparing } from "../sparing.ts";
import styles from "./experiment.css";
import { type Experiment, type Finding, findingsOf, start, wish } from "./findings.ts";
import { type Decades, strip, stripAxis } from "./strips.ts";

function decadesOf({ epochLimit }: Experiment, findings: Finding[]): Decades {
  const values = findings.flatMap(({ outcomes }) => outcomes.flatMap(({ value }) => value || []));
  const powers = (values.length ? values : epochLimit ? [10] : [0.01, 1]).map(Math.log10);
  const low = Math.floor(2 * Math.min(...powers)) / 2;
  if (epochLimit === undefined) return [low, Math.max(low + 1, Math.ceil(2 * Math.max(...powers)) / 2)];
  return [Math.min(low, 2, Math.floor(Math.log10(epochLimit)) - 1), Math.log10(epochLimit)];
}

export function valueText({ epochLimit }: Experiment, value: number | undefined): string {
  if (value === undefined || epochLimit === undefined) return formatNumber(value);
  return value === Infinity ? `> ${formatCount(epochLimit)}` : formatCount(value);
}

const shareOf = ({ successes, outcomes }: Finding) => successes / outcomes.length;
/** Never rounds a failure, or a success, away. */
const shareText = (finding: Finding) => formatPercent(shareOf(finding), finding.outcomes.length > 100 ? 1 : 0);

function tables<Settings>(stage: Stage<Settings>, experiment: Experiment, findings: Finding[]) {
  const { t } = stage;
  const { factors, cells, epochLimit } = experiment;
  const kind = epochLimit === undefined ? "error" : "epochs";
  const heads = [
    "runs",
    "failures",
    "diverged",
    `share-${kind}`,
    "lower",
    `median-${kind}`,
    "upper",
    "median-of-successes",
  ];
  const summary = (number: (value?: number) => CsvCell, share: (finding: Finding) => CsvCell): CsvCell[][] => [
    [...factors, ...heads.map((head) => t(`experiment.${head}`))],
    ...findings.map((finding, cell) => {
      const { outcomes, successes, quartiles, medianOfSuccesses } = finding;
      const diverged = outcomes.filter(({ ending }) => ending === "diverged").length;
      const counts = [outcomes.length, outcomes.length - successes, diverged];
      return [...cells[cell].labels, ...counts, share(finding), ...[...quartiles, medianOfSuccesses].map(number)];
    }),
  ];
  const everyRun = () => [
    [
      ...factors,
      t("setting.seed"),
      t("experiment.ending"),
      t("experiment.epochs"),
      t(epochLimit === undefined ? "experiment.test-error" : "run.loss"),
    ],
    ...findings.flatMap(({ outcomes }, cell) =>
      outcomes.map(({ seed, ending, epochs, error }) => [
        ...cells[cell].labels,
        seed,
        t(`ending.${ending}`),
        epochs,
        error,
      ]),
    ),
  ];
  const exact = (value?: number) => (value === Infinity ? valueText(experiment, value) : value);
  const [head, ...rows] = summary((value) => valueText(experiment, value), shareText);
  const align = (column: number) => (column < factors.length ? "text" : "");
  return html`<div class="stack">
    <div class="scrolls" tabindex="0" role="group" aria-label=${t("experiment.table")}>
      <table class="data">
        <tr>
          ${head.map((name, column) => html`<th scope="col" class=${align(column)}>${name}</th>`)}
        </tr>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell, column) => html`<td class=${align(column)}>${cell}</td>`)}
            </tr>`,
        )}
      </table>
    </div>
    ${downloads(stage, [
      csvOffer(t("experiment.summary-file"), "experiment", () => summary(exact, shareOf)),
      csvOffer(t("experiment.runs-file"), "experiment-runs", everyRun),
    ])}
  </div>`;
}

/** The table is made only while it is open, since an experiment under way changes all its cells. */
function foldedTables<Settings>(stage: Stage<Settings>, experiment: Experiment, findings: Finding[]) {
  const fold = stage.local("experiment table", { open: false });
  const onToggle = ({ target }: Event) => (fold.open = (target as HTMLDetailsElement).open);
  return html`<details class="fold" ?open=${fold.open} @toggle=${onToggle}>
    <summary>${stage.t("experiment.table")}</summary>
    ${fold.open ? tables(stage, experiment, findings) : nothing}
  </details>`;
}

/** With `startsNow`, it starts unasked, unless the user has cancelled it. `above` and `below` stand around the chart. */
export function experimentPanel<Settings>(
  stage: Stage<Settings>,
  experiment: Experiment,
  { title, startsNow, above, below }: { title: string; startsNow?: boolean; above?: Content; below?: Content },
) {
  const { t, palette } = stage;
  if (stage.hides("experiment", title)) return nothing;
  if (startsNow) wish(stage).wanted ??= true;
  const { cells, seeds, factors, epochLimit } = experiment;
  const [{ findings, seedsDone, running }, batch] = [findingsOf(stage, experiment), stage.batch("experiment")];
  const [decades, kind] = [decadesOf(experiment, findings), epochLimit === undefined ? "error" : "epochs"];
  const cancel = () => {
    wish(stage).wanted = false;
    batch.cancel();
  };
  const tools =
    seedsDone === seeds
      ? html`<span class="note" data-seconds=${batch.seconds}
          >${t("experiment.took", { runs: formatCount(batch.total), seconds: formatNumber(batch.seconds, 2) })}</span
        >`
      : html`<div class="row">
          ${running ? html`<progress aria-label=${title} max=${seeds} value=${seedsDone}></progress>` : nothing}
          ${running || seedsDone ? html`<span class="note">${t("experiment.so-far", { done: seedsDone, seeds })}</span>` : nothing}
          ${button(
            running
              ? { label: t("experiment.cancel"), icon: "close", onClick: cancel }
              : {
                  label: t("experiment.start", { seeds }),
                  icon: "play",
                  kind: "strong",
                  onClick: () => start(stage, experiment),
                },
          )}
        </div>`;
  const row = (finding: Finding, index: number) => {
    const { labels, colour = palette.positive, picture, current, onPick } = cells[index];
    const [name, share, median] = [labels.join(" · "), shareText(finding), valueText(experiment, finding.quartiles[1])];
    return html`<div class="strip-row ${current ? "current" : ""}">
      ${onPick ? button({ label: name, picture, kind: "quiet", pressed: !!current, onClick: onPick }) : html`<span class="strip-name">${name}</span>`}
      <div class="strip" @click=${onPick ?? nothing}>
        ${strip(t("experiment.strip", { name, share, median }), finding, decades, colour)}
      </div>
      <span class="strip-share ${shareOf(finding) < 0.5 ? "bad" : ""}">${share}</span
      ><b class="strip-median">${median}</b>
    </div>`;
  };
  const strips = () =>
    html`<div class="strips ${cells[0].picture ? "pictured" : ""}" data-picture>
      <div class="strip-row heads note">
        <span class="strip-name">${factors.join(" · ")}</span><span class="strip">${t(`experiment.axis-${kind}`)}</span>
        <span class="strip-share">${t(`experiment.share-${kind}`)}</span
        ><span class="strip-median">${t("experiment.median")}</span>
      </div>
      ${findings.map(row)}
      <div class="strip-row axis"><div class="strip">${stripAxis(decades, t("experiment.failed"))}</div></div>
    </div>`;
  const refusal = findings.find(({ refusal }) => refusal)?.refusal;
  return panel(
    stage,
    { name: "experiment", title, tools },
    above,
    styled(styles, sparing(strips, [experiment, findings, running, t.language, palette])),
    html`<p class="note">${t("experiment.key")}</p>`,
    below,
    refusal ? html`<p class="trouble">${t.error(refusal)}</p>` : nothing,
    seedsDone ? foldedTables(stage, experiment, findings) : html`<div class="strips-to-come"></div>`,
  );
}
