// The two ways to write a neuron's offset and the two ways to write δ, and the symbols that formulas use.
import { type Content, html, select, type Stage } from "#kit";

export const OFFSETS = ["bias", "threshold"] as const;
export const DIFFERENCES = ["output-target", "target-output"] as const;

export interface Notation {
  offset: (typeof OFFSETS)[number];
  difference: (typeof DIFFERENCES)[number];
}

/** What the engine's bias, and its δ = ∂E/∂net, are multiplied by. */
export const offsetSign = ({ offset }: Notation) => (offset === "bias" ? 1 : -1);
export const deltaSign = ({ difference }: Notation) => (difference === "output-target" ? 1 : -1);

/** Formulas are text in which `w{2|1,3}` is w with the layer above and its place below. */
export const symbols = {
  input: (unit: number) => `x{|${unit + 1}}`,
  target: (unit: number) => `t{|${unit + 1}}`,
  net: (layer: number, unit: number) => `net{${layer + 1}|${unit + 1}}`,
  /** The layer before the first is the inputs. */
  output: (layer: number, unit: number) => (layer < 0 ? `x{|${unit + 1}}` : `y{${layer + 1}|${unit + 1}}`),
  delta: (layer: number, unit: number) => `δ{${layer + 1}|${unit + 1}}`,
  weight: (notation: Notation, layer: number, unit: number, from?: number) =>
    from === undefined
      ? `${notation.offset === "bias" ? "b" : "θ"}{${layer + 1}|${unit + 1}}`
      : `w{${layer + 1}|${unit + 1},${from + 1}}`,
};

export function typeset(formula: string): Content {
  // A line may break between factors, but not within a short bracket or after a fraction's stroke.
  const bound = formula.replace(/\([^()]{1,22}\)|\/ /g, (group) => group.replace(/ /g, "\u00a0"));
  return bound.split(/([a-zEδθ]+\{.*?\})/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [name, layer, place] = piece.split(/[{|}]/);
    // prettier-ignore
    return html`<span class="symbol"><i>${name}</i><span><sup>${layer && `(${layer})`}</sup><sub>${place}</sub></span></span>`;
  });
}

export function notationControls<Settings>(
  stage: Stage<Settings>,
  notation: Notation,
  onChange: (change: Partial<Notation>) => unknown,
): Content {
  const { t } = stage;
  const choice = (name: keyof Notation, values: readonly string[]) =>
    select({
      label: t(`setting.${name}`),
      value: notation[name] as string,
      options: values.map((value) => ({ value, label: t(`choice.${name}.${value}`) })),
      onChange: (value) => onChange({ [name]: value }),
    });
  return [choice("offset", OFFSETS), choice("difference", DIFFERENCES)];
}
