import { button, defineLesson, html, nothing } from "#kit";
import { cornersOf, layersOf, type LogicStage, rowsOf, settings, solution, STARTS, targetsOf } from "./gates.ts";
import styles from "./lesson.css";
import { squarePanel } from "./square.ts";
import { tablePanel, unitsPanel } from "./units.ts";

function answerButton(stage: LogicStage) {
  const { gate, coding, units } = stage.settings;
  const label = stage.t("answer");
  const onClick = () => stage.set({ units: solution(gate, coding, units.length) });
  return stage.hides("answer", label) ? nothing : button({ label, icon: "check", kind: "quiet", onClick });
}

export default defineLesson({
  settings,
  styles,
  pace: 1,
  without: ["reset", "play", "step", "pace", "timeline"],
  controls: ["coding"],

  plan({ gate, coding, units }) {
    const weights = layersOf(units, coding);
    const limiter = coding === "binary" ? "step" : "sign";
    const ending = (last: string) => ({
      network: { model: "bp", seed: 1, weights, activations: [...weights.slice(1).map(() => limiter), last] },
      data: [{ make: "rows", inputs: cornersOf(coding), targets: targetsOf(gate, coding).map((target) => [target]) }],
      train: { epochs: 0 },
    });
    // The same network without its last limiter gives the output's net input.
    return { main: ending(limiter), nets: ending("linear") };
  },

  figure(stage) {
    const rows = rowsOf(stage);
    return html`<div class="columns logic">
      ${squarePanel(stage, rows)} ${tablePanel(stage, rows, answerButton(stage))} ${unitsPanel(stage, rows)}
    </div>`;
  },

  verdict(stage) {
    const { t, shown } = stage;
    const right = rowsOf(stage)?.filter((row) => row.right).length;
    if (right === undefined) return "";
    if (right === 4) return t("verdict.solved", { gate: t(`choice.gate.${shown.gate}`) });
    const hopeless = shown.gate === "xor" && shown.units.length === 1;
    return t("verdict.rows", { right }) + (hopeless ? ` ${t("verdict.one-line")}` : "");
  },

  tries: {
    xor: { settings: { gate: "xor" } },
    second: { settings: { gate: "xor", units: STARTS[1] } },
    bipolar: { settings: { gate: "or", coding: "bipolar" } },
    three: { settings: { gate: "xor", units: solution("xor", "binary", 3) } },
  },
});
