// The panel that charts a run's loss, with earlier runs pinned behind it.
import { html, nothing } from "lit/html.js";
import { chart, type Rule, type Series } from "./chart.ts";
import { button } from "./controls.ts";
import { panel } from "./panel.ts";
import { formatCount, formatNumber } from "./format.ts";
import type { History, Stage } from "./lesson.ts";
import { classColour } from "./palette.ts";

const MAX_PINNED = 4;

export interface ErrorChartOptions {
  run?: string;
  title?: string;
  /** The names of the run's curves; training, test and validation by default. */
  names?: string[];
  goal?: number | null;
  rules?: Rule[];
  /** The scale at first; logarithmic by default. */
  log?: boolean;
  /** The top of the plain scale. */
  most?: number;
  height?: number;
}

/** A pinned run is named by the settings in which it differs from the present ones. */
function pinnedName<Settings>(stage: Stage<Settings>, then: Record<string, unknown>, index: number): string {
  const { t } = stage;
  const shown = (value: unknown) =>
    t.has(`choice.${String(value)}`)
      ? t(`choice.${String(value)}`)
      : Array.isArray(value)
        ? value.join("-")
        : String(value);
  const differing = Object.entries(then).filter(
    ([name, value]) =>
      t.has(`setting.${name}`) &&
      shown(value).length < 30 &&
      shown(value) !== shown(stage.settings[name as keyof Settings]),
  );
  return (
    differing
      .slice(0, 2)
      .map(([name, value]) => `${t(`setting.${name}`)} ${shown(value)}`)
      .join(", ") || t("chart.pinned", { number: index + 1 })
  );
}

export function errorChart<Settings>(stage: Stage<Settings>, options: ErrorChartOptions = {}) {
  const { t, palette } = stage;
  const { run, title = t("chart.title"), goal, height } = options;
  const history = stage.probe<History>("history", undefined, { run });
  const status = stage.status(run);
  const view = stage.local(`chart ${run}`, {
    log: options.log ?? true,
    pinned: [] as { settings: Record<string, unknown>; history: History }[],
  });
  const names = options.names ?? ["train", "test", "validation"].map((set) => t(`set.${set}`));

  const series: Series[] = view.pinned.map(({ settings, history }, index) => ({
    x: history.epochs,
    y: history.curves[0] ?? [],
    colour: classColour(palette, index + 2),
    name: pinnedName(stage, settings, index),
    width: 1.5,
  }));
  if (history?.peaks) series.push({ x: history.epochs, y: history.peaks, colour: palette.ink, width: 1, opacity: 0.2 });
  const looks = [
    { colour: palette.ink },
    { colour: palette.accent, dash: [5, 5] },
    { colour: palette.negative, dash: [2, 5], width: 3 },
  ];
  history?.curves.forEach((curve, index) => {
    const now = status?.measures[index];
    if (!curve) return;
    // The history is thinned, so the present value ends the curve.
    const ahead = status && now != null && status.epoch > history.epochs[history.epochs.length - 1];
    const [x, y] = ahead
      ? [
          [...history.epochs, status.epoch],
          [...curve, now],
        ]
      : [history.epochs, curve];
    series.push({ x, y, name: `${names[index]} ${formatNumber(now)}`, ...looks[index] });
  });

  const rules = [...(options.rules ?? [])];
  if (goal)
    rules.push({ axis: "y", at: goal, label: t("chart.goal", { goal: formatNumber(goal) }), colour: palette.good });
  if (status && status.epoch < status.furthestEpoch) rules.push({ axis: "x", at: status.epoch });

  const pin = () =>
    (view.pinned = [...view.pinned, { settings: stage.shown as Record<string, unknown>, history: history! }].slice(
      -MAX_PINNED,
    ));
  const tools = html`${button({ label: t("chart.log"), kind: "quiet", pressed: view.log, onClick: () => (view.log = !view.log) })}
  ${button({ label: t("chart.pin"), icon: "pin", bare: true, kind: "quiet", disabled: !status?.furthestEpoch, onClick: pin })}
  ${view.pinned.length ? button({ label: t("chart.unpin"), icon: "trash", bare: true, kind: "quiet", onClick: () => (view.pinned = []) }) : nothing}`;
  const label = t("chart.label", {
    title,
    epoch: formatCount(status?.epoch ?? 0),
    loss: formatNumber(status?.measures[0]),
  });
  const x = { title: t("run.epoch"), min: 0, include: [Math.min(10, status?.epochLimit ?? 10)] };
  return panel(
    stage,
    { name: "chart", title, tools },
    chart({
      label,
      series,
      rules,
      x,
      y: {
        log: view.log,
        ...(!view.log && options.most && { min: 0, max: options.most }),
        // The chart cuts values off at 1e100, where a diverging run would seem to level out.
        ...(view.log && Number(status?.measures[0]) > 1e99 && { max: 1e99 }),
        include: view.log || options.names ? [] : [0],
      },
      height,
    }),
  );
}
