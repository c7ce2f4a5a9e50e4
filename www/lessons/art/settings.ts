import { setting, type StageOf } from "#kit";
import { drawing, isDrawingList } from "../../views/patterns.ts";

export const SIDE = 5;
export const UNITS = SIDE * SIDE;
export const MAX_DRAWN = 12;

const PRESETS = {
  /** E, F, O, C, T, I and H. */
  letters: [
    "##### #.... ####. #.... #####",
    "##### #.... ####. #.... #....",
    "##### #...# #...# #...# #####",
    "##### #.... #.... #.... #####",
    "##### ..#.. ..#.. ..#.. ..#..",
    "##### ..#.. ..#.. ..#.. #####",
    "#...# #...# ##### #...# #...#",
  ].map(drawing),
  /** A cross, a plus and a frame; then each with one flaw, and with several. */
  shapes: [
    "#...# .#.#. ..#.. .#.#. #...#",
    "..#.. ..#.. ##### ..#.. ..#..",
    "##### #...# #...# #...# #####",
    "#...# .#.#. ..#.. .#.#. #..#.",
    "..#.. ..#.. ####. ..#.# ..#..",
    "##.## #...# #...# #..## #####",
    "#.... .#.## ..#.. ##.#. ....#",
    "...#. ..#.. ##### ..#.. .#...",
    ".###. #...# #.#.# #...# .###.",
  ].map(drawing),
};

export const settings = {
  preset: setting.choice("letters", ["letters", "shapes"]),
  /** The student's own patterns, which follow the preset's. */
  drawn: setting.data<string[]>([], (value) => isDrawingList(value, UNITS, 0, MAX_DRAWN)),
  vigilance: setting.slider(0.7, 0, 1, 0.05),
  choice: setting.scale(0.5, [0.01, 0.1, 0.5, 1, 3, 10]),
  staged: setting.flag(true),
};

export type ArtStage = StageOf<typeof settings>;

export const patternsOf = ({ preset, drawn }: ArtStage["settings"]) => [...PRESETS[preset], ...drawn];
