// From the text of a student's trace to its numbers. The engine's table reader finds the cells.
import { NeuroslateError, parseNumber, type Stage } from "#kit";
import { COLUMNS } from "./trace.ts";

export const MOST_MEGABYTES = 2;
const MOST_STEPS = 10_000;

/** The columns that say which of its kind a number is. */
const PLACES: Record<string, ("layer" | "neuron" | "from")[]> = {
  input: ["neuron"],
  target: ["neuron"],
  net: ["layer", "neuron"],
  output: ["layer", "neuron"],
  error: [],
  delta: ["layer", "neuron"],
  "weight-change": ["layer", "neuron", "from"],
  weight: ["layer", "neuron", "from"],
  "bias-change": ["layer", "neuron"],
  bias: ["layer", "neuron"],
  "threshold-change": ["layer", "neuron"],
  threshold: ["layer", "neuron"],
};
export const QUANTITIES = Object.keys(PLACES);

/** As C and MATLAB print a number that has overflowed. */
const OVERFLOW = /^[-+]?(nan(\(\w*\))?|inf(inity)?|1\.#\w+)$/i;

export interface Claim {
  line: number;
  step: number;
  quantity: string;
  layer: number;
  neuron: number;
  from: number;
  /** As written. */
  text: string;
  value: number;
  /** Half a unit in the last digit that was written. */
  rounding: number;
}

export interface Cells {
  named: boolean;
  columns: { name: string }[];
  rows: { line: number; cells: string }[];
}

const folded = (text: string) =>
  text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");

/** A trace has no thousands, so a comma within a cell is a decimal mark. */
const plain = (cell: string) => cell.normalize("NFKC").trim().replace(/−/g, "-").replace(",", ".");

function roundingOf(text: string): number {
  const [digits, exponent = "0"] = text.toLowerCase().split("e");
  return 0.5 * 10 ** (Number(exponent) - (digits.split(".")[1]?.length ?? 0));
}

/** By name where the header has ours, else by position. */
function findColumns({ columns }: Cells): number[] {
  const names = columns.map(({ name }) => folded(name));
  const places = COLUMNS.map((name) => names.indexOf(name));
  if (["step", "quantity", "value"].every((name) => names.includes(name))) return places;
  if (names.length === COLUMNS.length && places.every((place, index) => place < 0 || place === index))
    return [...COLUMNS.keys()];
  throw new NeuroslateError("trace-columns", { allowed: COLUMNS });
}

export async function readCells({ compute }: Pick<Stage, "compute">, text: string): Promise<Cells> {
  if (text.length > MOST_MEGABYTES * 1e6)
    throw new NeuroslateError("file-too-large", { size: Math.ceil(text.length / 1e6), limit: MOST_MEGABYTES });
  return compute("table", { text, target: [], shown: text.length });
}

export function* claimsOf(table: Cells, sizes: number[]): Generator<Claim> {
  const places = findColumns(table);
  for (const { line, cells } of table.rows) {
    const split = cells.split("\t");
    const cell = (name: string) => split[places[COLUMNS.indexOf(name)]] ?? "";
    const whole = (field: string, min: number, max: number) => {
      const number = parseNumber(plain(cell(field)));
      if (Number.isInteger(number) && number >= min && number <= max) return number;
      throw new NeuroslateError("trace-place", { line, field, value: cell(field), min, max });
    };
    const quantity = folded(cell("quantity"));
    if (!QUANTITIES.includes(quantity))
      throw new NeuroslateError("trace-quantity", { line, value: cell("quantity"), allowed: QUANTITIES });
    const needs = (field: string) => (PLACES[quantity] as string[]).includes(field);
    const step = whole("step", ["weight", "bias", "threshold"].includes(quantity) ? 0 : 1, MOST_STEPS);
    const layer = needs("layer") ? whole("layer", 1, sizes.length - 1) : 0;
    const neuron = needs("neuron") ? whole("neuron", 1, sizes.at(quantity === "target" ? -1 : layer)!) : 0;
    const from = needs("from") ? whole("from", 1, sizes[layer - 1]) : 0;
    const written = plain(cell("value"));
    const value = parseNumber(written);
    if (Number.isNaN(value) && !OVERFLOW.test(written))
      throw new NeuroslateError("trace-number", { line, value: cell("value") });
    yield { line, step, quantity, layer, neuron, from, text: cell("value"), value, rounding: roundingOf(written) };
  }
}
