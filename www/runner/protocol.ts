// What the page and the scheduler say to each other.
import type { Message } from "../api/messages.ts";
import type { SplitOptions, Stop } from "../api/types.ts";

/** One stage in making a data set. `text: { asset }` stands for the text of a file of data/, and `asset` for its rows. */
export interface Recipe {
  make: string;
  [option: string]: unknown;
}

export interface TrainingPlan {
  network?: { model: string; [option: string]: unknown };
  /** In place of `network`: a saved one, parsed. */
  saved?: unknown;
  /** May change in mid-run. */
  train?: Record<string, unknown>;
  data: Recipe[];
  /** Inputs to derive from points of the plane. */
  features?: string[];
  /** Test rows: held out of `data`, or from recipes of their own. */
  split?: SplitOptions;
  test?: Recipe[];
  /** Validation rows: held out of what is left, or from recipes of their own. */
  validationSplit?: SplitOptions;
  validation?: Recipe[];
  /** False only charts the validation loss. */
  stopEarly?: boolean;
}

export interface SimulationPlan {
  simulation: string;
  options?: Record<string, unknown>;
  /** Options that may change in mid-run. */
  train?: Record<string, unknown>;
  data?: Recipe[];
}

export type Plan = TrainingPlan | SimulationPlan;

export interface Edit {
  step: number;
  name: string;
  arguments: unknown;
}

export interface Position {
  steps: number;
  epoch: number;
  stopped: Stop | null;
}

export interface RunStatus extends Position {
  /** For a network: the training, test and validation losses. */
  measures: (number | null)[];
  furthestEpoch: number;
  epochLimit: number;
}

export interface Question {
  query: string;
  arguments?: object;
}

export interface Probe extends Question {
  key: string;
  run: string;
  /** `slow` is at most twice a second while running; `edit` is only after an edit or a new plan. */
  refresh: "frame" | "slow" | "edit";
}

export interface RunSetup {
  plan: Plan;
  edits?: Edit[];
  /** The step to replay to. */
  steps?: number;
}

/** A plan to run to its end, and what to ask of it there. */
export interface Job {
  plan: Plan;
  ask?: Question[];
}

export interface JobResult {
  status: RunStatus;
  answers: unknown[];
}

export type Command =
  | { type: "open"; runs: Record<string, RunSetup | "keep"> }
  | { type: "edit"; run: string; name: string; arguments: unknown; replaces: boolean }
  | { type: "pace"; playing: boolean; stepsPerSecond: number; resting: boolean }
  | { type: "halt" }
  | { type: "step"; count: number }
  | { type: "seek"; epoch: number }
  | { type: "watch"; probes: Probe[] }
  | { type: "drawn"; frameCost: number }
  | ({ type: "ask"; run: string } & Question)
  | { type: "tool"; name: string; input: unknown }
  | { type: "job"; job: Job }
  | { type: "close" };

export interface Request {
  task: number;
  ticket: number;
  command: Command;
}

export interface Snapshot {
  statuses: Record<string, RunStatus>;
  /** By probe key; only what may have changed. */
  values: Record<string, unknown>;
  /** Still on its way to a step that was asked for. */
  seeking: boolean;
  failure?: Message;
}

export type Reply =
  | { ticket: number; result?: unknown; failure?: Message }
  | { task: number; snapshot: Snapshot }
  | { crashedTask: number | undefined };
