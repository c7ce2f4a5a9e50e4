// Scores on rows that training never saw, each beside a guess that needs no model.
import {
  type Drawing,
  errorChart,
  formatCount,
  formatFixed,
  formatNumber,
  formatPercent,
  html,
  inParts,
  keyed,
  legend,
  nothing,
  padded,
  panel,
  plane,
  type Point,
  type Scores,
  select,
} from "#kit";
import type { NetworkSummary } from "../../api/types.ts";
import { confusionMatrix } from "../../views/confusion.ts";
import { POINTS_AT_ONCE } from "../../views/scatter.ts";
import { type Bench, isByTime, isSmall, scoredSet } from "./plan.ts";

const MOST_POINTS = 800;
/** A gain over the baseline smaller than this share of its error is no gain. */
const LEAST_GAIN = 0.05;
const FEW_ROWS = 30;

export interface TargetResults {
  rmse: number;
  r2: number | null;
  /** Of always giving the training rows' mean, and of giving the previous row's value. */
  baseline: number;
  baselineR2: number | null;
  previous: number | null;
  actual: number[];
  predicted: number[];
}

/** What the `results` query gives. */
export interface Results extends Scores {
  rows: number;
  commonest?: number;
  baseline?: number;
  targets?: TargetResults[];
}

export const chosenTarget = (stage: Bench, { targets }: Results) => {
  const { target } = stage.local("results", { target: 0 });
  return target < targets!.length ? target : 0;
};

function answers(stage: Bench) {
  const set = scoredSet(stage.shown);
  const results = stage.probe<Results>(
    "results",
    { set, points: MOST_POINTS },
    { refresh: isSmall(stage.shown) ? "frame" : "slow" },
  );
  const data = stage.probe<NetworkSummary>("summary", undefined, { refresh: "edit" })?.data;
  if (!results || !data) return undefined;
  const place = results.targets ? chosenTarget(stage, results) : 0;
  const name = data.targetNames[place] ?? stage.t("result.target");
  return { set, results, data, place, name, target: results.targets?.[place], trained: stage.status()!.steps > 0 };
}

type Answers = NonNullable<ReturnType<typeof answers>>;

const score = (label: string, figure: string, ...beside: string[]) =>
  html`<div class="own-score">
    <span>${label}</span><b>${figure}</b>${beside.map((text) => html`<span class="note">${text}</span>`)}
  </div>`;

function scores(stage: Bench, { results, data, target, trained }: Answers) {
  const { t } = stage;
  const once = (figure: string) => (trained ? figure : "–");
  if (!target) {
    const baseline = t("result.commonest", {
      name: data.classes[results.commonest!],
      score: formatPercent(results.baseline),
    });
    return score(t("result.accuracy"), once(formatPercent(results.accuracy)), baseline);
  }
  const previous =
    isByTime(stage.shown) && target.previous !== null
      ? [t("result.previous", { score: formatNumber(target.previous) })]
      : [];
  const share = (r2: number | null) => (r2 === null ? "–" : formatFixed(r2, 3));
  return [
    score(
      t("result.rmse"),
      once(formatNumber(target.rmse)),
      t("result.mean", { score: formatNumber(target.baseline) }),
      ...previous,
    ),
    score("R²", once(share(target.r2)), t("result.mean", { score: share(target.baselineR2) })),
  ];
}

/** A little past a round number, so that the axis has a tick at each end. */
function roundAbove(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return 1.1 * decade * ([1, 2, 5].find((digit) => 1.1 * digit * decade >= value) ?? 10);
}

function plots(stage: Bench, { name, target, set }: Answers) {
  const { t, palette } = stage;
  const { actual, predicted } = target!;
  const residuals = predicted.map((value, row) => actual[row] - value);
  const both = padded([...actual, ...predicted], 0.06);
  const reach = roundAbove(padded([0, ...residuals.map(Math.abs)], 0.03)[1]);
  const look = { size: actual.length > 300 ? 2.5 : 4.5, opacity: actual.length > 300 ? 0.45 : 0.85 };
  const guide = { colour: palette.muted, width: 1, dash: [5, 4] };
  const byTime = isByTime(stage.shown);
  const across = byTime ? residuals.map((_, row) => row + 1) : predicted;
  const span = padded(across, 0.06);
  const key = legend([
    { label: t(`result.rows.${set}`), class: 1 },
    { label: t("result.perfect"), colour: palette.muted, line: true, hollow: true },
  ]);
  /** The line of perfect answers, and a mark for each row. */
  const drawing = (perfect: Point[], xs: number[], ys: number[]): Drawing => ({
    depends: [target, byTime],
    draw: [
      (painter) => painter.line(perfect, guide),
      ...inParts(xs, POINTS_AT_ONCE, (painter, x, row) => painter.mark([x, ys[row]], look)),
    ],
  });
  return {
    fit: panel(
      stage,
      { name: "fit", title: t("result.fit", { name }) },
      plane({
        label: t("result.fit-label", { name }),
        x: both,
        y: both,
        aspect: stage.width < 900 ? 1.05 : 1.35,
        axes: [t("result.actual"), t("result.predicted")],
        ...drawing(
          both.map((end) => [end, end]),
          actual,
          predicted,
        ),
      }),
      key,
    ),
    residuals: panel(
      stage,
      { name: "residuals", title: t("result.residuals") },
      plane({
        label: t("result.residuals-label", { name }),
        x: span,
        y: [-reach, reach],
        aspect: stage.width < 900 ? 2.2 : 3.4,
        axes: [t(byTime ? "result.time" : "result.predicted"), t("result.residual")],
        ...drawing(
          span.map((end) => [end, 0]),
          across,
          residuals,
        ),
      }),
    ),
  };
}

