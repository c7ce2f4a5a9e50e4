// One lesson in progress: what the user can do to its runs, one command at a time.
import type { Message } from "../api/messages.ts";
import { type AnyLesson, givenSettings } from "../kit/lesson.ts";
import { usualFrameCost } from "../kit/strain.ts";
import type { Listener } from "../runner/connection.ts";
import type { Command, Snapshot } from "../runner/protocol.ts";
import { mapRuns } from "./plans.ts";
import { Queue } from "./queue.ts";
import { Runs } from "./runs.ts";
import { differences, type LessonState, same, type State, type Values } from "./state.ts";
import { Tuning } from "./tuning.ts";
import { asFailure } from "./words.ts";

export class Session implements Listener {
  readonly runs: Runs;
  readonly settings: Tuning;
  /** The command that tells the scheduler how to go on. A demo is `resting` while it is off screen. */
  readonly pace: Command & { type: "pace" };
  /** The last thing that was refused. */
  failure?: Message;

  /** The replay under way is that of an `instant` lesson to its end. */
  #seeksEnd = false;
  readonly #queue = new Queue(
    (thrown) => {
      const failure = asFailure(thrown);
      if (!["cancelled", "crashed"].includes(failure.code)) this.failure = failure;
    },
    () => this.#settle(),
  );

  constructor(
    readonly lesson: AnyLesson,
    settings: Values,
    private readonly notify: (event?: "progress" | "done") => void,
  ) {
    this.runs = new Runs(lesson.passingEdits, notify);
    this.settings = new Tuning(lesson, this.runs, settings);
    this.pace = { type: "pace", playing: false, resting: false, stepsPerSecond: givenSettings(lesson.pace, settings) };
  }

  get state(): State {
    if (this.pace.playing) return "running";
    if (this.runs.steps.length && this.runs.stopped) return "done";
    return this.runs.begun ? "paused" : "ready";
  }

  /** All that is needed to come back to this very step. */
  get saved(): Omit<LessonState, "lesson"> {
    const { applied, start } = this.settings;
    return { settings: applied, start: differences(start, applied), runs: this.runs.progress };
  }

  /** Starts the runs, and replays `runs` if given. It throws if a plan is refused. */
  async open(state: Pick<LessonState, "start" | "runs">): Promise<void> {
    this.runs.connect(this);
    await this.settings.open(state);
    this.runs.probes.forget();
    await this.#sendPace();
  }

  close(): void {
    this.runs.close();
  }

  #sendPace(): Promise<void> {
    return this.runs.perform({ ...this.pace });
  }

  /** `afresh` starts the runs again even where the change could be made in mid-run. */
  set(changes: Values, afresh = false): Promise<boolean> {
    const { lesson, settings, pace } = this;
    const usualPace = () => givenSettings(lesson.pace, settings.wanted);
    const paceBefore = usualPace();
    settings.wanted = { ...settings.wanted, ...changes };
    if (usualPace() !== paceBefore && !afresh) pace.stepsPerSecond = usualPace();
    this.failure = undefined;
    this.notify();
    // A run still on its way to the end after the last move of a drag counts as finished.
    const outlook = () => (this.runs.seeking && this.#seeksEnd && !pace.playing ? "done" : this.state);
    return this.#queue.add(async () => {
      const effect = await settings.apply(afresh, outlook);
      if (effect === "none") return;
      if (effect !== "edited") this.#seeksEnd = effect === "rerun" && !!lesson.instant;
      pace.playing ||= effect === "rerun" && !lesson.instant;
      await this.#sendPace();
    });
  }

  /** With `replaces`, a newer edit of the same name takes this one's place. */
  edit(run: string, name: string, details: unknown, replaces: boolean): Promise<boolean> {
    this.failure = undefined;
    return this.#queue.addMove(replaces ? `${run} ${name}` : undefined, async () => {
      await this.runs.edit(run, name, details, replaces);
      await this.runs.nextSnapshot();
    });
  }

  /** Ends a drawing. If it asked new questions, this gives true once they are answered. */
  async watch(): Promise<boolean> {
    const probes = this.runs.probes.collect();
    return !!probes && this.#queue.add(() => this.runs.perform({ type: "watch", probes }));
  }

  /** Which run is the main one is known only when its turn comes, since a change of settings may be waiting. */
  ask<Result>(run: string | undefined, query: string, details?: object): Promise<Result> {
    return this.#queue.after(() =>
      this.runs.ask<Result>({ type: "ask", run: run ?? this.runs.main, query, arguments: details }),
    );
  }

  /** A finished run starts again. */
  play(): Promise<boolean> {
    if (this.runs.lost || (this.state === "done" && this.#queue.isEmpty)) void this.reset();
    return this.#changePace({ playing: true });
  }

  pause(): Promise<boolean> {
    if (this.runs.seeking) this.runs.tell({ type: "halt" });
    return this.#changePace({ playing: false });
  }

  setPace(stepsPerSecond: number): void {
    void this.#changePace({ stepsPerSecond });
  }

  rest(resting: boolean): void {
    if (resting === this.pace.resting) return;
    this.pace.resting = resting;
    if (this.runs.main) void this.#changePace({});
  }

  #changePace(changes: Partial<Session["pace"]>): Promise<boolean> {
    Object.assign(this.pace, changes);
    this.notify();
    return this.#queue.add(() => this.#sendPace());
  }

  /** A step, or a jump along the timeline. */
  async move(command: Command & { type: "step" | "seek" }): Promise<boolean> {
    if (this.pace.playing) void this.pause();
    this.#seeksEnd = false;
    const [before, drag] = [this.state, command.type === "seek" ? "timeline" : undefined];
    const accepted = await this.#queue.addMove(drag, () => this.runs.perform(command));
    // Outside the queue, so that a long replay can be paused or sent elsewhere.
    while (this.runs.seeking && this.runs.connected) await this.runs.nextSnapshot();
    if (command.type === "step" && before !== "done" && this.state === "done") this.notify("done");
    return accepted;
  }

  /** Back to the same starting weights, with the settings as they are now. */
  reset(): Promise<boolean> {
    const restart = this.runs.prepareRestart();
    this.failure = undefined;
    void this.pause();
    return this.#queue.add(async () => {
      await restart();
      this.settings.start = this.settings.applied;
      await this.runs.nextSnapshot();
    });
  }

  show(snapshot: Snapshot): void {
    const before = this.runs.steps;
    this.runs.receive(snapshot);
    this.settings.shown = this.settings.applied;
    if (snapshot.failure) [this.failure, this.pace.playing] = [snapshot.failure, false];
    this.notify(before.length && !same(before, this.runs.steps) ? "progress" : undefined);
    this.#settle();
    requestAnimationFrame(() => this.runs.tell({ type: "drawn", frameCost: usualFrameCost() }));
  }

  #settle(): void {
    const finished = this.pace.playing && this.#queue.isEmpty && this.runs.stopped && this.runs.main;
    if (finished) {
      this.pace.playing = false;
      this.runs.tell({ ...this.pace });
    }
    this.notify(finished ? "done" : undefined);
  }

  /** The others replay to where they were. The run that was blamed would only fail again, so it starts over. */
  lose(blamed: boolean): void {
    const failedTwice = blamed && this.runs.lost;
    this.runs.lose();
    if (blamed) [this.failure, this.pace.playing] = [{ code: "crashed", fields: {} }, false];
    if (failedTwice || !this.runs.main) return this.notify();
    const { start } = this.saved;
    const runs = mapRuns(this.runs.progress, (run) => ({ ...run, steps: blamed ? 0 : run.steps }));
    void this.#queue.add(() => this.open({ start, runs }));
  }
}
