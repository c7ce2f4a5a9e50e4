// One lesson in progress: keeps the scheduler's runs in line with the settings, one command at a time.
import { withFamilies } from "../api/engine.ts";
import { NeuroslateError } from "../api/errors.ts";
import type { Message } from "../api/messages.ts";
import { type AnyLesson, givenSettings } from "../kit/lesson.ts";
import { supplied } from "../runner/assets.ts";
import { type Listener, nextNumber, sharedConnection } from "../runner/connection.ts";
import type { Command, Edit, Plan, RunSetup, RunStatus, Snapshot } from "../runner/protocol.ts";
import { editsBetween, mapRuns, startingEdits } from "./plans.ts";
import { Probes } from "./probes.ts";
import { differences, type LessonState, same, type Values } from "./state.ts";
import { asFailure } from "./words.ts";

export type State = "ready" | "running" | "paused" | "done";

export class Session implements Listener {
  /** What the controls show. */
  settings: Values;
  /** What the latest snapshot was made from. */
  shown: Values;
  statuses: Record<string, RunStatus> = {};
  playing = false;
  seeking = false;
  stepsPerSecond: number;
  /** The last thing that was refused. */
  failure?: Message;
  /** How much of a data set has arrived. */
  loading?: number;
  readonly probes = new Probes();
  readonly task = nextNumber();

  #applied: Values;
  #start: Values;
  #plans: Record<string, Plan> = {};
  #logs: Record<string, Edit[]> = {};
  #resting = false;
  /** A reset is on its way, and the snapshots before it are out of date. */
  #restarting = false;
  /** The scheduler does not have the runs. */
  #lost = false;
  /** The replay under way is that of an `instant` lesson to its end. */
  #seeksEnd = false;
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #latestDrag?: { name: string; run: string };
  #awaitingSnapshot: (() => void)[] = [];

  constructor(
    readonly lesson: AnyLesson,
    settings: Values,
    private readonly notify: (event?: "progress" | "done") => void,
  ) {
    this.settings = this.shown = this.#applied = this.#start = settings;
    this.stepsPerSecond = givenSettings(lesson.pace, settings);
  }

  get mainRun(): string {
    return Object.keys(this.#plans)[0];
  }

  get state(): State {
    const statuses = Object.values(this.statuses);
    if (this.playing) return "running";
    if (statuses.length && statuses.every((status) => status.stopped)) return "done";
    return statuses.some((status) => status.steps > 0) ? "paused" : "ready";
  }

  /** All that is needed to come back to this very step. */
  get saved(): Omit<LessonState, "lesson"> {
    const runs = mapRuns(this.#plans, (_, name) => ({
      edits: this.#logs[name] ?? [],
      steps: this.statuses[name]?.steps ?? 0,
    }));
    return { settings: this.#applied, start: differences(this.#start, this.#applied), runs };
  }

