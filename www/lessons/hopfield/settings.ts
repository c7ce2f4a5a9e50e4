import { setting, type StageOf } from "#kit";
import { isDrawing, isDrawingList, LETTERS, PICTURE_SIDE, PICTURES } from "../../views/patterns.ts";

export const SIDE = PICTURE_SIDE;
export const UNITS = SIDE * SIDE;
export const MAX_PATTERNS = 12;
export const NOISE = 0.25;
export const VIEWS = ["energy", "overlaps", "weights", "capacity"] as const;

/** Each set comes with a rule that can hold it, and with noise that leaves its patterns distinct. */
export const PRESETS = {
  pictures: { patterns: PICTURES, storage: "hebbian", noise: NOISE },
  letters: { patterns: LETTERS, storage: "pseudo-inverse", noise: 0.08 },
} as const;

export const settings = {
  patterns: setting.data(PICTURES, (value) => isDrawingList(value, UNITS, 1, MAX_PATTERNS)),
  /** The stored pattern that the cue is made from. */
  chosen: setting.data(3, (value) => Number.isInteger(value) && (value as number) >= 0),
  /** A painted cue, which comes before `start`. */
  drawn: setting.data("", (value) => value === "" || isDrawing(value, UNITS)),
  start: setting.choice("pattern", ["pattern", "inverse", "mixture", "oscillating"]),
  noise: setting.slider(NOISE, 0, 0.5, 0.01),
  storage: setting.choice("hebbian", ["hebbian", "pseudo-inverse"]),
  update: setting.choice("asynchronous", ["asynchronous", "synchronous"]),
  cut: setting.slider(0, 0, 0.95, 0.05),
  asymmetry: setting.slider(0, 0, 2, 0.1),
  selfWeight: setting.slider(0, -1.5, 1.5, 0.1),
  view: setting.choice("energy", VIEWS),
  seed: setting.seed(),
};

export type HopfieldStage = StageOf<typeof settings>;

export const chosenOf = ({ chosen, patterns }: HopfieldStage["settings"]) => Math.min(chosen, patterns.length - 1);
