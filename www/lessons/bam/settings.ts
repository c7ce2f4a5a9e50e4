import { setting, type StageOf } from "#kit";
import { drawing, isDrawing, isDrawingList, LETTERS, PICTURE_SIDE, PICTURES } from "../../views/patterns.ts";

/** The two layers, by the names that the engine gives them. */
export const LAYERS = [
  { name: "inputs", symbol: "x", columns: PICTURE_SIDE, units: PICTURE_SIDE ** 2 },
  { name: "targets", symbol: "y", columns: 6, units: 42 },
] as const;
export const MAX_PAIRS = 8;
export const NOISE = 0.2;

/** L, X, J and Y, which overlap little. */
const LABELS = [
  "##.... ##.... ##.... ##.... ##.... ###### ######",
  "##..## ##..## .####. ..##.. .####. ##..## ##..##",
  "....## ....## ....## ....## ##..## ###### .####.",
  "##..## ##..## ##..## .####. ..##.. ..##.. ..##..",
].map(drawing);

const SMALL_LETTERS = [
  "##.... ##.... #####. ##..## ##..## ##..## #####.",
  "...... ...... .##### ##.... ##.... ##.... .#####",
  "...... ...... .####. ##..## ###### ##.... .####.",
  "..###. .##... #####. .##... .##... .##... .##...",
  "##.... ##.... #####. ##..## ##..## ##..## ##..##",
  "...... #####. ##..## ##..## #####. ##.... ##....",
].map(drawing);

/** Each set comes with a rule that can hold it, and with noise that leaves its patterns distinct. */
export const PRESETS = {
  pictures: { pairs: { inputs: PICTURES, targets: LABELS }, storage: "hebbian", noise: NOISE },
  letters: { pairs: { inputs: LETTERS, targets: SMALL_LETTERS }, storage: "corrected", noise: 0.04 },
} as const;

type Pairs = Record<(typeof LAYERS)[number]["name"], string[]>;

const isPairs = (value: unknown) => {
  const pairs = value as Pairs | null;
  const fits = LAYERS.every(({ name, units }) => isDrawingList(pairs?.[name], units, 1, MAX_PAIRS));
  return fits && pairs!.inputs.length === pairs!.targets.length;
};

export const settings = {
  pairs: setting.data<Pairs>(PRESETS.pictures.pairs, isPairs),
  /** The stored pair that the cue is made from. */
  chosen: setting.data(3, (value) => Number.isInteger(value) && (value as number) >= 0),
  /** A painted cue. It counts only while it fits the layer that `from` names. */
  drawn: setting.data("", (value) => value === "" || LAYERS.some(({ units }) => isDrawing(value, units))),
  from: setting.choice("inputs", ["inputs", "targets"]),
  noise: setting.slider(NOISE, 0, 0.5, 0.01),
  storage: setting.choice("hebbian", ["hebbian", "corrected"]),
  seed: setting.seed(),
};

export type BamStage = StageOf<typeof settings>;

export function cueOf({ pairs, chosen, drawn, from }: BamStage["settings"]) {
  const pair = Math.min(chosen, pairs[from].length - 1);
  const stored = pairs[from][pair];
  return drawn.length === stored.length ? { picture: drawn } : { picture: stored, pair };
}
