// "Use your own table": a file, a drop or pasted cells, and one-tap answers to what the reader asks.
import { button, type Content, formatCount, html, nothing, progress, select, type Stage, styled } from "#kit";
import styles from "./table-picker.css";
import { type Attempt, type ReaderOptions, TableReader } from "./table-reading.ts";

export { factsOf, TableReader, tableRecipe } from "./table-reading.ts";

const ENCODINGS = ["gb18030", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "utf-16le", "utf-8"];

type Answer = [label: string, act: () => unknown];

function answersTo<Settings>({ t }: Stage<Settings>, reader: TableReader): Answer[] {
  const { failure, origin, table, preview } = reader.latest;
  const { code, fields = {} } = failure ?? {};
  const index = preview?.columns.findIndex(({ name }) => name === fields.name) ?? -1;
  const change = (key: string, options: object): Answer => [t(`table.${key}`, fields), () => reader.change(options)];
  const adding = (option: string, entry: unknown) => ({ [option]: [table?.[option] ?? [], entry].flat() });
  const ignore =
    preview?.columns[index]?.role === "target" || table?.like ? [] : [change("ignore", adding("ignore", index))];
  const asMissing = change("as-missing", adding("missing", fields.value));
  switch (code) {
    case "wrong-encoding":
    case "not-a-table":
      if (!origin || typeof origin.file === "string") return [];
      return ENCODINGS.filter((encoding) => encoding !== (origin.encoding ?? "utf-8")).map((encoding) => [
        t(`table.encoding.${encoding}`),
        () => reader.open({ ...origin, encoding }),
      ]);
    case "decimal-mark":
      return [change("decimal-point", { decimal: "." }), change("decimal-comma", { decimal: "," })];
    case "letter-case":
      return [change("keep-case", { mergeCase: false }), change("merge-case", { mergeCase: true })];
    case "word-among-numbers":
    case "number-among-words":
    case "mixed-units":
      return [asMissing, ...(table?.like ? [] : [change("as-classes", adding("categories", index))]), ...ignore];
    case "new-class":
      return [asMissing, ...ignore];
    case "stray-cell":
    case "too-many-classes":
    case "no-complete-rows":
      return ignore;
  }
  return [];
}

/** Why the latest file was refused, with what would cure it. The table in use stays as it was. */
export function tableTrouble<Settings>(stage: Stage<Settings>, reader: TableReader): Content {
  const { t } = stage;
  const { failure, origin, table } = reader.latest;
  if (reader.latest === reader.accepted || !(origin ?? table)) return nothing;
  return html`<div class="trouble stack" role="alert">
    <p><b>${origin?.name ?? table?.name}</b> ${failure ? t.error(failure) : t("table.not-used")}</p>
    <div class="row">
      ${answersTo(stage, reader).map(([label, onClick]) => button({ label, onClick }))}
      ${button({ label: t("table.dismiss"), kind: "quiet", onClick: () => reader.dismiss() })}
    </div>
  </div>`;
}

/** A button that opens the system's file chooser. */
export function fileButton(label: string, onFile: (file: File) => unknown, kind?: "strong" | "quiet"): Content {
  const chosen = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) onFile(input.files[0]);
    // The same file may be chosen again, once it is mended.
    input.value = "";
  };
  const choose = ({ currentTarget }: Event) => ((currentTarget as Element).nextElementSibling as HTMLElement).click();
  // No `accept`: tablets grey out .data and .txt files that they do not recognise.
  return html`<span @click=${choose}>${button({ label, kind, onClick() {} })}</span
    ><input type="file" hidden aria-label=${label} @change=${chosen} />`;
}

/** `content`, as a place to drop a file on. */
export function dropZone(onFile: (file: File) => unknown, content: Content): Content {
  const handle = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    (event.currentTarget as Element).classList.toggle("table-over", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) onFile(event.dataTransfer.files[0]);
  };
  return styled(
    styles,
    html`<div class="table-drop stack" @dragover=${handle} @dragleave=${handle} @drop=${handle}>${content}</div>`,
  );
}

