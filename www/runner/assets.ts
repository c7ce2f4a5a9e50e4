// What a plan needs that the script does not carry: files of data/, and families of models.
import site from "generated:site";
import { loadFamiliesOf } from "../api/engine.ts";
import { loadPart } from "../frame/parts.ts";
import { type PackedText, textOf } from "./packed-text.ts";
import type { Plan, Recipe, SimulationPlan, TrainingPlan } from "./protocol.ts";

export type OnProgress = (share: number) => void;

const SETS = ["data", "test", "validation"] as const;

const arrived = new Map<string, PackedText>();

/** A file comes in pieces, so that there is progress to show. */
async function loadPieces(name: string, onProgress?: OnProgress): Promise<PackedText> {
  if (!arrived.has(name)) {
    const count = site.assets[name] ?? 1;
    let done = 0;
    onProgress?.(0);
    const pieces = Array.from({ length: count }, (_, piece) =>
      loadPart<string>(`data-${name}-${piece}`).finally(() => onProgress?.(++done / count)),
    );
    arrived.set(name, { asset: name, pieces: await Promise.all(pieces) });
  }
  return arrived.get(name)!;
}

/** The text of a file of data/, named without its ending. */
export const loadAsset = async (name: string, onProgress?: OnProgress) => textOf(await loadPieces(name, onProgress));

async function withFile(recipe: Recipe, onProgress?: OnProgress): Promise<Recipe> {
  const { make, asset, text } = recipe as { make: string; asset?: string; text?: { asset?: string } };
  if (make === "rows" && asset) return { ...recipe, readAhead: await loadPieces(`${asset}-rows`, onProgress) };
  return text?.asset ? { ...recipe, text: await loadPieces(text.asset, onProgress) } : recipe;
}

/** Loads all that the plan names side by side, and gives it with each file in its recipe. */
export async function supplied<Whole extends Partial<Plan>>(plan: Whole, onProgress?: OnProgress): Promise<Whole> {
  const whole: Partial<TrainingPlan & SimulationPlan> = { ...plan };
  const recipes = SETS.flatMap((set) => whole[set] ?? []);
  const names = [whole.network?.model, whole.simulation, whole.options?.model, ...recipes.map(({ make }) => make)];
  const fill = async () => {
    for (const set of SETS) {
      const [first, ...later] = whole[set] ?? [];
      if (first) whole[set] = [await withFile(first, onProgress), ...later];
    }
  };
  await Promise.all([fill(), loadFamiliesOf(names.filter((name) => typeof name === "string"))]);
  return whole as Whole;
}
