import { defineLesson, html, inspector, nothing } from "#kit";
import { sparing } from "../../views/sparing.ts";
import { dropZone } from "../../views/table-picker.ts";
import { checksView, startCheck } from "./checks.ts";
import { dataPanel, mainReader } from "./data-panel.ts";
import styles from "./lesson.css";
import { networkInUse, openNetwork } from "./network-in-use.ts";
import { type Bench, isSmall, planFor, settings } from "./plan.ts";
import { predictPanel } from "./predict.ts";
import { resultsView, verdict } from "./results.ts";
import { openedNotice, takeAwayPanel } from "./take-away.ts";

function figure(stage: Bench) {
  const [reader, inUse] = [mainReader(stage), networkInUse(stage)];
  const openFile = (file: File) => reader.open({ file, name: file.name });
  const dropFile = (file: File) => (/\.json$/i.test(file.name) ? openNetwork(stage, file) : openFile(file));
  const uses = [predictPanel(stage, inUse, reader.accepted.preview), takeAwayPanel(stage, inUse)];
  return dropZone(
    dropFile,
    html`${dataPanel(stage, reader, openFile)}
      <div class="own-step stack">${resultsView(stage)} ${stage.shown.model === "bp" ? inspector(stage) : nothing}</div>
      <div class="own-step">${checksView(stage)}</div>
      <div class="own-step stack">
        ${openedNotice(stage)} ${sparing(() => html`<div class="columns">${uses}</div>`)}
      </div>`,
  );
}

export default defineLesson({
  settings,
  styles,
  figure,
  verdict,
  pace: (chosen) => (isSmall(chosen) ? 3000 : Infinity),
  plan: (chosen) => ({ main: planFor(chosen) }),
  // The verdict and the main controls stand beside the scores, far above their usual places.
  without: ["verdict"],
  more: ({ model, hiddenUnits }) => [
    ...(model === "bp" && hiddenUnits ? ["hiddenLayers" as const] : []),
    ...(model === "bp" ? (["method", "learningRate", "activation", "earlyStop"] as const) : []),
    "epochs",
    "scaling",
  ],
  tries: {
    classes: { settings: { table: null, example: "species" } },
    useless: { settings: { table: null, example: "sunspots" } },
    luck: {
      settings: { table: null, example: "species" },
      then(stage) {
        startCheck(stage, "folds");
        return stage.play();
      },
    },
  },
});
