// A trained feed-forward network as a stand-alone function.
import { c } from "../code/c.ts";
import { octave } from "../code/octave.ts";
import type { Activation, Program } from "../code/program.ts";
import { python } from "../code/python.ts";
import type { Layer } from "../models/shapes.ts";
import type { CodeLanguage, NetworkSummary, Scaler } from "../types.ts";

const filled = ({ offsets, units }: Partial<Scaler> = {}, count: number): Scaler =>
  offsets?.length && units ? { offsets, units } : { offsets: Array(count).fill(0), units: Array(count).fill(1) };

const namesOr = (names: string[] | undefined, count: number, letter: string) =>
  names?.length === count ? names : Array.from({ length: count }, (_, place) => `${letter}${place + 1}`);

export function writeCode(
  language: CodeLanguage,
  weights: Layer[],
  activations: string[],
  { data, settings }: NetworkSummary,
) {
  const [inputs, outputs] = [weights[0].w[0].length, weights[weights.length - 1].b.length];
  const classes = data?.classes ?? [];
  const strictly = (name: string) =>
    settings.outputAtZero === 0 && /^s(tep|ign)$/.test(name) ? `strict-${name}` : name;
  const middle = /^(tanh|sign)$/.test(activations[activations.length - 1]) ? 0 : 0.5;
  const program: Program = {
    layers: weights.map((layer, place) => ({ ...layer, activation: strictly(activations[place]) as Activation })),
    inputScaling: filled(data?.inputScaling, inputs),
    targetScaling: filled(data?.targetScaling, outputs),
    inputNames: namesOr(data?.inputNames, inputs, "x"),
    outputNames: namesOr(classes.length ? classes.slice(-outputs) : data?.targetNames, outputs, "y"),
    classes,
    threshold: classes.length > outputs ? middle : undefined,
  };
  return { octave, python, c }[language](program);
}