function modelPanel(stage: Bench) {
  const { model, testTable } = stage.settings;
  const isBp = stage.shown.model === "bp";
  const sizes = isBp ? stage.probe<{ sizes?: number[] }>("inspect", undefined, { refresh: "edit" })?.sizes : undefined;
  const names = (["model", "hiddenUnits", "testShare", "split"] as const).filter(
    (name) => name === "model" || (name === "hiddenUnits" ? model === "bp" : !testTable),
  );
  return panel(
    stage,
    {
      name: "training",
      title: stage.t("model.title"),
      tools: sizes && html`<span class="note">${stage.t("model.sizes", { sizes: sizes.join("-") })}</span>`,
    },
    html`<div class="controls own-controls">${names.map((name) => keyed(name, stage.control(name)))}</div>`,
  );
}

export function resultsView(stage: Bench) {
  const { t } = stage;
  const found = answers(stage);
  const chart = errorChart(stage, { height: found?.target ? 120 : 160 });
  if (!found) return chart;
  const { set, results, data, target, place } = found;
  const kind = set === "train" ? "train" : stage.shown.testTable ? "file" : isByTime(stage.shown) ? "time" : "test";
  const targets =
    results.targets?.map((_, value) => ({ value, label: data.targetNames[value] ?? `y${value + 1}` })) ?? [];
  const pick = (target: number) => (stage.local("results", { target: 0 }).target = target);
  const scored = panel(
    stage,
    { name: "scores", title: t(`result.title.${kind}`, { rows: formatCount(results.rows) }) },
    html`<div class="own-scores">
      ${scores(stage, found)}
      ${targets.length > 1 ? select({ label: t("role.target"), value: place, options: targets, onChange: pick }) : nothing}
    </div>`,
    html`<p class="verdict own-verdict" aria-hidden="true">
      ${verdict(stage) ?? (stage.state === "ready" ? t("advice") : "")}
    </p>`,
  );
  const top = html`<div class="columns">${scored}${modelPanel(stage)}</div>`;
  if (target) {
    const { fit, residuals } = plots(stage, found);
    return html`${top}
      <div class="columns">
        ${fit}
        <div class="stack">${residuals}${chart}</div>
      </div>`;
  }
  const matrix = confusionMatrix(stage, data.classes, results);
  return html`${top}
    <div class="columns">${panel(stage, { name: "confusion", title: t("scores.confusion") }, matrix)}${chart}</div>`;
}

export function verdict(stage: Bench): string | undefined {
  const found = answers(stage);
  if (!found || stage.state !== "done" || stage.status()!.stopped === "diverged") return undefined;
  const { t } = stage;
  const { set, results, target, name } = found;
  if (set === "train") return t("verdict.untested");
  const [error, baseline] = target ? [target.rmse, target.baseline] : [1 - results.accuracy!, 1 - results.baseline!];
  const fields = target
    ? { name, score: formatNumber(error), baseline: formatNumber(baseline) }
    : { name, score: formatPercent(results.accuracy), baseline: formatPercent(results.baseline) };
  const useful = error < baseline * (1 - LEAST_GAIN);
  // Where the test rows' mean has drifted, a constant may beat the training mean while explaining nothing.
  if (useful && target && (target.r2 ?? 1) < LEAST_GAIN)
    return t("verdict.flat", { name, score: formatFixed(target.r2!, 3) });
  const stale = useful && isByTime(stage.shown) && target?.previous != null && target.previous <= error;
  return [
    t(`verdict.${useful ? "useful" : "useless"}.${target ? "numbers" : "classes"}`, fields),
    stale ? t("verdict.previous") : "",
    results.rows < FEW_ROWS ? t("verdict.few", { rows: results.rows }) : "",
  ]
    .join(" ")
    .trim();
}
