// What a lesson's figure sees of its session and its element.
import { loadFamily } from "../api/engine.ts";
import { control } from "../kit/controls.ts";
import { givenSettings, type Stage } from "../kit/lesson.ts";
import type { Palette } from "../kit/palette.ts";
import { coresNeeded } from "../kit/strain.ts";
import { Batch } from "../runner/batch.ts";
import { sharedConnection } from "../runner/connection.ts";
import { loadPart } from "./parts.ts";
import type { Session } from "./session.ts";
import type { Values } from "./state.ts";
import { asFailure, type Translator } from "./words.ts";

export interface Host {
  readonly t: Translator;
  readonly palette: Palette;
  readonly figureWidth: number;
  readonly hiddenNames: Set<string>;
  redraw(): void;
}

export class LessonStage implements Stage {
  /** The label of everything that can be hidden, by name. */
  readonly hideable = new Map<string, string>();
  /** Settles once the family that the figure last lacked has loaded. */
  arriving?: Promise<void>;
  readonly #batches = new Map<string, Batch>();
  readonly #locals = new Map<string, object>();
  readonly #parts = new Map<string, unknown>();

  constructor(
    readonly session: Session,
    private readonly host: Host,
  ) {}

  get settings() {
    return this.session.settings.wanted;
  }

  get shown() {
    return this.session.settings.shown;
  }

  get state() {
    return this.session.state;
  }

  get t() {
    return this.host.t;
  }

  get palette() {
    return this.host.palette;
  }

  get width() {
    return this.host.figureWidth;
  }

  get loadingPart(): boolean {
    return [...this.#parts.values()].includes(undefined);
  }

  set = (changes: Values) => this.session.set(changes);
  play = () => this.session.play();
  pause = () => this.session.pause();
  reset = () => this.session.reset();
  step = (count = 1) => this.session.move({ type: "step", count });
  seek = (epoch: number) => this.session.move({ type: "seek", epoch });
  status = (run = this.session.runs.main) => this.session.runs.statuses[run];
  redraw = () => this.host.redraw();

  edit: Stage["edit"] = (name, details, { run = this.session.runs.main, replaces = false } = {}) =>
    this.session.edit(run, name, details, replaces);

  probe: Stage["probe"] = (query, details, { run = this.session.runs.main, refresh = "frame" } = {}) =>
    this.session.runs.probes.read({ run, query, arguments: details, refresh }) as never;

  ask: Stage["ask"] = (query, details, run) => this.session.ask(run, query, details);

  compute: Stage["compute"] = (name, input) =>
    sharedConnection.ask(this.session.runs.task, { type: "tool", name, input });

  complain = (error: unknown) => {
    this.session.failure = asFailure(error);
    this.redraw();
  };

  batch(name: string): Batch {
    if (!this.#batches.has(name)) this.#batches.set(name, new Batch(this.redraw, coresNeeded));
    return this.#batches.get(name)!;
  }

  cancelBatches(): void {
    for (const batch of this.#batches.values()) batch.cancel();
  }

  part<Module>(name: string): Module | undefined {
    if (!this.#parts.has(name)) {
      this.#parts.set(name, undefined);
      loadPart(name).then(
        (module) => this.#parts.set(name, module) && this.redraw(),
        (error: unknown) => this.#parts.set(name, null) && this.complain(error),
      );
    }
    return (this.#parts.get(name) ?? undefined) as Module | undefined;
  }

  /** For a figure or a view that called one of the engine's tools before its family had loaded. */
  awaitFamily(name: string, retry = this.redraw): void {
    if (!this.session.failure) this.arriving = loadFamily(name).then(retry, this.complain);
  }

  /** Lets parts that failed to load be tried again. */
  forgetFailedParts(): void {
    for (const [name, module] of this.#parts) if (module === null) this.#parts.delete(name);
  }

  local<State extends object>(name: string, initial: State): State {
    if (!this.#locals.has(name)) {
      const set = (state: object, key: string | symbol, value: unknown) => {
        if (!Object.is(Reflect.get(state, key), value)) this.redraw();
        return Reflect.set(state, key, value);
      };
      this.#locals.set(name, new Proxy({ ...initial }, { set }));
    }
    return this.#locals.get(name) as State;
  }

  hides(name: string, label: string): boolean {
    if (givenSettings(this.session.lesson.without ?? [], this.settings).includes(name)) return true;
    this.hideable.set(name, label);
    return this.host.hiddenNames.has(name);
  }

  control(name: string) {
    return control(this, name, this.session.lesson.settings[name].control);
  }
}
