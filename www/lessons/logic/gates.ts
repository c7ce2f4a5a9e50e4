// The gates, and the threshold units that are set to compute them.
import { isLike, type Layer, type Palette, type Range, setting, type StageOf } from "#kit";

/**
 * Each unit is its weights and then its threshold; the last unit is the output. Of two units, the output
 * weighs both inputs and the first unit. Of three, it weighs only the other two.
 */
export type Units = number[][];

export const GATES = { and: [0, 0, 0, 1], or: [0, 1, 1, 1], xor: [0, 1, 1, 0] };
export type Gate = keyof typeof GATES;
export const LARGEST_WEIGHT = 100;

const isUnits = (value: unknown) =>
  isLike(value, [[0]]) &&
  ["3", "3,4", "3,3,3"].includes(String((value as Units).map((unit) => unit.length))) &&
  (value as Units).flat().every((number) => Math.abs(number) <= LARGEST_WEIGHT);

export const settings = {
  gate: setting.choice("and", ["and", "or", "xor"]),
  coding: setting.choice("binary", ["binary", "bipolar"]),
  units: setting.data<Units>([[1, 1, 0.5]], isUnits),
};

export type LogicStage = StageOf<typeof settings>;
type Coding = LogicStage["settings"]["coding"];

export const lowOf = (coding: Coding) => (coding === "binary" ? 0 : -1);
export const spanOf = (coding: Coding): Range => (coding === "binary" ? [-0.6, 1.6] : [-2.2, 2.2]);
export const cornersOf = (coding: Coding) => [lowOf(coding), 1].flatMap((a) => [lowOf(coding), 1].map((b) => [a, b]));
export const targetsOf = (gate: Gate, coding: Coding) => GATES[gate].map((on) => on || lowOf(coding));

/** Where a network of one, two or three units starts: not yet XOR. */
export const STARTS: Units[] = [
  [[1, 1, 0.5]],
  [
    [1, 1, 2.25],
    [1, 1, -2, 0.5],
  ],
  [
    [1, 0.2, 0.5],
    [1, 1, 1.5],
    [1, -1, 0.5],
  ],
];

/** The textbook's answer, with `count` units where the gate can use them. */
export function solution(gate: Gate, coding: Coding, count: number): Units {
  const [and, or] = [
    [1, 1, 1.5],
    [1, 1, coding === "binary" ? 0.5 : -0.5],
  ];
  if (gate !== "xor") return [gate === "and" ? and : or];
  return count === 3 ? [or, and, [1, -1, 0.5]] : [and, [1, 1, -2, 0.5]];
}

/** As ordinary layers. Where the output sees the inputs directly, two more units hand them on unchanged. */
export function layersOf(units: Units, coding: Coding): Layer[] {
  const layer = (rows: Units) => ({ w: rows.map((unit) => unit.slice(0, -1)), b: rows.map((unit) => -unit.at(-1)!) });
  const halfway = (1 + lowOf(coding)) / 2;
  const relays =
    units.length === 2
      ? [
          [1, 0, halfway],
          [0, 1, halfway],
        ]
      : [];
  return [[...relays, ...units.slice(0, -1)], units.slice(-1)].filter((rows) => rows.length).map(layer);
}

export const unitNames = (units: Units) => [["y"], ["h", "y"], ["h₁", "h₂", "y"]][units.length - 1];

export const unitColour = (palette: Palette, units: Units, unit: number) =>
  unit === units.length - 1 ? palette.ink : palette.classes[2 + unit];

/** What a unit's weights act on. */
export const sourcesOf = (units: Units, unit: number) =>
  unit === 2 ? ["h₁", "h₂"] : ["x₁", "x₂", "h"].slice(0, units[unit].length - 1);

export interface Row {
  /** By name: the inputs and every unit's output. */
  values: Record<string, number>;
  net: number;
  target: number;
  right: boolean;
}

/** The truth table, as the engine computed it. */
export function rowsOf(stage: LogicStage): Row[] | undefined {
  const { gate, coding, units } = stage.shown;
  const layers = stage.probe<number[][][]>("units", { inputs: cornersOf(coding) });
  const nets = stage.probe<{ outputs: number[][] }>("predict", {}, { run: "nets" });
  if (!layers || !nets) return undefined;
  return cornersOf(coding).map(([first, second], row) => {
    const outputs = layers.flatMap((layer) => layer[row]).slice(-units.length);
    const named = unitNames(units).map((name, unit) => [name, outputs[unit]]);
    const target = targetsOf(gate, coding)[row];
    const values = { "x₁": first, "x₂": second, ...Object.fromEntries(named) };
    return { values, net: Number(nets.outputs[row][0].toFixed(6)), target, right: values.y === target };
  });
}

export const selection = (stage: LogicStage) => stage.local("selection", { row: 1 });

export const setUnit = (stage: LogicStage, unit: number, numbers: number[]) =>
  stage.set({ units: stage.settings.units.map((old, place) => (place === unit ? numbers : old)) });
