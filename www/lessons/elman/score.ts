// How the two networks do on a long sequence that neither was trained on.
import { chart, formatPercent, type History, panel, type Rows } from "#kit";
import { bars } from "../../views/bars.ts";
import type { ElmanStage } from "./settings.ts";

const RUNS = ["main", "plain"];

/** The share of moments with the right sign: with context, and without. */
export function accuracies(stage: ElmanStage) {
  const targets = stage.probe<Rows>("rows", { set: "test" }, { refresh: "edit" })?.targets;
  return RUNS.map((run) => {
    const outputs = stage.probe<{ outputs: number[][] }>("predict", { set: "test" }, { run })?.outputs;
    return (
      targets && outputs && outputs.filter(([output], time) => output * targets[time][0] > 0).length / targets.length
    );
  });
}

export function scorePanel(stage: ElmanStage) {
  const { t, palette } = stage;
  const names = [t(`choice.model.${stage.shown.model}`), t("score.plain")];
  const colours = [palette.ink, palette.muted];
  const series = RUNS.map((run, index) => {
    const history = stage.probe<History>("history", undefined, { run });
    return {
      x: history?.epochs ?? [],
      y: history?.curves[0] ?? [],
      colour: colours[index],
      name: names[index],
      dash: index ? [5, 5] : undefined,
    };
  });
  return panel(
    stage,
    { name: "chart", title: t("score.title") },
    bars(
      accuracies(stage).map((share, index) => ({
        label: names[index],
        share: share ?? 0,
        text: formatPercent(share, 0),
        colour: colours[index],
        strong: index === 0,
      })),
    ),
    chart({
      label: t("score.error"),
      series,
      x: { title: t("run.epoch"), min: 0, include: [10] },
      y: { title: t("score.error"), log: true },
      height: 100,
    }),
  );
}