/** A box for pasted or typed cells. A paste that fills it is read at once. */
export function cellBox<Settings>(
  { t }: Stage<Settings>,
  placeholder: string,
  onText: (text: string) => unknown,
): Content {
  const pasted = (event: ClipboardEvent) => {
    const box = event.target as HTMLTextAreaElement;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (box.selectionEnd - box.selectionStart < box.value.length || !/[\r\n]./.test(text)) return;
    // A long text would freeze the box.
    if (text.length > 100_000) event.preventDefault();
    onText(text);
  };
  const use = ({ currentTarget }: Event) =>
    onText(((currentTarget as Element).previousElementSibling as HTMLTextAreaElement).value);
  return html`<div class="table-cells">
    <textarea
      rows="4"
      wrap="off"
      spellcheck="false"
      autocapitalize="off"
      aria-label=${t("table.cells")}
      placeholder=${placeholder}
      @paste=${pasted}
    ></textarea>
    <span @click=${use}>${button({ label: t("table.use-cells"), icon: "check", onClick() {} })}</span>
  </div>`;
}

export function sheetChoice<Settings>({ t }: Stage<Settings>, reader: TableReader): Content {
  const { origin } = reader.latest;
  if (!origin?.sheets || origin.sheets.length < 2) return nothing;
  return html`<div class="table-sheet">
    ${select({
      label: t("table.sheet"),
      value: origin.sheet,
      options: origin.sheets.map((sheet) => ({ value: sheet, label: sheet })),
      onChange: (sheet) => reader.open({ ...origin, sheet }),
    })}
  </div>`;
}

/** What was inferred. */
export function tableNotes<Settings>({ t }: Stage<Settings>, { preview }: Attempt): Content {
  const notes = preview?.data?.notes.slice(0, 40) ?? [];
  return notes.length
    ? html`<ul class="table-notes note">
        ${notes.map((note) => html`<li>${t.note(note)}</li>`)}
      </ul>`
    : nothing;
}

export interface PickerOptions extends Partial<ReaderOptions> {
  /** Of the button that chooses a file. */
  label?: string;
}

/** By default it fills the lesson's `table` setting. `tableRecipe(settings.table)` is then its recipe. */
export function tablePicker<Settings>(stage: Stage<Settings>, options: PickerOptions = {}): Content {
  const { t } = stage;
  const { name = "table", label = t("table.own") } = options;
  if (stage.hides(name, label)) return nothing;
  const reader = new TableReader(stage, {
    table: (stage.settings as Record<string, ReaderOptions["table"]>)[name],
    onTable: (table) => stage.set({ [name]: table } as Partial<Settings>),
    ...options,
    name,
  });
  const box = stage.local(`cells ${name}`, { open: false });
  const openFile = (file: File) => reader.open({ file, name: file.name });
  const { table, preview } = reader.accepted;
  return dropZone(
    openFile,
    html`<div class="row">
        ${fileButton(label, openFile)}
        ${button({ label: t("table.paste"), kind: "quiet", expanded: box.open, onClick: () => (box.open = !box.open) })}
        ${
          table
            ? html`<span class="table-name"
                  >${t("table.in-use", { name: table.name ?? "", rows: formatCount(preview?.data?.rows ?? 0) })}</span
                >
                ${button({ label: t("table.remove"), icon: "close", bare: true, kind: "quiet", onClick: () => reader.options.onTable(null) })}`
            : nothing
        }
      </div>
      ${box.open ? cellBox(stage, t("table.example"), (file) => reader.open({ file, name: t("table.pasted") })) : nothing}
      ${reader.busy ? progress(t("table.reading")) : nothing} ${sheetChoice(stage, reader)}
      ${tableTrouble(stage, reader)} ${tableNotes(stage, reader.latest)}`,
  );
}
