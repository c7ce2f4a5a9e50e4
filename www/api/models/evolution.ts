import { given, only, seeded, tool } from "../engine.ts";
import { NeuroslateError } from "../errors.ts";
import type { Rows, SimulationTypes } from "./shapes.ts";

/** How one generation makes the next. Each of these may change between generations. */
export interface BreedingOptions {
  population?: number;
  selection?: "roulette" | "tournament";
  tournamentSize?: number;
  /** `blend` is for real genes only, and `order` is the one for permutations. */
  crossover?: "one-point" | "two-point" | "uniform" | "blend" | "order" | null;
  crossoverRate?: number;
  /** The chance that a gene mutates; for a permutation, that a stretch of it is reversed. */
  mutationRate?: number | null;
  /** The standard deviation of a real gene's largest mutations, as a share of its range. */
  mutationSize?: number;
  /** How many of the fittest pass on unchanged. */
  elite?: number;
}

export interface Individual {
  /** Its position in its generation. */
  member: number;
  genes: number[];
  /** What the genes stand for, as the fitness function sees it. */
  values: number[];
  fitness: number;
}

/** An individual with the story of its making, which the elite and the first generation lack. */
export interface Birth extends Individual {
  /** It began as a copy of the first, and was crossed with the second. */
  parents?: [Individual, Individual];
  /** The chance of each member of the parents' generation to be picked. */
  chances?: number[];
  crossed?: boolean;
  /** The genes `from` up to `to` came from the second parent. Null where the crossover makes no cuts. */
  cuts?: [from: number, to: number] | null;
  unmutated?: number[];
}

export interface Generation {
  generation: number;
  fitness: number[];
  meanFitness: number;
  best: Individual;
  /** The fittest of the children that crossover and mutation both changed, or else of the rest. */
  child: Birth;
}

export interface GeneticSearchOptions extends BreedingOptions {
  problem?: "wave" | "rastrigin" | "peaks" | "tour" | "pole";
  cities?: Rows;
  chromosome?: "binary" | "real";
  bits?: number;
}

export interface EvolutionSimulations {
  genetic: SimulationTypes<GeneticSearchOptions, Generation & { values: number[][]; cities: number[][] | null }>;
}

export type FitnessFunction = (values: number[]) => number;

export interface GeneticOptions extends BreedingOptions {
  fitness: FitnessFunction;
  /** Seek the lowest value of `fitness` rather than the highest. */
  minimise?: boolean;
  chromosome?: "binary" | "real" | "permutation";
  /** How many bits, numbers or things to order. With `bounds`, it repeats a single pair. */
  genes?: number;
  /** `[low, high]` for each number sought. */
  bounds?: Rows;
  /** Bits for each number of a binary chromosome with `bounds`. */
  bits?: number;
  seed?: number;
}

export interface EvolutionReport {
  /** Of this call. */
  generations: number;
  best: Individual;
  stopped: "goal" | "generations";
}

interface Outcome {
  settings: Record<string, unknown>;
  state: { chromosomes: number[][] };
  inspection: Generation;
}

const FORMAT = "neuroslate-population";
const VERSION = 1;
const DEFAULT_GENERATIONS = 300;

function scoreOf(fitness: FitnessFunction, values: number[]): number {
  const genes = () => `[${values.join(", ")}]`;
  let score: unknown;
  try {
    score = fitness([...values]);
  } catch (cause) {
    throw Object.assign(new NeuroslateError("fitness-threw", { genes: genes(), reason: String(cause) }), { cause });
  }
  if (typeof score === "number" && Number.isFinite(score)) return score;
  throw new NeuroslateError("bad-fitness", { genes: genes(), value: score instanceof Promise ? "a promise" : score });
}

/** Asks the engine for candidates, scores them, and asks again with the scores. */
function evolve(request: object, fitness: FitnessFunction): Outcome {
  const { candidates } = tool<{ candidates: number[][] }>("genetic", request);
  return tool("genetic", { ...request, scores: candidates.map((values) => scoreOf(fitness, values)) });
}

class Saved {
  constructor(
    readonly fitness: FitnessFunction,
    readonly request: object,
  ) {}
}

/** A genetic algorithm on your own fitness function. A call that throws leaves the last whole generation. */
export class GeneticAlgorithm {
  readonly #fitness: FitnessFunction;
  #present: Outcome;

  /** Draws and scores generation 0. */
  constructor(options: GeneticOptions) {
    const { fitness, ...rest } = given(options);
    if (typeof fitness !== "function") throw new NeuroslateError("not-fitness", { value: fitness });
    this.#fitness = fitness;
    this.#present = evolve(options instanceof Saved ? options.request : { options: seeded(rest) }, fitness);
  }

  /** Opens the text that `save` gave. A function cannot be saved, so give it again. */
  static load(text: string, fitness: FitnessFunction): GeneticAlgorithm {
    let saved;
    try {
      saved = JSON.parse(text.trim());
    } catch {
      throw new NeuroslateError("not-a-population");
    }
    if (saved?.format !== FORMAT || saved.version !== VERSION || !saved.state) {
      throw new NeuroslateError("not-a-population");
    }
    return new GeneticAlgorithm(new Saved(fitness, { options: saved.settings, state: saved.state }));
  }

  #update(request: object): void {
    const { settings, state } = this.#present;
    this.#present = evolve({ options: settings, state, ...request }, this.#fitness);
  }

  get seed(): number {
    return this.#present.settings.seed as number;
  }

  get generation(): number {
    return this.#present.inspection.generation;
  }

  /** The fittest of this generation. Unless `elite` is 0, no earlier one was fitter. */
  get best(): Individual {
    return structuredClone(this.#present.inspection.best);
  }

  get chromosomes(): number[][] {
    return structuredClone(this.#present.state.chromosomes);
  }

  inspect(): Generation {
    return structuredClone(this.#present.inspection);
  }

  /** Changes the breeding from the next generation on. */
  configure(options: BreedingOptions): void {
    this.#update({ changes: given(options) });
  }

  /** Breeds one generation, and gives its fittest. */
  step(): Individual {
    this.#update({ breed: true });
    return this.best;
  }

  /** Breeds `generations` more, or until the best fitness reaches `goal`. */
  run(options?: { generations?: number; goal?: number }): EvolutionReport {
    const { generations = DEFAULT_GENERATIONS, goal } = only(options, ["generations", "goal"]);
    if (!Number.isSafeInteger(generations) || generations < 0) {
      const max = Number.MAX_SAFE_INTEGER;
      throw new NeuroslateError("not-whole", { field: "generations", value: generations, min: 0, max });
    }
    if (goal !== undefined && !Number.isFinite(goal)) {
      throw new NeuroslateError("not-number", { field: "goal", value: goal });
    }
    const sign = this.#present.settings.minimise ? -1 : 1;
    const reached = () => goal !== undefined && sign * this.#present.inspection.best.fitness >= sign * goal;
    let done = 0;
    for (; done < generations && !reached(); done++) this.#update({ breed: true });
    return { generations: done, best: this.best, stopped: reached() ? "goal" : "generations" };
  }

  /** Versioned JSON that goes on exactly as this population does. */
  save(): string {
    const { settings, state } = this.#present;
    return JSON.stringify({ format: FORMAT, version: VERSION, settings, state });
  }
}
