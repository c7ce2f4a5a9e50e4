// What the backpropagation lessons share: their usual settings, and the way into the inspector.
import { html, nothing } from "lit/html.js";
import { button } from "./controls.ts";
import type { Content, Stage } from "./lesson.ts";
import { decades, setting } from "./settings.ts";

export const METHODS = [
  "gd",
  "momentum",
  "rising-momentum",
  "adaptive",
  "rprop",
  "adam",
  "conjugate-gradient",
  "levenberg-marquardt",
] as const;

export const training = {
  method: (initial: (typeof METHODS)[number]) => setting.choice(initial, METHODS),
  learningRate: (initial: number) => setting.scale(initial, [...decades(1e-4, 0.5, [1, 2, 3, 5]), 0.8, 1, 2, 3, 5, 10]),
  momentum: (initial = 0.9) => setting.slider(initial, 0, 0.99, 0.01),
  activation: (initial: "tanh" | "sigmoid" | "relu" | "linear" = "tanh") =>
    setting.choice(initial, ["tanh", "sigmoid", "relu", "linear"]),
  start: (initial: "uniform" | "nguyen-widrow" | "glorot" | "he") =>
    setting.choice(initial, ["uniform", "nguyen-widrow", "glorot", "he"]),
  /** Zero is no goal. */
  goal: (initial: number) => setting.scale(initial, [0, ...decades(1e-6, 1, [1, 2, 5])]),
  epochs: (initial: number) => setting.scale(initial, decades(10, 1e7, [1, 2, 5])),
};

/** A button that opens every number of the last step. The inspector is a part, loaded on first use. */
export function inspector<Settings>(stage: Stage<Settings>, run?: string): Content {
  const label = stage.t("network.inspector");
  if (stage.hides("inspector", label)) return nothing;
  const state = stage.local("inspector", { open: false });
  const part = state.open
    ? stage.part<{ inspectorPanel(stage: Stage<Settings>, run?: string): Content }>("inspector")
    : undefined;
  return html`<div class="stack">
    <div>
      ${button({ label, icon: state.open ? "minus" : "plus", kind: "quiet", expanded: state.open, onClick: () => (state.open = !state.open) })}
    </div>
    ${part?.inspectorPanel(stage, run)}
  </div>`;
}
