// The files of data/, cut into parts small enough that loading them shows progress.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../commands.js";
import { valuePart } from "./classic.js";
import { pack } from "./engine.js";

/** Characters of text in one part. */
const PIECE = 700_000;

/** Tables that are also shipped already read, with these options, so that their lessons need no table reader. */
const READ_AHEAD = {
  iris: {},
  wine: { task: "classes" },
  "steel-plates-faults": {},
  "sunspots-yearly": { target: [], ignore: "year" },
  "tsp-30": { target: [], ignore: "optimal_position" },
};

/** What the `rows` recipe needs to make the same data set. It takes the package, so build that first. */
async function rowsOf(text, options) {
  const { Dataset, init } = await import("../../lib/index.js");
  await init();
  const { inputs, inputNames, targetNames, classes, labels } = await Dataset.read(text, options);
  const places = labels.map((label) => classes.indexOf(String(label)));
  return { inputs, inputNames, ...(classes.length && { targetNames, classes, labels: places }) };
}

/** `counts` gives the pieces of each file, and `parts` the code of each piece. */
export async function assetParts({ quick }) {
  const [counts, parts] = [{}, {}];
  const add = (name, text) => {
    counts[name] = Math.ceil(text.length / PIECE);
    for (let piece = 0; piece < counts[name]; piece++) {
      parts[`data-${name}-${piece}`] = valuePart(pack(text.slice(piece * PIECE, (piece + 1) * PIECE), quick ? 1 : 6));
    }
  };
  for (const file of readdirSync(join(root, "data")).filter((name) => /\.csv(\.gz)?$/.test(name))) {
    const bytes = readFileSync(join(root, "data", file));
    const [name, text] = [file.split(".")[0], String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes)];
    add(name, text);
    if (name in READ_AHEAD) add(`${name}-rows`, JSON.stringify(await rowsOf(text, READ_AHEAD[name])));
  }
  return { counts, parts };
}
