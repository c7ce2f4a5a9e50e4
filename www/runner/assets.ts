// The files of data/, which load on demand in pieces, so that there is progress to show.
import { strFromU8 } from "fflate";
import site from "generated:site";
import { unpack } from "../api/packed.ts";
import { loadPart } from "../frame/parts.ts";
import type { Plan } from "./protocol.ts";

export type OnProgress = (share: number) => void;

const texts = new Map<string, string>();

/** The text of a file of data/, named without its ending. */
export async function loadAsset(name: string, onProgress?: OnProgress): Promise<string> {
  if (texts.has(name)) return texts.get(name)!;
  const count = site.assets[name] ?? 1;
  let arrived = 0;
  onProgress?.(0);
  const pieces = Array.from({ length: count }, async (_, piece) => {
    const text = strFromU8(unpack(await loadPart<string>(`data-${name}-${piece}`)));
    onProgress?.(++arrived / count);
    return text;
  });
  texts.set(name, (await Promise.all(pieces)).join(""));
  return texts.get(name)!;
}

/** The plan, with the file's text in place of each `text: { asset }` in its recipes. */
export async function withAssets<Whole extends Partial<Plan>>(plan: Whole, onProgress?: OnProgress): Promise<Whole> {
  const whole: Record<string, unknown> = { ...plan };
  for (const set of ["data", "test", "validation"]) {
    const recipes = whole[set] as { text?: { asset?: string } }[] | undefined;
    const asset = recipes?.[0]?.text?.asset;
    if (asset) whole[set] = [{ ...recipes[0], text: await loadAsset(asset, onProgress) }, ...recipes.slice(1)];
  }
  return whole as Whole;
}
