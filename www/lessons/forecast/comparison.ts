// The five models side by side, and one forecast taken apart.
import { chart, formatNumber, html, panel, range, stepper } from "#kit";
import type { ForecastParts } from "../../api/models/temporal.ts";
import type { Hindsight } from "../../api/models/temporal.ts";
import { bars } from "../../views/bars.ts";
import { signedSum, working } from "../../views/working.ts";
import { colourOf, formatError, type Series } from "./series.ts";
import { type ForecastStage, MODELS, MOST_AHEAD } from "./settings.ts";

const TERMS_SHOWN = 3;

export function rankingPanel(stage: ForecastStage, { errorOf }: Series) {
  const { t, palette } = stage;
  const { ahead, shown } = stage.settings;
  const worst = Math.max(...MODELS.map((model) => errorOf(model) ?? 0));
  const entries = MODELS.map((model) => ({
    label: t(`model.${model}`),
    share: (errorOf(model) ?? 0) / worst,
    text: formatError(errorOf(model)),
    colour: colourOf(palette, model),
    strong: model === shown,
  }));
  return panel(
    stage,
    { name: "ranking", title: t(ahead > 1 ? "ranking.ahead" : "ranking.next", { ahead }) },
    bars(entries),
  );
}

export function distancePanel(stage: ForecastStage) {
  const { t, palette } = stage;
  const series = MODELS.map((model, index) => ({
    x: range(MOST_AHEAD, 1),
    y:
      stage
        .probe<Hindsight>("forecasts", { ahead: MOST_AHEAD }, { run: model, refresh: "slow" })
        ?.testRmseByDistance.map((error) => error ?? NaN) ?? [],
    colour: colourOf(palette, model),
    name: t(`model.${model}`),
    width: model === stage.settings.shown ? 3 : 1.5,
    dash: [undefined, [7, 4], [1, 4], undefined, [3, 5]][index],
  }));
  const title = t("distance.title");
  const axes = { x: { min: 1, max: MOST_AHEAD }, y: { include: [0] } };
  return panel(
    stage,
    { name: "chart", title },
    chart({ label: title, series, rules: [{ axis: "x", at: stage.settings.ahead }], ...axes, height: 130 }),
  );
}

export function rulePanel(stage: ForecastStage, { values, origin, start, testFrom }: Series) {
  const { t } = stage;
  const [model, { transform, onLinear }] = [stage.settings.shown, stage.shown];
  const parts = stage.probe<ForecastParts>("parts", { from: origin }, { run: model });
  const show = (value: number) => formatNumber(value, 4);
  function lines({ window, coefficients, linear, correction, forecast }: ForecastParts) {
    const lags = range(Math.min(TERMS_SHOWN, window.length)).map((back) => window.length - 1 - back);
    const terms = lags.map(
      (lag) => [coefficients[lag], window[lag] < 0 ? `(${show(window[lag])})` : show(window[lag])] as const,
    );
    const sum = signedSum([[coefficients[window.length], ""], ...terms], (size) => formatNumber(size)).replace(
      /·/g,
      "×",
    );
    const isNetwork = model !== "linear" && model !== "last";
    const hasLinear = model === "linear" || (isNetwork && onLinear);
    const total =
      isNetwork && onLinear
        ? signedSum(
            [
              [linear, ""],
              [correction, ""],
            ],
            show,
          )
        : show(linear + correction);
    const undone = { none: total, sqrt: `(${total})²`, log: `exp(${total})` }[transform];
    return [
      hasLinear
        ? {
            says: t("rule.linear"),
            sum: html`${sum}${window.length > TERMS_SHOWN ? " + …" : ""} = <b>${show(linear)}</b>`,
          }
        : {
            says: t("rule.window"),
            sum: `${window.length > TERMS_SHOWN ? "…, " : ""}${window.slice(-TERMS_SHOWN).map(show).join(", ")}`,
          },
      {
        says: t(!isNetwork ? "rule.forecast" : onLinear ? "rule.corrected" : "rule.network"),
        sum: html`${undone === show(forecast) ? "" : `${undone} = `}<b>${show(forecast)}</b>
          ${origin < values.length ? t("rule.actual", { actual: show(values[origin]) }) : t("rule.future")}`,
      },
    ];
  }
  const title = t(stage.shown.table ? "rule.position" : "rule.year", { time: String(start + origin) });
  const tools = stepper({
    value: origin,
    min: testFrom,
    max: values.length,
    text: "",
    less: t("rule.earlier"),
    more: t("rule.later"),
    onChange: (origin) => stage.set({ origin }),
  });
  return panel(stage, { name: "rule", title, tools }, working(parts && lines(parts), "", 2));
}
