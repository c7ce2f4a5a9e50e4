// Choosing the problem and the racers. The numbers' usual values depend on the problem.
import { button, decades, html, nothing, panel, scale, slider } from "#kit";
import { tabs } from "../../views/tabs.ts";
import { CODINGS, PROBLEM_NAMES, PROBLEMS, type Racer, RULES, TRICKS } from "./problems.ts";
import { MOST_RACERS, nameOf, OWN_TUNING, type RaceStage, tuningOf } from "./settings.ts";

const RATES = [...decades(1e-4, 0.5, [1, 2, 3, 5]), 0.8, 1, 2, 3, 5, 10];

const SKETCHES = {
  curve: "M3 21C7 1 11 2 15 11S22 19 25 11 30 6 33 12",
  xor: "M9 3h5v5H9zM22 16h5v5h-5zM22 5.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M9 18.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  saturated: "M3 20h11c5 0 3-16 8-16h11",
  iris: "M18 22v-9c-4-3-3-8 0-11 3 3 4 8 0 11-4-4-9-2-9 3m9-3c4-4 9-2 9 3",
  ravine: "M3 12a15 7 0 1 0 30 0 15 7 0 1 0-30 0M10 12a8 2.5 0 1 0 16 0 8 2.5 0 1 0-16 0",
  plateau: "M3 5h16c4 0 3 15 7 15s3-9 7-10",
};

export function problemPicker(stage: RaceStage) {
  const { t } = stage;
  if (stage.hides("problem", t("setting.problem"))) return nothing;
  const all = PROBLEM_NAMES.map((value) => ({ value, label: t(`choice.problem.${value}`), sketch: SKETCHES[value] }));
  return tabs(t("setting.problem"), stage.settings.problem, all, (problem) => stage.set({ problem, ...OWN_TUNING }));
}

export function tuningControls(stage: RaceStage) {
  const { t, settings } = stage;
  const [tuning, { landscape, tuning: usual }] = [tuningOf(settings), PROBLEMS[settings.problem]];
  const control = <Extra>(
    name: "learningRate" | "momentum" | "goal" | "epochs",
    make: (field: Parameters<typeof scale>[0] & Extra) => unknown,
    extra: Extra,
  ) => {
    const label = t(`setting.${name}`);
    const onChange = (value: number) => stage.set({ [name]: value });
    return stage.hides(name, label) ? nothing : make({ label, value: tuning[name], stops: [], onChange, ...extra });
  };
  const withUsual = (stops: number[], value: number) => ({
    stops: [...new Set([...stops, value])].sort((a, b) => a - b),
  });
  return html`<div class="controls">
    ${
      // On a surface, the rates just either side of the limit are the ones to see.
      landscape
        ? control("learningRate", slider, { min: 0, max: settings.problem === "ravine" ? 0.4 : 2, step: 0.005 })
        : control("learningRate", scale, { stops: RATES })
    }
    ${control("momentum", slider, { min: 0, max: 0.99, step: 0.01 })}
    ${control("goal", scale, { stops: decades(1e-6, 1, [1, 2, 5]) })}
    ${control("epochs", scale, withUsual(decades(10, landscape ? 2000 : 50_000, [1, 2, 5]), usual.epochs))}
  </div>`;
}

export function racerPicker(stage: RaceStage) {
  const { t, settings } = stage;
  const { racers } = tuningOf(settings);
  const chip = (racer: Racer) => {
    const isIn = racers.includes(racer);
    return button({
      label: nameOf(stage, racer),
      title: t(`rule.${racer}`),
      pressed: isIn,
      disabled: racers.length === (isIn ? 1 : MOST_RACERS),
      async onClick() {
        await stage.set({ racers: isIn ? racers.filter((other) => other !== racer) : [...racers, racer] });
        if (!isIn) stage.local<{ racer?: Racer }>("followed", {}).racer = racer;
      },
    });
  };
  const group = (label: string, members: readonly Racer[]) =>
    html`<div class="field">
      <span class="field-head">${label}</span>
      <div class="row" role="group" aria-label=${label}>${members.map(chip)}</div>
    </div>`;
  const codings = CODINGS.filter((coding) => settings.problem === "iris" || racers.includes(coding));
  return panel(
    stage,
    { name: "racers", title: t("racers.title") },
    html`<div class="columns wide-first" data-shows-values>
      ${group(t("racers.methods"), RULES)}
      ${group(t("racers.tricks", { base: t(`choice.${settings.base}`) }), [...TRICKS, ...codings])}
    </div>`,
  );
}
