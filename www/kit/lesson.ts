// What a lesson is, and what it is given to draw with.
import type { Translator } from "../frame/words.ts";
import type { Batch } from "../runner/batch.ts";
import type { Plan, Probe, RunStatus } from "../runner/protocol.ts";
import type { Palette } from "./palette.ts";
import type { Declarations, ValuesOf } from "./settings.ts";

/** Anything that a Lit template can show. */
export type Content = unknown;

export interface History {
  epochs: number[];
  /** Training, test and validation; null where one is not measured. */
  curves: (number[] | null)[];
  /** The highest value of the first curve since the point before. */
  peaks: number[] | null;
}

export interface Stage<Settings = Record<string, unknown>> {
  /** As the controls show them. */
  readonly settings: Settings;
  /** As they were for the probes' present answers, which lag a change by a moment. */
  readonly shown: Settings;
  readonly t: Translator;
  readonly palette: Palette;
  readonly state: "ready" | "running" | "paused" | "done";
  /** The element's width in CSS pixels. */
  readonly width: number;

  /** These tell whether the change was accepted. If not, the frame shows why and nothing changes. */
  set(changes: Partial<Settings>): Promise<boolean>;
  /** With `replaces`, as in a drag, it takes the place of an edit of the same name just made. */
  edit(name: string, details?: unknown, options?: { run?: string; replaces?: boolean }): Promise<boolean>;
  play(): Promise<boolean>;
  pause(): Promise<boolean>;
  reset(): Promise<boolean>;
  /** A negative count goes back; `Infinity` goes to the end. */
  step(count?: number): Promise<boolean>;
  seek(epoch: number): Promise<boolean>;

  /** The first run, unless another is named. */
  status(run?: string): RunStatus | undefined;
  /** A query that is kept up to date for as long as the figure asks for it. Undefined until answered. */
  probe<Answer>(query: string, details?: object, options?: Partial<Pick<Probe, "run" | "refresh">>): Answer | undefined;
  /** A query, once. */
  ask<Answer>(query: string, details?: object, run?: string): Promise<Answer>;
  /** One of the engine's tools, in the worker. For a quick one, call `tool`. */
  compute<Answer>(name: string, input: unknown): Promise<Answer>;
  /** A named batch of jobs, on all cores. */
  batch(name: string): Batch;
  /** A file of www/parts, loaded on first use. Undefined until then. */
  part<Module>(name: string): Module | undefined;

  /** State of the figure's own, such as a selection, that no link carries. Assigning to it redraws. */
  local<State extends object>(name: string, initial: State): State;
  redraw(): void;
  /** Shows an error in the frame's usual place. */
  complain(error: unknown): void;
  /** Whether the lecturer hid the control or panel of this name. Asking lists it in the Share panel. */
  hides(name: string, label: string): boolean;
  /** The control of a declared setting. */
  control(name: keyof Settings & string): Content;
}

export interface Try<Settings> {
  /** Laid over the lesson's defaults. */
  settings?: Partial<Settings>;
  pace?: number;
  /** What happens once the settings are in; by default, play. */
  then?(stage: Stage<Settings>): unknown;
}

export interface Lesson<Declared extends Declarations, Settings = ValuesOf<Declared>> {
  settings: Declared;
  /** The runs, by name. The first is the one that the frame reports on. */
  plan(settings: Settings): Record<string, Plan>;
  figure(stage: Stage<Settings>): Content;
  /** A second, still figure, which stands under the controls. */
  appendix?(stage: Stage<Settings>): Content;
  /** Steps a second at first: 1, 3, 10, 30… 100000, or Infinity. */
  pace: number | ((settings: Settings) => number);
  /** Settings whose controls stand under the figure, and those folded away. */
  controls?: (keyof Settings & string)[] | ((settings: Settings) => (keyof Settings & string)[]);
  more?: (keyof Settings & string)[] | ((settings: Settings) => (keyof Settings & string)[]);
  /** The words of each are `try.<name>`. */
  tries: Record<string, Try<Settings>>;
  /** What to do first, where that depends on the settings; otherwise it is the words of `hint`. */
  hint?(stage: Stage<Settings>): string;
  /** One sentence on how things stand, in place of the frame's own. It is read out when a run ends. */
  verdict?(stage: Stage<Settings>): string | undefined;
  /** Settings that change a run's rows and let it go on, where any other would start it again. */
  keepsWeights?: (keyof Settings & string)[];
  /** Edits that Reset forgets even when they came before the first step. */
  passingEdits?: string[];
  /** Once a run has ended, a change shows the whole new run at once. */
  instant?: boolean;
  /** A change starts only the runs whose own plans changed. */
  independentRuns?: boolean;
  /** Parts of the frame that make no sense here, by the names that `hide` takes. */
  without?: string[] | ((settings: Settings) => string[]);
  styles?: string;
}

export type AnyLesson = Lesson<Declarations, Record<string, unknown>>;

/** A field of a lesson that may depend on its settings. */
export const givenSettings = <Value>(
  field: Value | ((settings: Record<string, unknown>) => Value),
  settings: Record<string, unknown>,
) => (field instanceof Function ? field(settings) : field);

export const defineLesson = <Declared extends Declarations>(lesson: Lesson<Declared>) => lesson as unknown as AnyLesson;

/** What the `rows` query gives. */
export interface Rows {
  rows: number;
  inputs: number[][];
  /** One of these two. */
  targets?: number[][];
  labels?: number[];
  classes: string[];
  inputNames: string[];
  targetNames: string[];
}

/** The stage of a lesson with these settings, for functions outside `defineLesson`. */
export type StageOf<Declared extends Declarations> = Stage<ValuesOf<Declared>>;
