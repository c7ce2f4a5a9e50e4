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

const tables = new Map<string, object>();

/** The rows that the build read from a file of data/. */
async function loadRows(name: string, onProgress?: OnProgress): Promise<object> {
  if (!tables.has(name)) {
    onProgress?.(0);
    tables.set(name, JSON.parse(await loadPart<string>(`data-${name}-rows`)));
  }
  return tables.get(name)!;
}

/** The plan, with a file's text in place of each `text: { asset }` in its recipes, and its rows for each `asset`. */
export async function withAssets<Whole extends Partial<Plan>>(plan: Whole, onProgress?: OnProgress): Promise<Whole> {
  const whole: Record<string, unknown> = { ...plan };
  const fill = async (set: string) => {
    const [first, ...later] = (whole[set] ?? []) as { asset?: string; text?: { asset?: string } }[];
    if (first?.asset) whole[set] = [{ ...first, ...(await loadRows(first.asset, onProgress)) }, ...later];
    if (first?.text?.asset) whole[set] = [{ ...first, text: await loadAsset(first.text.asset, onProgress) }, ...later];
  };
  for (const set of ["data", "test", "validation"]) await fill(set);
  return whole as Whole;
}
