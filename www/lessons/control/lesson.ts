import { defineLesson, formatNumber, html, type Plan } from "#kit";
import { tabs } from "../../views/tabs.ts";
import { identifyFigure } from "./identify.ts";
import { PHASES, settings } from "./settings.ts";
import { CHANGE_AT, SAMPLES, trackFigure } from "./track.ts";

export default defineLesson({
  settings,
  pace: 100,
  instant: true,
  controls: ({ phase }) =>
    phase === "identify" ? ["plant", "hiddenUnits", "practice"] : ["plant", "gain", "load", "learningRate"],
  more: ({ phase, ownPid }) =>
    phase === "identify"
      ? []
      : [
          "hiddenUnits",
          "practice",
          "noise",
          "ownPid",
          ...(ownPid ? (["proportional", "integral", "derivative"] as const) : []),
        ],

  plan({
    phase,
    plant,
    hiddenUnits,
    practice,
    seed,
    ownPid,
    proportional,
    integral,
    derivative,
    ...live
  }): Record<string, Plan> {
    const shared = { plant, hiddenUnits, seed };
    if (phase === "identify") {
      return {
        identify: { simulation: "identification", options: { ...shared, samplesPerStep: 50, epochs: practice } },
      };
    }
    return {
      control: {
        simulation: "control",
        options: { ...shared, practice, changeAt: CHANGE_AT, epochs: SAMPLES },
        train: { ...live, pid: ownPid ? [proportional, integral, derivative] : null },
      },
    };
  },

  figure(stage) {
    const { t } = stage;
    const options = PHASES.map((value) => ({ value, label: t(`choice.phase.${value}`) }));
    const onChange = async (phase: (typeof PHASES)[number]) => {
      if (await stage.set({ phase })) await stage.reset().then(stage.play);
    };
    const label = t("setting.phase");
    return html`<div class="stack">
      ${stage.hides("phase", label) ? undefined : tabs(label, stage.settings.phase, options, onChange)}
      ${stage.shown.phase === "identify" ? identifyFigure(stage) : trackFigure(stage)}
    </div>`;
  },

  hint: ({ t, shown }) => t(`hint.${shown.phase}`),

  verdict(stage) {
    const { phase, learningRate } = stage.shown;
    const [network, rival] = stage.status()?.measures ?? [];
    if (stage.state !== "done" || network == null || rival == null) return "";
    const fields = { network: formatNumber(network, 2), rival: formatNumber(rival < 1e-9 ? 0 : rival, 2) };
    const outcome = network < 0.8 * rival ? "ahead" : phase === "control" && !learningRate ? "frozen" : "behind";
    return `${stage.t(`verdict.${phase}`, fields)} ${stage.t(`verdict.${phase}.${outcome}`)}`;
  },

  tries: {
    control: { settings: { phase: "control" }, pace: 30 },
    frozen: { settings: { phase: "control", learningRate: 0 } },
    stronger: { settings: { phase: "control", plant: "cubic", gain: 1.4, load: 0 } },
    linear: { settings: { phase: "control", plant: "linear", gain: 1, load: 0 } },
  },
});
