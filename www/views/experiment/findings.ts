// An experiment runs each cell of a grid from the same seeds. A run that fails ranks behind all that succeed.
import { type Content, type Job, type JobResult, NeuroslateError, type Plan, range, type Stage, tool } from "#kit";
import { remembered } from "../remembered.ts";

export interface Cell {
  /** Its value of each factor, in words. */
  labels: string[];
  plan(seed: number): Plan;
  colour?: string;
  /** Stands beside its name, where it can be picked. */
  picture?: Content;
  /** Whether the lesson's own run has this cell's settings, and how to give it them. */
  current?: boolean;
  onPick?(): unknown;
}

export interface Experiment {
  factors: string[];
  cells: Cell[];
  /** Seeds 1 to this. */
  seeds: number;
  /** So many seeds run unasked, so that the chart does not open empty. */
  foretaste?: number;
  /** The epochs to the goal, up to this limit; without one, the error on the test rows at the end. */
  epochLimit?: number;
}

export interface Outcome {
  seed: number;
  /** Why it stopped, or "refused". */
  ending: string;
  epochs?: number;
  error?: number | null;
  /** Absent for a failure. */
  value?: number;
}

export interface Finding {
  outcomes: Outcome[];
  successes: number;
  /** Over all runs; infinite where it falls among the failures. Empty before the first run. */
  quartiles: number[];
  medianOfSuccesses?: number;
  refusal?: NeuroslateError;
}

const keyOf = ({ cells, seeds }: Experiment) => [seeds, cells.map(({ plan }) => plan(1))];

/** Planned only when its turn comes, since every move of a slider begins hundreds. */
class Run implements Job {
  constructor(
    private readonly cell: Cell,
    private readonly seed: number,
  ) {}

  get plan() {
    return this.cell.plan(this.seed);
  }
}

/** Seed by seed, so that an experiment that is cut short has treated every cell alike. */
const jobsOf = ({ cells, seeds }: Experiment): Job[] =>
  range(seeds, 1).flatMap((seed) => cells.map((cell) => new Run(cell, seed)));

/** Once wanted, it follows the settings until it is cancelled. */
export const wish = <Settings>(stage: Stage<Settings>) => stage.local<{ wanted?: boolean }>("experiment", {});

function launch<Settings>(stage: Stage<Settings>, experiment: Experiment): void {
  stage.batch("experiment").start(jobsOf(experiment), keyOf(experiment)).catch(stage.complain);
}

export function start<Settings>(stage: Stage<Settings>, experiment: Experiment): void {
  wish(stage).wanted = true;
  launch(stage, experiment);
}

function outcomeOf(result: JobResult | NeuroslateError, seed: number, countsEpochs: boolean): Outcome {
  if (result instanceof NeuroslateError) return { seed, ending: "refused" };
  const { stopped, epoch, measures } = result.status;
  const error = measures[countsEpochs ? 0 : 1];
  const succeeded = countsEpochs ? stopped === "goal" : stopped !== "diverged" && Number.isFinite(error);
  return {
    seed,
    ending: stopped!,
    epochs: epoch,
    error,
    value: succeeded ? (countsEpochs ? epoch : error!) : undefined,
  };
}

function summarise(outcomes: Outcome[]): Finding {
  const values = outcomes.flatMap(({ value }) => value ?? []);
  const spread = (failures: number) => (values.length + failures ? tool<number[]>("spread", { values, failures }) : []);
  return {
    outcomes,
    successes: values.length,
    quartiles: spread(outcomes.length - values.length),
    medianOfSuccesses: spread(0)[1],
  };
}

/** What the settings as they stand have given so far. Only seeds that every cell has finished count. */
export function findingsOf<Settings>(stage: Stage<Settings>, experiment: Experiment) {
  const [batch, { cells, epochLimit }] = [stage.batch("experiment"), experiment];
  const { wanted } = wish(stage);
  const taste = experiment.foretaste ? { ...experiment, seeds: experiment.foretaste } : undefined;
  const isHeld = (own?: Experiment) => own !== undefined && batch.key === JSON.stringify(keyOf(own));
  const due = wanted ? experiment : wanted === undefined ? taste : undefined;
  if (due && !isHeld(due)) launch(stage, due);
  const isStale = !isHeld(experiment) && !isHeld(taste);
  const results = isStale ? [] : batch.results;
  const waiting = results.indexOf(undefined);
  const seedsDone = Math.floor((waiting < 0 ? results.length : waiting) / cells.length);
  const findings = remembered(stage, "findings", [batch.key, seedsDone, cells.length], () =>
    cells.map((_, cell): Finding => {
      const own = range(seedsDone).map((seed) => results[seed * cells.length + cell]!);
      const outcomes = own.map((result, seed) => outcomeOf(result, seed + 1, epochLimit !== undefined));
      return { ...summarise(outcomes), refusal: own.find((result) => result instanceof NeuroslateError) };
    }),
  );
  return { findings, seedsDone, running: batch.running && !isStale };
}
