// What the writers of stand-alone code share.
import type { Layer } from "../models/shapes.ts";
import type { Scaler } from "../types.ts";

export type Activation =
  "sigmoid" | "tanh" | "linear" | "relu" | "softmax" | "step" | "strict-step" | "sign" | "strict-sign" | "winner";

/** A trained feed-forward network, as plain data. */
export interface Program {
  layers: (Layer & { activation: Activation })[];
  inputScaling: Scaler;
  targetScaling: Scaler;
  inputNames: string[];
  outputNames: string[];
  classes: string[];
  /** With one output fewer than classes: the first class wins unless an output passes this. */
  threshold?: number;
}

/** The shortest text that reads back as the same double, and never as an integer. */
export const literal = (value: number) => (/[.e]/.test(String(value)) ? String(value) : `${value}.0`);

/** Numbers between commas, a few to a line, since compilers limit a line's length. */
export function listed(values: readonly number[], lineBreak: string): string {
  const lines = [];
  for (let from = 0; from < values.length; from += 4)
    lines.push(
      values
        .slice(from, from + 4)
        .map(literal)
        .join(", "),
    );
  return lines.join(`,${lineBreak}`);
}

/** Only characters that can neither end a comment nor continue it, in any of the languages. */
const harmless = (name: string) => name.replace(/[^\p{L}\p{N} _=.,()[\]+<>°-]/gu, "_").slice(0, 60);

/** The lines of the opening comment that say what goes in and what comes out. */
export function description({ layers, inputNames, outputNames }: Program): string[] {
  const numbered = (names: string[]) => names.map((name, place) => `  ${place + 1}. ${harmless(name)}`.trimEnd());
  const sizes = [inputNames.length, ...layers.map(({ b }) => b.length)].join("-");
  return [
    `A ${sizes} network trained with Neuroslate. Its scaling is built in, so values are in the table's units.`,
    ...(inputNames.some((name) => name.includes("="))
      ? ["An input named column=word is 1 where the column holds that word, and else 0."]
      : []),
    "",
    "Inputs:",
    ...numbered(inputNames),
    "Outputs:",
    ...numbered(outputNames),
  ];
}

export const usedActivations = ({ layers }: Program) => [...new Set(layers.map(({ activation }) => activation))];
export const functionName = (activation: Activation) => activation.replace("-", "_");
