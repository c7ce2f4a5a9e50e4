// The activation functions to pick from, each with a sketch of its curve.
import { html, nothing, segments } from "#kit";
import type { NeuronStage } from "./settings.ts";

type Activation = NeuronStage["settings"]["activation"];

/** SVG paths, with the origin at (24, 16). */
const SKETCHES: Record<Activation, string> = {
  step: "M3 16h21V4h21",
  sign: "M3 28h21V4h21",
  linear: "M9 29 39 3",
  sigmoid: "M3 16h5c18 0 14-12 32-12h5",
  tanh: "M3 28h7c20 0 8-24 28-24h7",
  relu: "M3 16h21L39 3",
};

export function activationPicker(stage: NeuronStage) {
  const { t } = stage;
  const label = t("setting.activation");
  if (stage.hides("activation", label)) return nothing;
  const options = Object.entries(SKETCHES).map(([value, sketch]) => ({
    value: value as Activation,
    label: t(`choice.${value}`),
    picture: html`<svg viewBox="0 0 48 32" aria-hidden="true">
      <path d="M0 16h48M24 0v32" />
      <path d=${sketch} />
    </svg>`,
  }));
  const onChange = (activation: Activation) => stage.set({ activation });
  return html`<div class="field neuron-activations">
    <span class="field-head">${label}</span>${segments({ label, value: stage.settings.activation, options, onChange })}
  </div>`;
}
