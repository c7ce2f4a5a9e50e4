// Cross-validation, and a sweep of hidden sizes that never looks at the test rows.
import {
  type Batch,
  button,
  formatNumber,
  formatPercent,
  html,
  type Job,
  NeuroslateError,
  nothing,
  panel,
  progress,
  range,
  same,
} from "#kit";
import { bars } from "../../views/bars.ts";
import { type Bench, factsFor, isByTime, planFor, type Settings } from "./plan.ts";
import { chosenTarget, type Results } from "./results.ts";

const FOLDS = 5;
const SWEEP_FOLDS = 3;
const SIZES = [1, 2, 4, 8, 16, 32, 64];

type Check = "folds" | "sweep";

const foldsFor = (chosen: Settings, most: number) =>
  Math.max(2, Math.min(most, (factsFor(chosen).rows ?? Infinity) - 1));

const JOBS: Record<Check, (chosen: Settings) => Job[]> = {
  folds(chosen) {
    const folds = foldsFor(chosen, FOLDS);
    return range(folds).map((fold) => ({
      plan: planFor(chosen, { fold, folds }),
      ask: [{ query: "results", arguments: { set: "test" } }],
    }));
  },
  sweep: (chosen) =>
    SIZES.flatMap((hiddenUnits) =>
      range(SWEEP_FOLDS).map((fold) => ({
        plan: {
          ...planFor({ ...chosen, hiddenUnits }),
          validationSplit: { fold, folds: SWEEP_FOLDS, seed: chosen.seed, ordered: isByTime(chosen) },
          // These rows give the score, so they must not also choose when to stop.
          stopEarly: false,
        },
        ask: [{ query: "results", arguments: { set: "validation" } }],
      })),
    ),
};

/** The settings that a check's results depend on. */
const basisOf = (check: Check, chosen: Settings) => (check === "sweep" ? { ...chosen, hiddenUnits: 0 } : chosen);

export function startCheck(stage: Bench, check: Check): void {
  stage.local<Partial<Record<Check, Settings>>>("checks", {})[check] = basisOf(check, stage.settings);
  void stage.batch(check).start(JOBS[check](stage.settings));
}

interface Score {
  value: number;
  baseline: number;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Accuracy for classes, else the RMSE of the target on show. Jobs that are not done give NaN. */
function scoresOf(stage: Bench, batch: Batch) {
  const all = batch.results.map((result) =>
    result instanceof NeuroslateError ? undefined : (result?.answers[0] as Results),
  );
  const numbers = all.some((results) => results?.targets);
  const scores = all.map((results): Score => {
    const target = results?.targets?.[chosenTarget(stage, results)];
    return { value: target?.rmse ?? results?.accuracy ?? NaN, baseline: target?.baseline ?? results?.baseline ?? NaN };
  });
  return { scores, numbers, show: (value: number) => (numbers ? formatNumber(value) : formatPercent(value)) };
}

function scoreBars(
  stage: Bench,
  { scores, numbers, show }: ReturnType<typeof scoresOf>,
  entries: [string, number][],
  best = -1,
) {
  const { t } = stage;
  const baseline = mean(scores.map((score) => score.baseline).filter(Number.isFinite));
  const longest = numbers ? Math.max(baseline, ...entries.map(([, value]) => value || 0)) : 1;
  const bar = (label: string, value: number) => ({ label, share: value / longest, text: show(value) });
  return html`<p class="note">${t(numbers ? "check.lower" : "check.higher")}</p>
    ${bars([
      ...entries.map(([label, value], place) => ({ ...bar(label, value), strong: place === best })),
      { ...bar(t("check.baseline"), baseline), colour: "var(--muted)" },
    ])}`;
}

function foldResults(stage: Bench, batch: Batch) {
  const { t } = stage;
  const found = scoresOf(stage, batch);
  const values = found.scores.map(({ value }) => value);
  const fields = {
    mean: found.show(mean(values)),
    least: found.show(Math.min(...values)),
    most: found.show(Math.max(...values)),
  };
  return html`${scoreBars(
    stage,
    found,
    values.map((value, fold) => [t("check.fold", { number: fold + 1 }), value]),
  )}
  ${values.every(Number.isFinite) ? html`<p role="status">${t("check.folds.result", fields)}</p>` : nothing}`;
}

function sweepResults(stage: Bench, batch: Batch) {
  const { t } = stage;
  const found = scoresOf(stage, batch);
  const means = SIZES.map((_, place) =>
    mean(found.scores.slice(place * SWEEP_FOLDS, (place + 1) * SWEEP_FOLDS).map(({ value }) => value)),
  );
  const best = means.indexOf((found.numbers ? Math.min : Math.max)(...means));
  const use = () => stage.set({ hiddenUnits: SIZES[best] });
  return html`${scoreBars(
    stage,
    found,
    SIZES.map((size, place) => [t("check.size", { size }), means[place]]),
    best,
  )}
  ${best < 0 ? nothing : html`<div>${button({ label: t("check.use", { size: SIZES[best] }), pressed: stage.settings.hiddenUnits === SIZES[best], onClick: use })}</div>`}`;
}

function checkPanel(stage: Bench, check: Check) {
  const { t } = stage;
  const batch = stage.batch(check);
  const basis = stage.local<Partial<Record<Check, Settings>>>("checks", {})[check];
  const isCurrent = same(basis, basisOf(check, stage.settings));
  if (!isCurrent) batch.cancel();
  const failure = isCurrent && batch.results.find((result) => result instanceof NeuroslateError);
  const tools = batch.running
    ? button({ label: t("check.stop"), icon: "close", onClick: () => batch.cancel() })
    : button({
        label: t(`check.${check}.start`),
        icon: "play",
        disabled: check === "sweep" && stage.settings.model !== "bp",
        onClick: () => startCheck(stage, check),
      });
  return panel(
    stage,
    { name: check, title: t(`check.${check}`), tools },
    html`<p class="note">
      ${t(`check.${check}.about${check === "folds" && isByTime(stage.settings) ? "-time" : ""}`)}
    </p>`,
    failure ? html`<p class="trouble" role="alert">${t.error(failure)}</p>` : nothing,
    isCurrent && !failure ? (check === "folds" ? foldResults : sweepResults)(stage, batch) : nothing,
    batch.running ? progress(t("check.running"), batch.done / batch.total) : nothing,
  );
}

export const checksView = (stage: Bench) =>
  html`<div class="columns">${checkPanel(stage, "folds")}${checkPanel(stage, "sweep")}</div>`;
