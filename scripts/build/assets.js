// The files of data/, cut into parts small enough that loading them shows progress.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../commands.js";
import { valuePart } from "./classic.js";
import { pack } from "./engine.js";

/** Characters of text in one part. */
const PIECE = 700_000;

/** `counts` gives the pieces of each file, and `parts` the code of each piece. */
export function assetParts({ quick }) {
  const [counts, parts] = [{}, {}];
  for (const file of readdirSync(join(root, "data")).filter((name) => /\.csv(\.gz)?$/.test(name))) {
    const bytes = readFileSync(join(root, "data", file));
    const [name, text] = [file.split(".")[0], String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes)];
    counts[name] = Math.ceil(text.length / PIECE);
    for (let piece = 0; piece < counts[name]; piece++) {
      parts[`data-${name}-${piece}`] = valuePart(pack(text.slice(piece * PIECE, (piece + 1) * PIECE), quick ? 1 : 6));
    }
  }
  return { counts, parts };
}
