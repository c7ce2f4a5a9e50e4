// Binary pictures for the lessons on memories: as text in settings, as thumbnails, and under a finger.
import { formatNumber, html, mix, nothing, type Palette, type Stage, styled, svg } from "#kit";
import styles from "./patterns.css";

/** Row by row, with "#" for ink and "." for paper. */
export type Drawing = string;

/** From rows that are separated by spaces. */
export const drawing = (rows: string): Drawing => rows.replaceAll(" ", "");
export const blank = (units: number): Drawing => ".".repeat(units);
export const toDrawing = (values: readonly number[]): Drawing => values.map((on) => (on > 0 ? "#" : ".")).join("");
export const toValues = (picture: Drawing, off = -1) => [...picture].map((cell) => (cell === "#" ? 1 : off));

export const isDrawing = (value: unknown, units: number) =>
  typeof value === "string" && value.length === units && !/[^#.]/.test(value);

export const isDrawingList = (value: unknown, units: number, least: number, most: number) =>
  Array.isArray(value) &&
  value.length >= least &&
  value.length <= most &&
  value.every((entry) => isDrawing(entry, units));

export const painted = (picture: Drawing, cells: readonly number[], on: boolean): Drawing =>
  [...picture].map((cell, unit) => (cells.includes(unit) ? (on ? "#" : ".") : cell)).join("");

/** Doubles each unit of ±1 that differs from `wanted`, for `lit` to pick out. */
export const against = (state: readonly number[], wanted?: readonly number[]) =>
  state.map((value, unit) => (wanted && value !== wanted[unit] ? 2 * value : value));

/** The colour of a unit: blue when on, and orange where `against` found it wrong. */
export function lit(value: number, { positive, negative, well }: Palette): string {
  if (Math.abs(value) > 1) return mix(well, negative, value > 0 ? 1 : 0.3);
  return value > 0 ? positive : well;
}

/** Waits at the start of the new run, which would otherwise wipe out a drawing stroke by stroke. */
export function setAndWait<Settings>(stage: Stage<Settings>, changes: Partial<Settings>): Promise<boolean> {
  void stage.reset();
  return stage.set(changes);
}

/** A decoration: what holds it gives the words. */
export function thumbnail(picture: Drawing, columns: number) {
  const square = (cell: string, unit: number) =>
    cell === "#" ? `M${unit % columns} ${Math.floor(unit / columns)}h1v1h-1z` : "";
  return html`<svg class="thumbnail" viewBox="0 0 ${columns} ${picture.length / columns}" aria-hidden="true">
    ${svg`<path d=${[...picture].map(square).join("")} />`}
  </svg>`;
}

export interface Tile {
  picture: Drawing;
  columns: number;
  label: string;
  pressed?: boolean;
  /** Of the ink. */
  colour?: string;
  /** Puts a cross on its corner. */
  lost?: boolean;
  /** Stands under the picture, in short. `label` says it in full. */
  caption?: unknown;
  onClick(): unknown;
}

export const tile = ({ picture, columns, label, pressed, colour, lost, caption = nothing, onClick }: Tile) =>
  html`<div class="tile ${lost ? "lost" : ""}" .style=${colour ? `--drawing:${colour}` : ""}>
    ${thumbnail(picture, columns)}
    <div aria-hidden="true">${caption}</div>
    <button aria-label=${label} aria-pressed=${!!pressed} @click=${() => onClick()}></button>
  </div>`;

/** Brings the styles of thumbnails, tiles and their `shelf`. */
export const withPatterns = (content: unknown) => styled(styles, content);

export const signed = (value: number) => (value > 0 ? "+" : "") + formatNumber(value);

/** The first products of a net input, as they would be typed on a calculator. */
export function firstTerms(weights: readonly number[], state: readonly number[], count = 2): string {
  const units = weights.flatMap((weight, unit) => (Math.abs(weight) > 1e-9 ? [unit] : [])).slice(0, count);
  return [...units.map((unit) => `(${formatNumber(weights[unit], 2)})(${signed(state[unit])})`), "…"].join(" + ");
}

export const PICTURE_SIDE = 10;

/** A house, a moon, two notes and a cat. They overlap little, as Hebb's rule needs. */
export const PICTURES = [
  "....##.... ...####... ..######.. .########. ########## .##....##. .##....##. .##....##. .##....##. .########.",
  "...#####.. .#####.... .####..... ####...... ####...... ####...... #####....# .######### .########. ...####...",
  "...####### ...####### ...##...## ...##...## ...##...## ...##...## .####.#### #####.#### #####.#### .###...##.",
  "##......## ###....### ########## ########## ##..##..## ##..##..## ########## ####..#### .########. ..######..",
].map(drawing);

/** B, C, E, F, H and P, which share most of their ink. */
export const LETTERS = [
  ".#######.. .########. .##....##. .##....##. .#######.. .#######.. .##....##. .##....##. .########. .#######..",
  "..######.. .########. .##....##. .##....... .##....... .##....... .##....... .##....##. .########. ..######..",
  ".########. .########. .##....... .##....... .#######.. .#######.. .##....... .##....... .########. .########.",
  ".########. .########. .##....... .##....... .#######.. .#######.. .##....... .##....... .##....... .##.......",
  ".##....##. .##....##. .##....##. .##....##. .########. .########. .##....##. .##....##. .##....##. .##....##.",
  ".#######.. .########. .##....##. .##....##. .########. .#######.. .##....... .##....... .##....... .##.......",
].map(drawing);
