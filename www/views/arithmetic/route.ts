// The order in which one sample's numbers are worked out: forward, the error, backward, then each weight.
import { range } from "#kit";

export const PHASES = ["sample", "forward", "error", "backward", "update", "check"] as const;
export type Phase = (typeof PHASES)[number];

/** `layer` counts layers of weights from 0. An update without `from` is the bias's. */
export interface Stop {
  phase: Phase;
  layer: number;
  unit: number;
  from?: number;
}

/** One neuron's stops in one phase. A wide network has too many weights to list a stop for each. */
interface Leg extends Stop {
  first: number;
  count: number;
}

export class Route {
  readonly #legs: Leg[] = [];
  length = 0;

  constructor(readonly sizes: readonly number[]) {
    const forward = range(sizes.length - 1);
    const backward = [...forward].reverse();
    const add = (phase: Phase, layer = -1, unit = -1) => {
      const count = phase === "update" ? sizes[layer] + 1 : 1;
      this.#legs.push({ phase, layer, unit, first: this.length, count });
      this.length += count;
    };
    const addNeurons = (phase: Phase, layers: number[]) =>
      layers.forEach((layer) => range(sizes[layer + 1]).forEach((unit) => add(phase, layer, unit)));
    add("sample");
    addNeurons("forward", forward);
    add("error");
    addNeurons("backward", backward);
    addNeurons("update", backward);
    add("check");
  }

  at(index: number): Stop {
    const leg = this.#legs.find(({ first, count }) => index < first + count) ?? this.#legs[0];
    const { phase, layer, unit, first, count } = leg;
    return { phase, layer, unit, from: index - first < count - 1 ? index - first : undefined };
  }

  indexOf({ phase, layer, unit, from }: Stop): number {
    const leg = this.#legs.find((leg) => leg.phase === phase && leg.layer === layer && leg.unit === unit)!;
    return leg.first + (phase === "update" ? (from ?? leg.count - 1) : 0);
  }

  startOf(phase: Phase): number {
    return this.#legs.find((leg) => leg.phase === phase)!.first;
  }
}
