// From a file's bytes to the text of its table, which the engine then reads.
import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { NeuroslateError } from "./errors.ts";
import { isMessage } from "./messages.ts";
import { loadPart } from "./parts.ts";
import type { OpenTable } from "./types.ts";

/** A file's bytes, the file itself, or its text. */
export type TableSource = ArrayBuffer | ArrayBufferView | Blob | string;

/** @internal */
export interface Opening {
  encoding?: string;
  sheet?: string | number;
  /** The most megabytes of text. */
  limit?: number;
}

const MAX_MEGABYTES = 200;

/** How files that are no table begin, with their bytes read as Latin-1. */
const OTHER_FILES: [RegExp, string][] = [
  [/^\xd0\xcf.\xe0/, "old-workbook"],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|BM....\0\0|II\*\0|MM\0\*)/s, "picture"],
  [/^(%PDF-|MATLAB \d\.\d MAT|\{\\rtf|\s*<(\?xml|!doctype|html|table|svg))/i, "not-a-table"],
  [/^(.\x8b|Rar!.[^ -~]|7z\xbc\xaf)[^ -~]/s, "archive"],
  [/^\s*\{\s*"format"\s*:\s*"neuroslate-network"/, "network-not-table"],
  [/^\s*(\[\s*)?\{\s*"/, "not-a-table"],
];

function checkSize(bytes: number, limit: number) {
  if (bytes > limit * 1e6) throw new NeuroslateError("file-too-large", { size: Math.ceil(bytes / 1e6), limit });
}

async function bytesOf(file: Exclude<TableSource, string>, limit: number): Promise<Uint8Array> {
  if (typeof Blob === "function" && file instanceof Blob) {
    checkSize(file.size, limit);
    return new Uint8Array(await file.arrayBuffer());
  }
  if (typeof (file as ArrayBuffer)?.byteLength !== "number") throw new NeuroslateError("not-bytes", { value: file });
  checkSize((file as ArrayBuffer).byteLength, limit);
  return ArrayBuffer.isView(file)
    ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
    : new Uint8Array(file as ArrayBuffer);
}

function decode(bytes: Uint8Array, encoding: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const code = error instanceof RangeError ? "unknown-encoding" : "wrong-encoding";
    throw new NeuroslateError(code, { encoding: getBOMEncoding(bytes) ?? encoding });
  }
}

async function contentsOf(file: TableSource, { encoding, sheet, limit = MAX_MEGABYTES }: Opening): Promise<OpenTable> {
  if (typeof file === "string") return { text: file, sheets: [] };
  const bytes = await bytesOf(file, limit);
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  if (start.startsWith("PK\x03\x04")) {
    const opened = await (await loadPart("workbook")).openWorkbook(bytes, sheet);
    if (isMessage(opened)) throw new NeuroslateError(opened.code, opened.fields);
    return opened;
  }
  const other = OTHER_FILES.find(([signature]) => signature.test(start));
  if (other) throw new NeuroslateError(other[1]);
  return { text: decode(bytes, encoding ?? "utf-8"), sheets: [] };
}

/** @internal */
export async function openTable(file: TableSource, opening: Opening = {}): Promise<OpenTable> {
  const table = await contentsOf(file, opening);
  checkSize(table.text.length, opening.limit ?? MAX_MEGABYTES);
  // A Mac may write é as two characters, and it is still the same label. No Latin-1 character is such a part.
  return /[\u0100-\uffff]/.test(table.text) ? { ...table, text: table.text.normalize() } : table;
}
