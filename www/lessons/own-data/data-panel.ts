// Bringing a table in, and seeing what was read.
import { button, formatCount, html, loadAsset, nothing, panel, progress, type TableSetting, toggle } from "#kit";
import { credit } from "../../views/credit.ts";
import { cellBox, fileButton, sheetChoice, tableNotes, tableTrouble } from "../../views/table-picker.ts";
import { factsOf, TableReader } from "../../views/table-reading.ts";
import { type Bench, EXAMPLES, readingLike } from "./plan.ts";
import { previewTable } from "./preview.ts";

const NO_ROLES = { target: null, ignore: null, include: null, categories: null, task: null };

/** The example as a table like any other, so that its roles can be changed too. */
function exampleTable(stage: Bench): TableSetting | null {
  const { example } = stage.settings;
  const loaded = stage.local<{ example?: string; table: TableSetting | null }>("example", { table: null });
  if (loaded.example !== example) {
    const { asset, options, credit } = EXAMPLES[example];
    [loaded.example, loaded.table] = [example, null];
    const keep = (text: string) =>
      loaded.example === example && (loaded.table = { name: `${asset}.csv`, text, credit, ...options });
    loadAsset(asset).then(keep, stage.complain);
  }
  return loaded.table;
}

async function setAndTrain(stage: Bench, changes: Partial<Bench["settings"]>): Promise<boolean> {
  const accepted = await stage.set(changes);
  if (accepted && (stage.state === "ready" || stage.state === "paused")) void stage.play();
  return accepted;
}

export function mainReader(stage: Bench): TableReader {
  const table = stage.settings.table ?? exampleTable(stage);
  const onTable = (next: TableSetting | null) => {
    // A test file, a split by time and a model for few rows or for classes were chosen for the old table.
    const isNew = next?.text !== table?.text;
    return setAndTrain(stage, { table: next, ...(isNew && { testTable: null, split: "auto", model: "bp" }) });
  };
  return new TableReader(stage, { name: "main", table, onTable });
}

function testFile(stage: Bench) {
  const { t } = stage;
  const { table, testTable } = stage.settings;
  if (!table) return { control: nothing, trouble: nothing };
  const reader = new TableReader(stage, {
    name: "test",
    table: testTable,
    options: readingLike(table),
    onTable: (testTable) => setAndTrain(stage, { testTable }),
  });
  const inUse = t("data.test-in-use", { name: testTable?.name ?? "", rows: formatCount(factsOf(testTable).rows ?? 0) });
  const remove = () => reader.options.onTable(null);
  return {
    control: testTable
      ? html`<span class="table-name">${inUse}</span
          >${button({ label: t("data.test-remove"), icon: "close", bare: true, kind: "quiet", onClick: remove })}`
      : fileButton(t("data.test-file"), (file) => reader.open({ file, name: file.name }), "quiet"),
    trouble: html`${sheetChoice(stage, reader)}${tableTrouble(stage, reader)}`,
  };
}

export function dataPanel(stage: Bench, reader: TableReader, openFile: (file: File) => unknown) {
  const { t } = stage;
  const view = stage.local("data", { typing: false, gaps: false, several: false });
  // A file that could not be read at all leaves the table in use on show.
  const shown = reader.latest.preview || reader.latest.table ? reader.latest : reader.accepted;
  const { table, preview } = shown;
  const { rows = 0, skipped = 0, targetCount = 0 } = preview?.data ?? {};
  const several = view.several || targetCount > 1;
  const test = testFile(stage);
  const reshape = (options: object) => reader.change({ ...NO_ROLES, ...options }, shown);
  const setSeveral = (wanted: boolean) => {
    view.several = wanted;
    if (!wanted && targetCount > 1)
      void reader.change({ target: preview!.columns.findIndex(({ role }) => role === "target") }, shown);
  };
  const source = Object.values(EXAMPLES).find((example) => example.credit === table?.credit);

  return panel(
    stage,
    { name: "table", title: t("data.title"), tools: html`<span class="note">${t("data.formats")}</span>` },
    html`<div class="row own-bring">
        ${fileButton(t("data.choose"), openFile, "strong")}
        ${button({ label: t("table.paste"), expanded: view.typing, onClick: () => (view.typing = !view.typing) })}
        <div class="row own-summary">
          <b
            >${table && !stage.settings.table && shown === reader.accepted ? t("data.example", { name: table.name }) : table?.name}</b
          >
          ${preview?.data ? html`<span>${t("data.kept", { rows: formatCount(rows) })}</span>` : nothing}
          ${preview?.data?.targetNames.length ? html`<span>${t("data.target", { names: preview.data.targetNames })}</span>` : nothing}
          ${skipped ? button({ label: t("data.left-out", { rows: formatCount(skipped) }), kind: "quiet", pressed: view.gaps, onClick: () => (view.gaps = !view.gaps) }) : nothing}
          ${reader.busy ? progress(t("table.reading")) : nothing}
        </div>
      </div>
      ${view.typing ? cellBox(stage, t("table.example"), (file) => reader.open({ file, name: t("table.pasted") })) : nothing}
      ${tableTrouble(stage, reader)} ${sheetChoice(stage, reader)}
      ${preview ? previewTable(stage, shown, { gaps: view.gaps && skipped > 0, several, change: (options) => reader.change(options, shown) }) : nothing}
      ${tableNotes(stage, shown)}
      ${
        table
          ? html`<div class="row own-shape">
              ${toggle({ label: t("data.header"), value: !!preview?.named, onChange: (header) => reshape({ header }) })}
              ${toggle({ label: t("data.transpose"), value: !!table.transpose, onChange: (transpose) => reshape({ transpose, header: null }) })}
              ${toggle({ label: t("data.several"), value: several, onChange: setSeveral })} ${test.control}
            </div>`
          : nothing
      }
      ${test.trouble} ${source ? credit(t, source.credit) : nothing}`,
  );
}
