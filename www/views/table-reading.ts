// A table on its way in. It is read in the worker, and handed on only once nothing is wrong with it.
import { type Message, NeuroslateError, type Recipe, type Stage, type TableSetting } from "#kit";
import { openTable, type TableSource } from "../api/table.ts";
import type { TextInput } from "../api/types.ts";

/** What a tablet can hold, since a run keeps several copies of its rows. */
export const PAGE_LIMITS = { megabytes: 50, cells: 5_000_000 };
const ROWS_SHOWN = 5;

export interface PreviewColumn {
  name: string;
  /** Its place in the file, where empty columns count too. */
  position: number;
  role: "input" | "target" | "ignored";
  isClass: boolean;
  hasNumbers: boolean;
}

/** What the engine's `table` tool gives. */
export interface Preview {
  columns: PreviewColumn[];
  /** `cells` are between tabs. `gap` is the position of a missing value, for which the row is left out. */
  rows: { line: number; cells: string; gap: number | null }[];
  named: boolean;
  /** Null unless the rows are in time order, one way or the other. */
  rising: boolean | null;
  error?: Message;
  data?: {
    rows: number;
    skipped: number;
    inputCount: number;
    targetCount: number;
    inputNames: string[];
    targetNames: string[];
    textInputs: TextInput[];
    classes: string[];
    notes: Message[];
  };
}

/** What a plan may want to know of a table without reading it. A table from a link may lack them. */
export interface TableFacts {
  rows: number;
  /** Zero for numbers to fit. */
  classes: number;
  inTimeOrder: boolean;
  named: boolean;
  targetIsLast: boolean;
  /** For another table's `like`. */
  columns: Pick<NonNullable<Preview["data"]>, "inputNames" | "targetNames" | "classes" | "textInputs">;
}

export const factsOf = (table: TableSetting | null) => (table?.facts ?? {}) as Partial<TableFacts>;

export const tableRecipe = (table: TableSetting, options = {}): Recipe => ({ ...table, ...options, make: "table" });

/** The table with its facts, and its earliest row first. */
export function withFacts(table: TableSetting, { data, rising, named, columns }: Preview): TableSetting {
  const count = data!.rows * (data!.inputCount + data!.targetCount);
  if (count > PAGE_LIMITS.cells)
    throw new NeuroslateError("too-large", { what: "cells", count, limit: PAGE_LIMITS.cells });
  const { rows, inputNames, targetNames, classes, textInputs } = data!;
  const facts: TableFacts = {
    rows,
    classes: classes.length,
    inTimeOrder: rising !== null,
    named,
    targetIsLast: columns.findIndex(({ role }) => role === "target") === columns.length - 1,
    columns: { inputNames, targetNames, classes, textInputs },
  };
  return { ...table, reverse: rising === false, facts };
}

export interface Origin {
  file: TableSource;
  name: string;
  encoding?: string;
  sheet?: string;
  sheets?: string[];
}

export async function openOrigin({ file, name, encoding, sheet }: Origin) {
  const opened = await openTable(file, { encoding, sheet, limit: PAGE_LIMITS.megabytes });
  const table: TableSetting = { name, text: opened.text, ...(opened.sheet !== undefined && { workbook: true }) };
  return { table, sheet: opened.sheet, sheets: opened.sheets };
}

export interface Attempt {
  origin?: Origin;
  table?: TableSetting;
  preview?: Preview;
  failure?: Message;
}

export interface ReaderOptions {
  /** Tells several readers of one lesson apart. */
  name?: string;
  /** The table in use. */
  table: TableSetting | null;
  /** Options of the `table` recipe that a new file starts with, such as `{ target: [] }`. */
  options?: object;
  /** Gives false if the table was refused after all. */
  onTable(table: TableSetting | null, preview?: Preview): unknown;
}

interface State {
  /** The latest attempt that was accepted, and a later one that was not. */
  accepted?: Attempt;
  trouble?: Attempt;
  busy: boolean;
  turn: number;
}

export class TableReader {
  readonly #state: State;

  constructor(
    private readonly stage: Pick<Stage, "local" | "compute" | "complain">,
    readonly options: ReaderOptions,
  ) {
    const state = (this.#state = stage.local<State>(`table ${options.name}`, { busy: false, turn: 0 }));
    const { table } = options;
    if (state.busy || (state.accepted?.table ?? null) === table) return;
    // The table came from a link, a reload or a try.
    const accepted: Attempt = { table: table ?? undefined };
    [state.accepted, state.trouble] = [accepted, undefined];
    if (!table) return;
    const show = (preview: Preview) => state.accepted === accepted && (state.accepted = { table, preview });
    this.#preview(table).then(show, () => {});
  }

  get busy(): boolean {
    return this.#state.busy;
  }

  get failure(): Message | undefined {
    return this.#state.trouble?.failure;
  }

  /** What the user is working on: a table that needs an answer, or else the one in use. */
  get latest(): Attempt {
    return this.#state.trouble ?? this.accepted;
  }

  get accepted(): Attempt {
    return this.#state.accepted ?? {};
  }

  #preview = (table: TableSetting) => this.stage.compute<Preview>("table", { ...table, shown: ROWS_SHOWN });

  async #attempt(attempt: Attempt, prepare?: () => Promise<void>): Promise<boolean> {
    const state = this.#state;
    const turn = ++state.turn;
    state.busy = true;
    try {
      await prepare?.();
      attempt.preview = await this.#preview(attempt.table!);
      // The notes depend on the order of the rows.
      if (attempt.preview.rising === false && !attempt.table!.reverse) {
        attempt.preview = await this.#preview({ ...attempt.table!, reverse: true });
      }
      const { error } = attempt.preview;
      if (error) throw new NeuroslateError(error.code, error.fields);
      if (turn !== state.turn) return false;
      attempt.table = withFacts(attempt.table!, attempt.preview);
      const taken = (await this.options.onTable(attempt.table, attempt.preview)) !== false;
      if (turn === state.turn)
        [state.accepted, state.trouble] = taken ? [attempt, undefined] : [state.accepted, attempt];
      return taken;
    } catch (failure) {
      if (!(failure instanceof NeuroslateError)) this.stage.complain(failure);
      else if (turn === state.turn) state.trouble = { ...attempt, failure };
      return false;
    } finally {
      if (turn === state.turn) state.busy = false;
    }
  }

  open(origin: Origin): Promise<boolean> {
    const attempt: Attempt = { origin };
    return this.#attempt(attempt, async () => {
      const { table, sheet, sheets } = await openOrigin(origin);
      Object.assign(attempt, { table: { ...table, ...this.options.options }, origin: { ...origin, sheet, sheets } });
    });
  }

  /** Reads the table again with other options. Null takes an option away. */
  change(options: object, { origin, table }: Attempt = this.latest): Promise<boolean> {
    return this.#attempt({ origin, table: { ...table!, ...options } });
  }

  /** Goes back to the table in use. */
  dismiss(): void {
    this.#state.trouble = undefined;
  }
}
