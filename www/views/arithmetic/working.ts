// Each number of a step as a formula, then with the numbers put in. The results are the engine's own.
import { formatNumber, range } from "#kit";
import type { BpInspection } from "../../api/models/bp.ts";
import { deltaSign, type Notation, offsetSign, symbols } from "./notation.ts";
import type { Stop } from "./route.ts";

export type TracedStep = Required<BpInspection>;

export interface Line {
  /** Names the result whatever the notation. Lines that follow from one result share its key. */
  key: string;
  symbol: string;
  rule: string;
  numbers: string;
  value: number;
  /** The words that say why the formula does not give the value. */
  note?: string;
}

export const DIGITS = 6;
/** A longer sum shows its largest terms, and the rest as one number. */
const LONGEST_SUM = 8;
const LARGEST_TERMS = 5;

export const keyOf = (quantity: string, ...place: (number | undefined)[]) => [quantity, ...place].join(" ").trim();

export function operand(value: number, digits = DIGITS): string {
  const text = formatNumber(value, digits);
  return value < 0 ? `(${text})` : text;
}

/** Single precision and a different order of adding both stay within this. */
const agree = (one: number, other: number) => Math.abs(one - other) <= 1e-4 * Math.abs(other) + 1e-12;

/** A factor of a formula: how it is written, how it is put in, and what it is worth. */
interface Term {
  rule: string;
  numbers: string;
  value: number;
}

const constant = (value: number, rule = formatNumber(value, DIGITS)): Term => ({
  rule,
  numbers: operand(value),
  value,
});

const product = (...factors: Term[]): Term => ({
  rule: factors.map(({ rule }) => rule).join(" · "),
  numbers: factors.map(({ numbers }) => numbers).join(" × "),
  value: factors.reduce((all, { value }) => all * value, 1),
});

/** `shape` writes the same expression around symbols and around numbers. */
const around = (value: number, shape: (...texts: string[]) => string, ...terms: Term[]): Term => ({
  rule: shape(...terms.map(({ rule }) => rule)),
  numbers: shape(...terms.map(({ numbers }) => numbers)),
  value,
});

const bracketed = (term: Term) => around(term.value, (text) => `(${text})`, term);
const signed = (sign: number, term: Term) => (sign > 0 ? term : around(-term.value, (text) => `−${text}`, term));
const minus = (one: Term, other: Term) => around(one.value - other.value, (a, b) => `${a} − ${b}`, one, other);

