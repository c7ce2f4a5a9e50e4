// A file of data/ stays deflated until it reaches the scheduler, as unpacking a large one would stall the page.
import { strFromU8 } from "fflate";
import { unpack } from "../api/packed.ts";
import type { Plan } from "./protocol.ts";

export interface PackedText {
  asset: string;
  pieces: string[];
}

const texts = new Map<string, string>();

export function textOf({ asset, pieces }: PackedText): string {
  if (!texts.has(asset)) texts.set(asset, pieces.map((piece) => strFromU8(unpack(piece))).join(""));
  return texts.get(asset)!;
}

function opened(recipe: { make: string; text?: PackedText; readAhead?: PackedText }): object {
  if (recipe?.make === "rows" && recipe.readAhead) return { make: "rows", ...JSON.parse(textOf(recipe.readAhead)) };
  return recipe?.text?.pieces ? { ...recipe, text: textOf(recipe.text) } : recipe;
}

/** The plan, with plain text and rows in its recipes. */
export function unpacked(plan: Plan): object {
  const entries = Object.entries(plan).map(([name, value]) => [name, Array.isArray(value) ? value.map(opened) : value]);
  return Object.fromEntries(entries);
}
