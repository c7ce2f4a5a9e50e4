import { defineLesson, html, nothing } from "#kit";
import { tabs } from "../../views/tabs.ts";
import { fieldPanel, pointsOf } from "./field.ts";
import { layersPanel } from "./layers.ts";
import styles from "./lesson.css";
import { CLOUDS, layersOf, type RegionsStage, settings } from "./settings.ts";

type Cloud = keyof typeof CLOUDS;

const POINTS = 100;
const SKETCHES: Record<Cloud, string> = {
  corners: "M8 12h10v10H8zM18 12l5-10 6 10z",
  disc: "M9 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0",
  moons: "M6 15a8 10 0 0 1 16 0M14 9a8 10 0 0 0 16 0",
  overlap: "M6 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M14 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
};
const withCloud = (cloud: Cloud) => ({ cloud, regions: CLOUDS[cloud].regions });

function cloudChoice(stage: RegionsStage) {
  const label = stage.t("setting.cloud");
  if (stage.hides("cloud", label)) return nothing;
  const all = (Object.keys(CLOUDS) as Cloud[]).map((value) => ({
    value,
    label: stage.t(`choice.cloud.${value}`),
    sketch: SKETCHES[value],
  }));
  return tabs(label, stage.settings.cloud, all, (cloud) => stage.set(withCloud(cloud)));
}

export default defineLesson({
  settings,
  styles,
  pace: 1,
  without: ["reset", "play", "step", "pace", "timeline", "seed"],
  controls: ["activation"],

  plan({ cloud, regions, activation, seed }) {
    const ending = (last: string) => ({
      network: { model: "bp", seed, weights: layersOf(regions), activations: [activation, activation, last] },
      data: [{ make: "shape", ...CLOUDS[cloud].recipe, count: POINTS, seed }, { make: "first-class" }],
      train: { epochs: 0 },
    });
    return { main: ending("step"), ...(activation === "linear" && { nets: ending("linear") }) };
  },

  figure: (stage) =>
    html`<div class="stack">
      ${cloudChoice(stage)}
      <div class="columns">${fieldPanel(stage)} ${layersPanel(stage)}</div>
    </div>`,

  verdict(stage) {
    const { t, shown } = stage;
    const wrong = pointsOf(stage)?.filter((point) => point.wrong).length;
    if (wrong === undefined) return "";
    const advice =
      shown.activation === "linear"
        ? "verdict.linear"
        : shown.cloud === "overlap"
          ? "verdict.overlap"
          : wrong
            ? "verdict.unsolved"
            : "verdict.solved";
    return `${t("verdict.count", { right: POINTS - wrong, points: POINTS })} ${t(advice)}`;
  },

  tries: {
    disc: { settings: withCloud("disc") },
    moons: { settings: withCloud("moons") },
    overlap: { settings: withCloud("overlap") },
    linear: { settings: { activation: "linear" } },
  },
});
