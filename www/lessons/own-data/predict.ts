// Predictions for a typed row, and for a whole file.
import {
  downloads,
  formatCount,
  formatNumber,
  html,
  NeuroslateError,
  nothing,
  numberBox,
  panel,
  progress,
  same,
  select,
  type TableSetting,
} from "#kit";
import { Dataset } from "../../api/dataset.ts";
import { loadFamily } from "../../api/engine.ts";
import { sourcesOf } from "../../api/text-inputs.ts";
import { type CsvCell, csvOffer } from "../../views/csv.ts";
import { fileButton, sheetChoice, tableNotes, tableTrouble } from "../../views/table-picker.ts";
import { factsOf, type Preview, TableReader, tableRecipe } from "../../views/table-reading.ts";
import type { InUse } from "./network-in-use.ts";
import type { Bench } from "./plan.ts";

/** Past this, nobody would type a row. */
const MOST_BOXES = 40;

type Row = (number | string)[];

export const answersFor = ({ network, data }: InUse, rows: Row[]): CsvCell[][] =>
  data.classes.length ? network.classify(rows).map((label) => [label]) : network.predict(rows);

export const answerNames = ({ data }: InUse, count: number) =>
  Array.from({ length: count }, (_, place) => data.targetNames[place] ?? `y${place + 1}`);

/** The first complete row of the table on show, if that is what the network was trained on. */
function firstRow({ data }: InUse, preview?: Preview): Row {
  const row = preview?.rows.find(({ gap }) => gap === null)?.cells.split("\t");
  const isOwn = same(preview?.data?.inputNames, data.inputNames);
  const cells = row?.filter((_, column) => isOwn && preview!.columns[column].role === "input") ?? [];
  let input = 0;
  return sourcesOf(data).map(({ values }, place) => {
    const usual = Number((data.inputScaling.offsets[input] ?? 0).toPrecision(3));
    input += values.length || 1;
    if (values.length) return values.includes(cells[place]) ? cells[place] : values[0];
    return Number.isFinite(Number(cells[place])) ? Number(cells[place]) : usual;
  });
}

function typedRow(stage: Bench, inUse: InUse, preview?: Preview) {
  const { t } = stage;
  const sources = sourcesOf(inUse.data);
  if (sources.length > MOST_BOXES) return nothing;
  const typed = stage.local<{ sources?: unknown; row: Row }>("typed", { row: [] });
  const row = same(typed.sources, sources) ? typed.row : firstRow(inUse, preview);
  const box = ({ name: label, values }: (typeof sources)[0], place: number) => {
    const onChange = (cell: number | string) =>
      Object.assign(typed, { sources, row: row.map((old, at) => (at === place ? cell : old)) });
    if (values.length)
      return select({ label, value: row[place], options: values.map((value) => ({ value, label: value })), onChange });
    return html`<label class="field"
      ><span class="field-head">${label}</span
      >${numberBox({ label, value: row[place] as number, digits: 15, onChange })}</label
    >`;
  };
  let answer;
  try {
    const [cells] = answersFor(inUse, [row]);
    answer = answerNames(inUse, cells.length).map((name, place) => {
      const cell = cells[place];
      return html`<div class="own-score">
        <span>${name}</span><b>${typeof cell === "number" ? formatNumber(cell, 4) : cell}</b>
      </div>`;
    });
  } catch (failure) {
    if (!(failure instanceof NeuroslateError)) throw failure;
    answer = html`<p class="trouble">${t.error(failure)}</p>`;
  }
  return html`<div class="own-boxes">${sources.map(box)}</div>
    <output class="own-scores own-answer">${answer}</output>`;
}

/** The file's own rows with the answers beside them. A row that lacks an input gets none. */
async function predictFile(stage: Bench, inUse: InUse, table: TableSetting): Promise<CsvCell[][]> {
  const recipe = tableRecipe(table, { like: inUse.data });
  await loadFamily("table");
  const data = Dataset.make(recipe);
  const answers = answersFor(inUse, data.inputs);
  data.free();
  if (table.reverse) answers.reverse();
  const heading = answerNames(inUse, answers[0].length).map((name) => stage.t("predict.column", { name }));
  const { columns, rows } = await stage.compute<Preview>("table", { ...recipe, shown: Number.MAX_SAFE_INTEGER });
  let next = 0;
  const answered = rows.map(({ cells, gap }) => [
    ...cells.split("\t"),
    ...(gap === null ? answers[next++] : heading.map(() => "")),
  ]);
  return [[...columns.map(({ name }) => name), ...heading], ...answered];
}

function wholeFile(stage: Bench, inUse: InUse) {
  const { t } = stage;
  const chosen = stage.local<{ table: TableSetting | null }>("predict", { table: null });
  const { inputNames, targetNames, classes, textInputs } = inUse.data;
  const like = { inputNames, targetNames, classes, textInputs };
  const table = same(chosen.table?.like, like) ? chosen.table : null;
  const onTable = (table: TableSetting | null, preview?: Preview) => {
    const [found, expected] = [preview!.data!.inputCount, inUse.data.inputCount];
    if (found !== expected) throw new NeuroslateError("wrong-input-count", { found, expected });
    chosen.table = table;
  };
  const transpose = !inUse.name && stage.settings.table?.transpose;
  const reader = new TableReader(stage, { name: "predict", table, options: { like, target: [], transpose }, onTable });
  const label = t("predict.download", { rows: formatCount(factsOf(table).rows ?? 0) });
  return html`<div class="row">
      ${fileButton(t("predict.file"), (file) => reader.open({ file, name: file.name }))}
      ${table ? html`<span class="table-name">${table.name}</span>` : nothing}
    </div>
    ${reader.busy ? progress(t("table.reading")) : nothing} ${sheetChoice(stage, reader)} ${tableTrouble(stage, reader)}
    ${table ? [downloads(stage, [csvOffer(label, "predictions", () => predictFile(stage, inUse, table))]), tableNotes(stage, reader.accepted)] : nothing}`;
}

export function predictPanel(stage: Bench, inUse: InUse | undefined, preview?: Preview) {
  const { t } = stage;
  return panel(
    stage,
    { name: "predict", title: t("predict.title") },
    inUse
      ? html`<div class="stack">
          ${typedRow(stage, inUse, inUse.name ? undefined : preview)}${wholeFile(stage, inUse)}
        </div>`
      : html`<p class="note">${t("predict.untrained")}</p>`,
  );
}
