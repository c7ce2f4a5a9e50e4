// For the assignment of programming backpropagation: the files to start from, and the check of the student's trace.
import { button, downloads, formatCount, formatNumber, html, icon, live, NeuroslateError, nothing, panel } from "#kit";
import { withFamilies } from "../../api/engine.ts";
import { openTable } from "../../api/table.ts";
import { equation } from "../../views/arithmetic/card.ts";
import { Route } from "../../views/arithmetic/route.ts";
import { DIGITS } from "../../views/arithmetic/working.ts";
import { csvOffer } from "../../views/csv.ts";
import { inSlices } from "../../views/in-slices.ts";
import { fileButton } from "../../views/table-picker.ts";
import { sizesOf } from "./exercise.ts";
import { type Marking, markTrace, type Mistake } from "./marking.ts";
import { type BackpropStage, MOST_UPDATES } from "./settings.ts";
import { type Cells, MOST_MEGABYTES, QUANTITIES, readCells } from "./trace-reading.ts";
import { COLUMNS, dataTable, traceTable, weightsTable } from "./trace.ts";

const EXAMPLE_LINES = [COLUMNS, "1,net,1,1,0,0.44", "1,output,1,1,0,0.608259", "…"].join("\n");

const ENCODINGS = ["gb18030", "big5", "windows-1252"];

interface HandedIn {
  text: string;
  unread?: { file: File; refusal: NeuroslateError };
  /** The last marking to end. It stands in while a later one is under way. */
  marked: { job?: Job; outcome?: Marking | NeuroslateError };
  kept: { job?: Job };
}

interface Job {
  text: string;
  task: string;
  cells?: Promise<Cells>;
}

export const handedIn = (stage: BackpropStage) => stage.local<HandedIn>("trace", { text: "", marked: {}, kept: {} });

async function open(stage: BackpropStage, file: File, encoding?: string) {
  try {
    const { text } = await openTable(file, { encoding, limit: MOST_MEGABYTES });
    Object.assign(handedIn(stage), { text, unread: undefined });
  } catch (refusal) {
    if (refusal instanceof NeuroslateError) handedIn(stage).unread = { file, refusal };
    else stage.complain(refusal);
  }
}

function unreadCard(stage: BackpropStage, { file, refusal }: Required<HandedIn>["unread"]) {
  const { t } = stage;
  const retry = (encoding: string) =>
    button({ label: t(`table.encoding.${encoding}`), onClick: () => open(stage, file, encoding) });
  return html`<div class="trouble stack">
    <p>${t.error(refusal)}</p>
    ${refusal.code === "wrong-encoding" ? html`<div class="row">${ENCODINGS.map(retry)}</div>` : nothing}
  </div>`;
}

/** Begins a marking when the trace, the exercise or the notation has changed. Only a new trace is read again. */
function keepMarked(stage: BackpropStage): void {
  const trace = handedIn(stage);
  const [{ text, kept }, { exercise, learningRate, offset, difference }] = [trace, stage.shown];
  const task = { exercise, learningRate, offset, difference };
  const [last, job]: [Job | undefined, Job] = [kept.job, { text, task: JSON.stringify(task) }];
  if (last?.text === text && (last.task === job.task || !last.cells)) return;
  kept.job = job;
  if (text.trim()) job.cells = last?.text === text ? last.cells : readCells(stage, text);
  const isWanted = () => kept.job === job;
  const keep = (outcome?: Marking | NeuroslateError) => isWanted() && (trace.marked = { job, outcome });
  const refuse = (error: unknown) => (error instanceof NeuroslateError ? keep(error) : stage.complain(error));
  if (!job.cells) keep();
  job.cells?.then((cells) => withFamilies(() => inSlices(markTrace(cells, task), isWanted))).then(keep, refuse);
}

function mistakeCard(stage: BackpropStage, { claim, entry, clue }: Mistake, agreed: number) {
  const { t } = stage;
  const { line, step, quantity, layer, neuron, from, text } = claim;
  const what = t(`trace.quantity.${quantity}`, { layer, neuron, from });
  const show = async () => {
    const route = new Route(sizesOf(stage.settings.exercise));
    await stage.set({ updates: Math.max(step, stage.settings.updates) });
    await stage.seek((step - 1) * route.length + route.indexOf(entry.stop!));
  };
  return html`<div class="trouble stack">
    <p><b>${t("trace.first-wrong", { line, step, what })}</b></p>
    <p>${t("trace.yours", { yours: text, right: formatNumber(entry.value, DIGITS), agreed: formatCount(agreed) })}</p>
    ${entry.line ? equation(entry.line) : html`<p>${t("trace.given")}</p>`}
    ${clue ? html`<p>${t(`trace.clue.${clue}`)}</p>` : nothing}
    ${entry.stop && step <= MOST_UPDATES ? html`<div>${button({ label: t("trace.show"), onClick: show })}</div>` : nothing}
  </div>`;
}

function report(stage: BackpropStage) {
  const { t } = stage;
  const { marked, unread } = handedIn(stage);
  const { outcome } = marked;
  if (unread) return unreadCard(stage, unread);
  if (!outcome) return nothing;
  if (outcome instanceof NeuroslateError) return html`<p class="trouble">${t.error(outcome)}</p>`;
  const { mistake, agreed, steps, missing } = outcome;
  if (mistake) return mistakeCard(stage, mistake, agreed);
  return html`<p class="agreement good">
      ${icon("check")}<b>${t("trace.all-right", { agreed: formatCount(agreed), steps })}</b>
    </p>
    ${missing ? html`<p class="note">${t("trace.missing", { missing: formatCount(missing) })}</p>` : nothing}`;
}

export function homeworkPanels(stage: BackpropStage) {
  const { t, settings } = stage;
  const trace = handedIn(stage);
  keepMarked(stage);
  const files = panel(
    stage,
    { name: "files", title: t("trace.files") },
    html`<p class="note">${t("trace.recipe")}</p>
      ${downloads(stage, [
        csvOffer(t("trace.data"), "data", () => dataTable(settings)),
        csvOffer(t("trace.weights"), "starting-weights", () => weightsTable(settings)),
        csvOffer(t("trace.values"), "trace", () => traceTable(settings, settings.traceSteps)),
      ])}
      ${stage.control("traceSteps")}
      <p class="note">${t("trace.layout")} <span lang="en">${QUANTITIES.join(", ")}</span></p>`,
  );
  const check = panel(
    stage,
    {
      name: "trace",
      title: t("trace.title"),
      tools: fileButton(t("trace.open"), (file) => open(stage, file)),
    },
    html`<textarea
      class="backprop-trace"
      rows="6"
      wrap="off"
      spellcheck="false"
      aria-label=${t("trace.paste")}
      placeholder=${`${t("trace.paste")}\n${EXAMPLE_LINES}`}
      .value=${live(trace.text)}
      @input=${({ target }: Event) => Object.assign(trace, { text: (target as HTMLTextAreaElement).value, unread: undefined })}
    ></textarea>`,
  );
  return html`<div class="columns">${files}${check}</div>
    <div class="backprop-report" role="status" aria-busy=${trace.marked.job !== trace.kept.job}>${report(stage)}</div>`;
}
