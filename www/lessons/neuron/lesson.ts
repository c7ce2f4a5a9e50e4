import { defineLesson, formatNumber, formatPercent, html, nothing, panel, segments } from "#kit";
import type { NeuronInspection } from "../../api/models/linear.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { equation, operand, products, sums } from "../../views/sums.ts";
import { cellPanel } from "./cell.ts";
import styles from "./lesson.css";
import { RESPONSES } from "./response.ts";
import { MILLISECONDS, type NeuronStage, settings, TRIALS } from "./settings.ts";
import { wiringsPanel } from "./wirings.ts";

const KINDS = ["static", "dynamic", "stochastic"] as const;
const KIND_CONTROLS = {
  static: ["activation"],
  dynamic: ["leakTime", "absoluteRefractory", "relativeRefractory"],
  stochastic: ["temperature"],
} as const;

function working(stage: NeuronStage, state?: NeuronInspection) {
  if (stage.hides("working", stage.t("working.title"))) return nothing;
  if (!state) return sums([2, 3]);
  const { inputs, weights, productWeight, netInput, threshold, kind, activation, temperature } = stage.shown;
  const product = netInput === "sum" ? "" : ` + ${[productWeight, inputs[0], inputs[1]].map(operand).join("×")}`;
  const [rule, terms] = [product ? "Σ wᵢxᵢ + w₁₂x₁x₂" : "Σ wᵢxᵢ", products(weights, inputs) + product];
  // Sums of tenths pick up rounding errors that a student's calculator would not show.
  const [sum, net] = [state.sum, state.net].map((value) => Number(value.toFixed(6)));
  if (kind === "dynamic") {
    const steady = equation("V∞ = −70 + 10 s", `−70 + 10×${operand(sum)}`, `${formatNumber(state.steadyPotential)} mV`);
    return sums([2, 3], equation(`s = ${rule}`, terms, formatNumber(sum)), steady);
  }
  const [curve, output] = [stage.t(`choice.${activation}`), formatNumber(state.probability ?? state.output)];
  return sums(
    [2, 3],
    equation(`net = ${rule} − θ`, `${terms} − ${operand(threshold)}`, formatNumber(net)),
    kind === "static"
      ? equation("y = f(net)", `${curve}(${formatNumber(net)})`, output)
      : equation("P(y = 1) = 1 / (1 + exp(−net / T))", `1 / (1 + exp(${formatNumber(-net)} / ${temperature}))`, output),
  );
}

function responsePanel(stage: NeuronStage, state?: NeuronInspection) {
  const { t } = stage;
  const label = t("setting.kind");
  const options = KINDS.map((value) => ({ value, label: t(`choice.kind.${value}`) }));
  const onChange = (kind: (typeof KINDS)[number]) => setAndFinish(stage, { kind });
  const tools = stage.hides("kind", label)
    ? nothing
    : segments({ label, value: stage.settings.kind, options, onChange });
  return panel(
    stage,
    { name: "response", title: t("response.title"), tools },
    RESPONSES[stage.shown.kind](stage, state),
  );
}

export default defineLesson({
  settings,
  styles,
  pace: 300,
  instant: true,
  controls: ({ kind }) => ["netInput", ...KIND_CONTROLS[kind]],
  appendix: wiringsPanel,
  without: ({ kind }) =>
    ({
      static: ["reset", "play", "step", "pace", "timeline", "seed"],
      dynamic: ["timeline", "seed"],
      stochastic: ["timeline"],
    })[kind],

  plan: ({ netInput, productWeight, ...options }) => ({
    main: {
      simulation: "neuron",
      options: {
        ...options,
        products: netInput === "sum" ? [] : [{ inputs: [0, 1], weight: productWeight }],
        epochs: options.kind === "dynamic" ? 10 * MILLISECONDS : TRIALS,
      },
    },
  }),

  figure(stage) {
    const state = stage.probe<NeuronInspection>("inspect");
    return html`<div class="stack">
      <div class="columns">${cellPanel(stage, state)} ${responsePanel(stage, state)}</div>
      ${working(stage, state)}
    </div>`;
  },

  verdict(stage) {
    const { t, shown } = stage;
    const state = stage.probe<NeuronInspection>("inspect");
    if (!state) return undefined;
    if (shown.kind === "static") {
      const smooth = ["sigmoid", "tanh"].includes(shown.activation);
      const hard = ["step", "sign"].includes(shown.activation);
      return t(hard ? "verdict.hard" : smooth && state.slope! < 0.05 ? "verdict.saturated" : "advice");
    }
    if (stage.state !== "done") return t("verdict.play");
    const { spikes, probability, share, steadyPotential } = state;
    if (shown.kind === "stochastic")
      return t("verdict.chance", { chance: formatPercent(probability), share: formatPercent(share) });
    if (spikes) return t("verdict.spikes", { spikes, time: MILLISECONDS });
    return t("verdict.silent", { level: formatNumber(steadyPotential), time: MILLISECONDS });
  },

  tries: {
    saturate: { settings: { weights: [2, 2, 0.4], threshold: -0.4 } },
    xor: {
      settings: {
        netInput: "sigma-pi",
        activation: "step",
        inputs: [1, 1, 0],
        weights: [1, 1, 0],
        productWeight: -2,
        threshold: 0.5,
      },
    },
    spikes: { settings: { kind: "dynamic", inputs: [1, 1, 1], weights: [2, 2, 2] } },
    chance: { settings: { kind: "stochastic" }, pace: 100 },
  },
});
