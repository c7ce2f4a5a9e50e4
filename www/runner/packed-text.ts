// A file of data/ stays deflated until it reaches the scheduler, as unpacking a large one would stall the page.
import { strFromU8 } from "fflate";
import { unpack } from "../api/packed.ts";
import type { Plan } from "./protocol.ts";

export interface PackedText {
  asset: string;
  pieces: string[];
}

/** Reads each file once, however many runs name it. */
function readOnce<Contents>(read: (text: string) => Contents) {
  const known = new Map<string, Contents>();
  return ({ asset, pieces }: PackedText): Contents => {
    if (!known.has(asset)) known.set(asset, read(pieces.map((piece) => strFromU8(unpack(piece))).join("")));
    return known.get(asset)!;
  };
}

export const textOf = readOnce(String);
const rowsOf = readOnce<object>(JSON.parse);

interface FileRecipe {
  make: string;
  text?: PackedText;
  readAhead?: PackedText;
}

/** The name of the field that holds a recipe's packed file, if it has one. */
const fileField = (recipe?: FileRecipe) =>
  recipe?.make === "rows" && recipe.readAhead ? "readAhead" : recipe?.text?.pieces ? "text" : undefined;

function changeFiles(plan: Plan, change: (recipe: FileRecipe, field: "text" | "readAhead") => object): Plan {
  const changed = (recipe: FileRecipe) => (fileField(recipe) ? change(recipe, fileField(recipe)!) : recipe);
  const entries = Object.entries(plan).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map(changed) : value,
  ]);
  return Object.fromEntries(entries);
}

/** The plan, with plain text and rows in its recipes. */
export const unpacked = (plan: Plan): object =>
  changeFiles(plan, (recipe, field) =>
    field === "text" ? { ...recipe, text: textOf(recipe.text!) } : { make: "rows", ...rowsOf(recipe.readAhead!) },
  );

/** The names of the files in its recipes. */
export const filesOf = (plan: Plan): string[] =>
  (Object.values(plan).filter(Array.isArray).flat() as FileRecipe[])
    .filter(fileField)
    .map((recipe) => recipe[fileField(recipe)!]!.asset);

/** The plan, with only the name of each file that is already `read`. Copying a large one takes a frame or two. */
export const withoutReadFiles = (plan: Plan, read: ReadonlySet<string>) =>
  changeFiles(plan, (recipe, field) => {
    const { asset } = recipe[field]!;
    return read.has(asset) ? { ...recipe, [field]: { asset, pieces: [] } } : recipe;
  });