  /** Starts the runs, and replays `runs` if given. It throws if a plan is refused. */
  async open({ start, runs }: Pick<LessonState, "start" | "runs">): Promise<void> {
    sharedConnection.listeners.set(this.task, this);
    const settings = this.settings;
    const plans = await withFamilies(() => this.lesson.plan({ ...settings, ...start }));
    await this.#openRuns(mapRuns(plans, (plan, name) => ({ ...runs?.[name], plan })));
    this.#plans = this.lesson.plan(settings);
    [this.#applied, this.#start] = [settings, { ...settings, ...start }];
    this.probes.forget();
    await this.#sendPace();
  }

  close(): void {
    sharedConnection.listeners.delete(this.task);
    sharedConnection.tell(this.task, { type: "close" });
    this.#release();
  }

  async #openRuns(setups: Record<string, RunSetup | "keep">): Promise<void> {
    const runs = { ...setups };
    try {
      const supply = async ([name, setup]: [string, RunSetup | "keep"]) => {
        if (setup !== "keep") runs[name] = { ...setup, plan: await supplied(setup.plan, this.#showLoading) };
      };
      await Promise.all(Object.entries(setups).map(supply));
      if (this.#lost) this.probes.forget();
      await this.#ask({ type: "open", runs });
      this.#lost = false;
    } finally {
      this.loading = undefined;
    }
    this.#logs = mapRuns(setups, (setup, name) => (setup === "keep" ? this.#logs[name] : (setup.edits ?? [])));
  }

  readonly #showLoading = (share: number) => {
    this.loading = share;
    this.notify();
  };

  #ask<Result>(command: Command): Promise<Result> {
    if (!sharedConnection.listeners.has(this.task)) return Promise.reject(new NeuroslateError("cancelled"));
    return sharedConnection.ask<Result>(this.task, command);
  }

  /** Runs `action` after those before it, and tells whether it was accepted. */
  #enqueue(action: () => Promise<unknown>): Promise<boolean> {
    this.#queued++;
    const accepted = this.#queue.then(action).then(
      () => true,
      (thrown: unknown) => {
        const failure = asFailure(thrown);
        if (!["cancelled", "crashed"].includes(failure.code)) this.failure = failure;
        return false;
      },
    );
    this.#queue = accepted.then(() => {
      this.#queued--;
      this.#settle();
    });
    return accepted;
  }

  #nextSnapshot(): Promise<void> {
    return new Promise((resolve) => this.#awaitingSnapshot.push(resolve));
  }

  #release(): void {
    for (const resolve of this.#awaitingSnapshot.splice(0)) resolve();
  }

  get #paceCommand(): Command {
    return { type: "pace", playing: this.playing, stepsPerSecond: this.stepsPerSecond, resting: this.#resting };
  }

  async #sendPace(): Promise<void> {
    await this.#ask(this.#paceCommand);
    await this.#nextSnapshot();
  }

  /** `afresh` starts the runs again even where the change could be made in mid-run. */
  set(changes: Values, afresh = false): Promise<boolean> {
    const usualPace = () => givenSettings(this.lesson.pace, this.settings);
    const paceBefore = usualPace();
    this.settings = { ...this.settings, ...changes };
    if (usualPace() !== paceBefore && !afresh) this.stepsPerSecond = usualPace();
    this.failure = undefined;
    this.notify();
    return this.#enqueue(async () => {
      const wanted = this.settings;
      try {
        if (afresh || wanted !== this.#applied) await this.#apply(wanted, afresh);
      } catch (refusal) {
        if (this.settings === wanted) this.settings = this.#applied;
        throw refusal;
      }
    });
  }

  async #apply(settings: Values, afresh: boolean): Promise<void> {
    const plans = await withFamilies(() => this.lesson.plan(settings));
    const changes = differences(settings, this.#applied);
    if (afresh) {
      await this.#openRuns(mapRuns(plans, (plan) => ({ plan })));
      [this.#start, this.#seeksEnd] = [settings, false];
    } else if (same(plans, this.#plans)) {
      this.#start = { ...this.#start, ...changes };
      this.shown = this.#applied = settings;
      return;
    } else if (!(await this.#changeInMidRun(plans, Object.keys(changes)))) {
      await this.#startAgain(plans);
      this.#start = settings;
    }
    [this.#plans, this.#applied] = [plans, settings];
    await this.#sendPace();
  }

  /** A run still on its way to the end after the last move of a drag counts as finished. */
  get #outlook(): State {
    return this.seeking && this.#seeksEnd && !this.playing ? "done" : this.state;
  }

  /** False where the runs must start again instead. */
  async #changeInMidRun(plans: Record<string, Plan>, changed: string[]): Promise<boolean> {
    const keepsWeights = changed.every((name) => this.lesson.keepsWeights?.includes(name));
    const goesOn = this.#outlook === "done" ? keepsWeights : this.#outlook !== "ready";
    const edits = goesOn ? editsBetween(this.#plans, plans, keepsWeights) : undefined;
    for (const edit of edits ?? []) await this.#edit(edit.run, edit.name, edit.arguments, true);
    return edits !== undefined;
  }

  /** Runs that had finished go to their end again: at once if the lesson is `instant`, and else by playing. */
  async #startAgain(plans: Record<string, Plan>): Promise<void> {
    const { instant = false, independentRuns } = this.lesson;
    const finished = this.#outlook === "done" && Object.values(this.statuses).some((status) => status.steps > 0);
    const setup = (plan: Plan, name: string) =>
      independentRuns && same(plan, this.#plans[name])
        ? "keep"
        : { ...this.#atStart(plan, name), steps: finished && instant ? Infinity : 0 };
    await this.#openRuns(mapRuns(plans, setup));
    this.#seeksEnd = finished && instant;
    this.playing ||= finished && !instant;
  }

  readonly #atStart = (plan: Plan, name: string): RunSetup => ({
    plan,
    edits: startingEdits(this.#plans[name], plan, this.#logs[name], this.lesson.passingEdits),
  });

  async #edit(run: string, name: string, details: unknown, replaces: boolean): Promise<void> {
    this.#logs[run] = await this.#ask<Edit[]>({ type: "edit", run, name, arguments: details, replaces });
  }

  /** Whether a later move of the same drag is already waiting. */
  #isOvertaken(drag: object | undefined): boolean {
    return !!drag && drag !== this.#latestDrag && same(drag, this.#latestDrag);
  }

  /** With `replaces`, a newer edit of the same name takes this one's place. */
  edit(run: string, name: string, details: unknown, replaces: boolean): Promise<boolean> {
    const drag = (this.#latestDrag = replaces ? { name, run } : undefined);
    this.failure = undefined;
    return this.#enqueue(async () => {
      if (this.#isOvertaken(drag)) return;
      await this.#edit(run, name, details, replaces);
      await this.#nextSnapshot();
    });
  }

  /** Ends a drawing. If it asked new questions, this gives true once they are answered. */
  async watch(): Promise<boolean> {
    const probes = this.probes.collect();
    return !!probes && this.#enqueue(() => this.#ask({ type: "watch", probes }).then(() => this.#nextSnapshot()));
  }

  ask<Result>(run: string, query: string, details?: object): Promise<Result> {
    return this.#queue.then(() => this.#ask<Result>({ type: "ask", run, query, arguments: details }));
  }

  /** A finished run starts again. */
  play(): Promise<boolean> {
    if (this.#lost || (this.state === "done" && this.#queued === 0)) void this.reset();
    return this.#pace(true);
  }

  pause(): Promise<boolean> {
    if (this.seeking) sharedConnection.tell(this.task, { type: "halt" });
    return this.#pace(false);
  }

  #pace(playing: boolean): Promise<boolean> {
    this.playing = playing;
    this.notify();
    return this.#enqueue(() => this.#sendPace());
  }

  setPace(stepsPerSecond: number): void {
    this.stepsPerSecond = stepsPerSecond;
    void this.#pace(this.playing);
  }

  rest(resting: boolean): void {
    if (resting === this.#resting) return;
    this.#resting = resting;
    if (this.mainRun) void this.#pace(this.playing);
  }

  /** A step, or a jump along the timeline. */
  async move(command: Command & { type: "step" | "seek" }): Promise<boolean> {
    if (this.playing) void this.pause();
    this.#seeksEnd = false;
    const drag = (this.#latestDrag = command.type === "seek" ? { name: "", run: "" } : undefined);
    const before = this.state;
    const accepted = await this.#enqueue(async () => {
      if (this.#isOvertaken(drag)) return;
      await this.#ask(command);
      await this.#nextSnapshot();
    });
    // Outside the queue, so that a long replay can be paused or sent elsewhere.
    while (this.seeking && sharedConnection.listeners.has(this.task)) await this.#nextSnapshot();
    if (command.type === "step" && before !== "done" && this.state === "done") this.notify("done");
    return accepted;
  }

  /** Back to the same starting weights, with the settings as they are now. */
  reset(): Promise<boolean> {
    this.statuses = mapRuns(this.statuses, (status) => ({ ...status, steps: 0, epoch: 0, stopped: null }));
    [this.failure, this.#restarting] = [undefined, true];
    void this.pause();
    return this.#enqueue(async () => {
      await this.#openRuns(mapRuns(this.#plans, this.#atStart)).finally(() => (this.#restarting = false));
      this.#start = this.#applied;
      await this.#nextSnapshot();
    });
  }

  show(snapshot: Snapshot): void {
    const steps = () => Object.values(this.statuses).map((status) => status.steps);
    const before = steps();
    if (!this.#restarting && !this.#lost) this.statuses = snapshot.statuses;
    this.seeking = snapshot.seeking;
    this.shown = this.#applied;
    this.probes.receive(snapshot.values);
    if (snapshot.failure) [this.failure, this.playing] = [snapshot.failure, false];
    this.#release();
    this.notify(before.length && !same(before, steps()) ? "progress" : undefined);
    this.#settle();
    requestAnimationFrame(() => sharedConnection.tell(this.task, { type: "drawn" }));
  }

  #settle(): void {
    const finished =
      this.playing && this.#queued === 0 && Object.values(this.statuses).every((status) => status.stopped);
    if (finished && this.mainRun) {
      this.playing = false;
      sharedConnection.tell(this.task, this.#paceCommand);
    }
    this.notify(finished && this.mainRun ? "done" : undefined);
  }

  /** The others replay to where they were. The run that was blamed would only fail again, so it starts over. */
  lose(blamed: boolean): void {
    const failedTwice = blamed && this.#lost;
    [this.#lost, this.seeking] = [true, false];
    this.#release();
    if (blamed) [this.failure, this.playing] = [{ code: "crashed", fields: {} }, false];
    if (failedTwice || !this.mainRun) return this.notify();
    const { start, runs } = this.saved;
    const rewound = mapRuns(runs ?? {}, (run) => ({ ...run, steps: blamed ? 0 : run.steps }));
    void this.#enqueue(() => this.open({ start, runs: rewound }));
  }
}