function sum(terms: Term[], value = terms.reduce((all, term) => all + term.value, 0), partial = false): Term {
  const join = (...texts: string[]) => texts.join(" + ");
  if (terms.length <= LONGEST_SUM && !partial) return around(value, join, ...terms);
  const largest = [...terms].sort((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, LARGEST_TERMS);
  const shown = terms.filter((term) => largest.includes(term));
  const rest = shown.reduce((left, term) => left - term.value, value);
  return around(value, join, ...shown, { rule: "…", numbers: `[${formatNumber(rest, DIGITS)}]`, value: rest });
}

const line = (
  key: string,
  symbol: string,
  { rule, numbers, value: worked }: Term,
  value: number,
  note?: string,
): Line => ({
  key,
  symbol,
  rule,
  numbers,
  value: value + 0,
  note: agree(worked, value) ? undefined : note,
});

export class Working {
  readonly lastLayer: number;
  /** The rows of the batch, of which a very large one lists only some. */
  readonly batchRows: number;
  readonly isWholeBatch: boolean;

  /** A result that is not `known` yet stays a symbol wherever it is needed. */
  constructor(
    readonly step: TracedStep,
    readonly row: number,
    readonly notation: Notation,
    readonly known: (key: string) => boolean = () => true,
  ) {
    this.lastLayer = step.layers.length - 1;
    this.isWholeBatch = step.batchSize <= 128;
    this.batchRows = this.isWholeBatch ? step.rows.length : step.batchSize;
  }

  #result(key: string, symbol: string, value: number): Term {
    return this.known(key) ? constant(value, symbol) : { rule: symbol, numbers: symbol, value };
  }

  target(unit: number, row = this.row): Term {
    return constant(this.step.targets[row][unit], symbols.target(unit));
  }

  net(layer: number, unit: number): Term {
    const value = this.step.layers[layer].net[this.row][unit];
    // Tenths that cancel on paper leave a trace of rounding in binary.
    return this.#result(keyOf("net", layer, unit), symbols.net(layer, unit), Math.abs(value) < 1e-15 ? 0 : value);
  }

  output(layer: number, unit: number, row = this.row): Term {
    if (layer < 0) return constant(this.step.inputs[row][unit], symbols.input(unit));
    const value = this.step.layers[layer].output[row][unit];
    return this.#result(keyOf("output", layer, unit), symbols.output(layer, unit), value);
  }

  delta(layer: number, unit: number, row = this.row): Term {
    const value = deltaSign(this.notation) * this.step.layers[layer].delta[row][unit];
    return this.#result(keyOf("delta", layer, unit), symbols.delta(layer, unit), value);
  }

  /** From one of the step's tables, with a bias turned into a threshold where the notation has one. */
  entry(table: "weights" | "gradient" | "change", layer: number, unit: number, from?: number): number {
    const { w, b } = this.step.layers[layer][table];
    return from === undefined ? offsetSign(this.notation) * b[unit] : w[unit][from];
  }

  weight(layer: number, unit: number, from?: number): Term {
    return constant(this.entry("weights", layer, unit, from), symbols.weight(this.notation, layer, unit, from));
  }

  lines({ phase, layer, unit, from }: Stop): Line[] {
    if (phase === "forward") return [this.#netLine(layer, unit), this.#outputLine(layer, unit)];
    if (phase === "error") return [this.#errorLine()];
    if (phase === "backward") return [this.#deltaLine(layer, unit)];
    return phase === "update" ? this.#updateLines(layer, unit, from) : [];
  }

  #netLine(layer: number, unit: number): Line {
    const weighted = sum(
      range(this.step.sizes[layer]).map((from) =>
        product(this.weight(layer, unit, from), this.output(layer - 1, from)),
      ),
    );
    const { rule, value } = this.net(layer, unit);
    const sign = offsetSign(this.notation) > 0 ? "+" : "−";
    const whole = around(value, (a, b) => `${a} ${sign} ${b}`, weighted, this.weight(layer, unit));
    return line(keyOf("net", layer, unit), rule, whole, value);
  }

  #outputLine(layer: number, unit: number): Line {
    const [net, { rule, value }] = [this.net(layer, unit), this.output(layer, unit)];
    const bare = (text: string) => text.replace(/^\((.*)\)$/, "$1");
    const power = (other: number) =>
      around(Math.exp(this.net(layer, other).value), (z) => `exp(${bare(z)})`, this.net(layer, other));
    const shapes: Record<string, (net: string) => string> = {
      sigmoid: (z) => `1 / (1 + exp(−${z}))`,
      tanh: (z) => `tanh(${bare(z)})`,
      relu: (z) => `max(0, ${bare(z)})`,
      linear: bare,
    };
    const shape = shapes[this.step.activations[layer]];
    const formula = shape
      ? around(value, shape, net)
      : around(value, (a, b) => `${a} / (${b})`, power(unit), sum(range(this.step.sizes[layer + 1]).map(power)));
    const isOff = this.step.muted.some((part) => part.layer === layer && part.unit === unit && part.from == null);
    return { ...line(keyOf("output", layer, unit), rule, formula, value), note: isOff ? "working.off" : undefined };
  }

  /** What the plain sum of squares, or of logarithms, is multiplied by. */
  #share(): number {
    const { loss, sizes } = this.step;
    if (loss === "sse" || loss === "half-sse") return loss === "sse" ? 1 : 0.5;
    return 1 / (this.batchRows * (loss === "mse" ? sizes[this.lastLayer + 1] : 1));
  }

  #scaled(share: number, term: Term): Term {
    if (share === 1) return term;
    if (share >= 0.5 && Number.isInteger(2 * share)) return product(constant(share, share < 1 ? "½" : undefined), term);
    return around(share * term.value, (text) => `${text} / ${formatNumber(1 / share, DIGITS)}`, term);
  }

  #difference(unit: number): Term {
    const [output, target] = [this.output(this.lastLayer, unit), this.target(unit)];
    return bracketed(deltaSign(this.notation) > 0 ? minus(output, target) : minus(target, output));
  }

  #errorLine(): Line {
    const { loss, sizes, activations, error } = this.step;
    const surprise = (unit: number) => {
      const [output, target] = [this.output(this.lastLayer, unit), this.target(unit)];
      const hit = target.value && target.value * Math.log(output.value);
      if (activations[this.lastLayer] === "softmax") return around(hit, (t, y) => `${t} ln(${y})`, target, output);
      const miss = 1 - target.value && (1 - target.value) * Math.log(1 - output.value);
      return around(hit + miss, (t, y) => `${t} ln(${y}) + (1 − ${t}) ln(1 − ${y})`, target, output);
    };
    const square = (unit: number) =>
      around(this.#difference(unit).value ** 2, (text) => `${text}²`, this.#difference(unit));
    const units = range(sizes[this.lastLayer + 1]);
    const squares = sum(units.map(square));
    const plain =
      loss === "cross-entropy"
        ? signed(-1, bracketed(sum(units.map(surprise))))
        : units.length > 1
          ? bracketed(squares)
          : squares;
    const own = this.#scaled(this.#share(), plain);
    return this.batchRows > 1
      ? line("error", `E{|${this.step.rows[this.row] + 1}}`, own, own.value)
      : line("error", "E", own, error);
  }

  #deltaLine(layer: number, unit: number): Line {
    const { sizes, activations, loss } = this.step;
    const [{ rule, value }, output] = [this.delta(layer, unit), this.output(layer, unit)];
    const errorAt = (other: number) =>
      layer === this.lastLayer
        ? this.#scaled(this.#share() * (loss === "cross-entropy" ? 1 : 2), this.#difference(other))
        : bracketed(
            sum(
              range(sizes[layer + 2]).map((above) =>
                product(this.weight(layer + 1, above, other), this.delta(layer + 1, above)),
              ),
            ),
          );
    const y = output.value;
    const withSlope: Record<string, () => Term> = {
      sigmoid: () =>
        product(
          errorAt(unit),
          output,
          around(1 - y, (text) => `(1 − ${text})`, output),
        ),
      tanh: () =>
        product(errorAt(unit), {
          rule: `(1 − (${output.rule})²)`,
          numbers: `(1 − ${output.numbers}²)`,
          value: 1 - y * y,
        }),
      relu: () => product(errorAt(unit), constant(Number(y > 0), `f′(${symbols.net(layer, unit)})`)),
      linear: () => errorAt(unit),
      softmax: () => {
        const mean = sum(range(sizes[layer + 1]).map((other) => product(this.output(layer, other), errorAt(other))));
        return product(output, bracketed(minus(errorAt(unit), bracketed(mean))));
      },
    };
    // The slope of the output neuron cancels against that of the cross-entropy.
    const cancels = layer === this.lastLayer && loss === "cross-entropy";
    return line(
      keyOf("delta", layer, unit),
      rule,
      withSlope[cancels ? "linear" : activations[layer]](),
      value,
      "working.trick",
    );
  }

  /** δ times the input of the weight, and the sign that makes it the gradient. */
  #pull(layer: number, unit: number, from?: number): { sign: number; term: Term } {
    const sign = deltaSign(this.notation) * (from === undefined ? offsetSign(this.notation) : 1);
    const ofRow = (row: number) =>
      from === undefined
        ? this.delta(layer, unit, row)
        : product(this.delta(layer, unit, row), this.output(layer - 1, from, row));
    if (this.batchRows === 1) return { sign, term: ofRow(0) };
    const total = sign * this.entry("gradient", layer, unit, from);
    const all = bracketed(sum(range(this.step.rows.length).map(ofRow), total, !this.isWholeBatch));
    return { sign, term: { ...all, rule: `Σ ${ofRow(0).rule}` } };
  }

  gradientLine({ layer, unit, from }: Stop): Line {
    const { sign, term } = this.#pull(layer, unit, from);
    const symbol = `∂E/∂${this.weight(layer, unit, from).rule}`;
    const value = this.entry("gradient", layer, unit, from);
    return line(keyOf("change", layer, unit, from), symbol, signed(sign, term), value, "working.link-off");
  }

  #updateLines(layer: number, unit: number, from?: number): Line[] {
    const [key, weight] = [keyOf("change", layer, unit, from), this.weight(layer, unit, from)];
    const change = this.#result(key, `Δ${weight.rule}`, this.entry("change", layer, unit, from));
    const gradient = this.gradientLine({ phase: "update", layer, unit, from });
    // A batch's sum is long, and stands in full beside the numerical gradient.
    const { sign, term } =
      this.batchRows > 1 ? { sign: 1, term: constant(gradient.value, gradient.symbol) } : this.#pull(layer, unit, from);
    const descent = signed(-sign, product(constant(this.step.learningRate, "η"), term));
    // The change is a difference of two weights, so it carries their rounding.
    const isDescent =
      this.step.method === "gd" &&
      (agree(descent.value, change.value) || Math.abs(descent.value - change.value) < 1e-7 * Math.abs(weight.value));
    const moved = around(
      weight.value + change.value,
      (a, b) => `${a} + ${b}`,
      { ...weight, rule: `${weight.rule}(n)` },
      change,
    );
    return [
      isDescent
        ? line(key, change.rule, descent, change.value)
        : {
            key,
            symbol: change.rule,
            rule: "",
            numbers: "",
            value: change.value,
            note: this.step.method === "gd" ? "working.decay" : "working.method",
          },
      line(key, `${weight.rule}(n+1)`, moved, moved.value),
    ];
  }
}
