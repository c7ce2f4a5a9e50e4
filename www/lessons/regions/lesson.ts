import { defineLesson, html, nothing, segments } from "#kit";
import { fieldPanel, pointsOf } from "./field.ts";
import { layersPanel } from "./layers.ts";
import styles from "./lesson.css";
import { CLOUDS, layersOf, type RegionsStage, settings } from "./settings.ts";

type Cloud = keyof typeof CLOUDS;

const POINTS = 100;
const withCloud = (cloud: Cloud) => ({ cloud, regions: CLOUDS[cloud].regions });

function cloudChoice(stage: RegionsStage) {
  const label = stage.t("setting.cloud");
  const options = (Object.keys(CLOUDS) as Cloud[]).map((value) => ({ value, label: stage.t(`choice.cloud.${value}`) }));
  if (stage.hides("cloud", label)) return nothing;
  return segments({ label, value: stage.settings.cloud, options, onChange: (cloud) => stage.set(withCloud(cloud)) });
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
    html`<div class="columns">
      <div class="stack">${fieldPanel(stage)} ${cloudChoice(stage)}</div>
      ${layersPanel(stage)}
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
