// A 2-2-1 network whose nine weights are the chromosome, and the hand-over to backpropagation.
import { button, formatFixed, html, networkPanel } from "#kit";
import type { GeneticStage } from "./settings.ts";

export const GOAL = 1e-8;
export const XOR_ROWS = {
  make: "rows",
  inputs: [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ],
  targets: [[0], [1], [1], [0]],
};
export const XOR_NETWORK = {
  model: "bp",
  layers: [2, 2, 1],
  activations: ["tanh", "sigmoid"],
  scaling: "none",
  loss: "half-sse",
  mutationSize: 0.7,
  goal: GOAL,
};

const BP = "levenberg-marquardt";
const BP_EPOCHS = 50;
const SQUARE = [-0.25, 1.25] as const;

/** The generation after which BP took over. */
export function handedOverAt(stage: GeneticStage): number | undefined {
  const log = stage.probe<{ step: number; arguments?: { method?: string } }[]>("log", undefined, {
    run: "network",
    refresh: "edit",
  });
  return log?.find((edit) => edit.arguments?.method === BP)?.step;
}

export const handOver = async (stage: GeneticStage) =>
  (await stage.edit("configure", { method: BP, epochs: stage.status()!.epoch + BP_EPOCHS })) && stage.play();

export function networkArena(stage: GeneticStage) {
  const { t } = stage;
  const outputs = stage.probe<{ outputs: number[][] }>("predict", undefined, { run: "network" })?.outputs;
  const disabled = !stage.status()!.epoch || handedOverAt(stage) !== undefined;
  const tools = button({
    label: t("network.hand-over"),
    icon: "next",
    kind: "strong",
    disabled,
    onClick: () => handOver(stage),
  });
  const row = (name: string, cells: unknown[]) =>
    html`<tr>
      <th class="text" scope="row">${name}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<div class="stack">
    ${networkPanel(stage, { run: "network", x: SQUARE, y: SQUARE, outputRange: [0, 1], height: 230, tools })}
    <table class="data">
      ${row(
        t("network.inputs"),
        XOR_ROWS.inputs.map((inputs) => inputs.join(", ")),
      )}
      ${row(t("network.target"), XOR_ROWS.targets.flat())}
      ${row(
        t("network.output"),
        XOR_ROWS.inputs.map((_, index) => (outputs ? formatFixed(outputs[index][0], 4) : "–")),
      )}
    </table>
  </div>`;
}
