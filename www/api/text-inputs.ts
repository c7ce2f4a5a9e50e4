// A column of words is one 0/1 input for each word. This maps between the table's columns and the inputs.
import { NeuroslateError } from "./errors.ts";
import type { TableRows, TextInput } from "./types.ts";

export interface InputColumns {
  inputCount: number;
  inputNames: string[];
  textInputs: TextInput[];
}

/** The table's input columns, in order. Those of numbers have no `values`. */
export function sourcesOf({ inputCount, inputNames, textInputs }: InputColumns): TextInput[] {
  const sources: TextInput[] = [];
  for (let input = 0, next = 0; input < inputCount; input += Math.max(1, sources[sources.length - 1].values.length)) {
    const text: TextInput | undefined = textInputs[next];
    const isText = text && inputNames[input] === `${text.name}=${text.values[0]}`;
    sources.push(isText ? textInputs[next++] : { name: inputNames[input] ?? `x${input + 1}`, values: [] });
  }
  return sources;
}

const isWord = (cell: unknown) => typeof cell === "string";

export const hasWords = (rows: TableRows) => Array.isArray(rows) && Array.isArray(rows[0]) && rows[0].some(isWord);

export function encodeWords(rows: TableRows, columns: InputColumns): unknown[][] {
  const sources = sourcesOf(columns);
  return rows.map((row: ArrayLike<unknown>) => {
    const [found, expected] = [row?.length ?? 0, sources.length];
    if (found !== expected) throw new NeuroslateError("wrong-input-count", { found, expected });
    return sources.flatMap(({ values }, column) => {
      if (!values.length) return [row[column]];
      const place = values.indexOf(String(row[column]));
      if (place < 0) throw new NeuroslateError("unknown-class", { value: row[column], allowed: values });
      return values.map((_, other) => Number(other === place));
    });
  });
}
