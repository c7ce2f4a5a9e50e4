// The runs of one element, and how far each is allowed to go.
import { RunHandle } from "../../build/engine/engine.js";
import { isMessage, type Message } from "../api/messages.ts";
import { unpacked } from "./packed-text.ts";
import type { Position, Probe, RunSetup, RunStatus, Snapshot } from "./protocol.ts";

/** Milliseconds that one call into the engine aims to take. */
const CHUNK_TIME = 2;
const SLOW_REFRESH = 500;
/** Steps that a slow device may fall behind its pace, in seconds. */
const BACKLOG = 0.1;

interface Run {
  handle: RunHandle;
  at: Position;
  /** Steps that take about `CHUNK_TIME`. */
  chunk: number;
  owed: number;
  /** Where it is going, at full speed, whether or not it is playing. */
  target?: { steps: number; epoch: number };
  /** Its last step kept no numbers for `inspect`. */
  hurried?: boolean;
  moves: number;
  edits: number;
  status?: RunStatus;
}

export class Task {
  playing = false;
  resting = false;
  stepsPerSecond = Infinity;
  probes: Probe[] = [];
  /** Something has happened that the page has not been shown. */
  changed = false;
  #runs = new Map<string, Run>();
  #sent = new Map<string, { run: Run; revision: number; time: number }>();
  #lastTime = 0;
  #failure?: Message;

  /** Leaves the old runs as they were if any plan is refused. */
  open(setups: Record<string, RunSetup | "keep">): void {
    const runs = new Map<string, Run>();
    const freeAllBut = (dropped: Map<string, Run>, kept: Map<string, Run>) =>
      dropped.forEach((run, name) => run !== kept.get(name) && run.handle.free());
    try {
      for (const [name, setup] of Object.entries(setups))
        runs.set(name, setup === "keep" ? this.run(name) : start(setup));
    } catch (failure) {
      if (isMessage(failure)) freeAllBut(runs, this.#runs);
      throw failure;
    }
    freeAllBut(this.#runs, runs);
    this.#runs = runs;
  }

  run(name: string): Run {
    const run = this.#runs.get(name);
    if (!run) throw { code: "not-choice", fields: { field: "run", value: name, allowed: [...this.#runs.keys()] } };
    return run;
  }

  edit(runName: string, name: string, details: unknown, replaces: boolean): void {
    const run = this.run(runName);
    moveTo(run, run.handle.edit(name, details, replaces));
    run.edits++;
    run.target = undefined;
  }

  play(playing: boolean, now: number): void {
    if (playing && !this.playing) {
      this.#lastTime = now;
      // The first step comes at once, however slow the pace.
      for (const run of this.#runs.values()) run.owed = 1;
    }
    this.playing = playing;
  }

  /** Gives up a replay that is under way. */
  halt(): void {
    for (const run of this.#runs.values()) run.target = undefined;
  }

  /** A negative count goes back. */
  step(count: number): void {
    for (const run of this.#runs.values()) {
      // Steps asked for in quick succession add up.
      const from = isSeeking(run) && run.target!.steps < Infinity ? run.target!.steps : run.at.steps;
      this.#aim(run, Math.max(0, from + count), Infinity);
    }
  }

  seek(epoch: number): void {
    for (const run of this.#runs.values()) this.#aim(run, Infinity, epoch);
  }

  #aim(run: Run, steps: number, epoch: number): void {
    if (steps < run.at.steps || epoch <= run.at.epoch) moveTo(run, run.handle.rewind(steps, epoch));
    run.target = { steps, epoch };
  }

  get seeking(): boolean {
    return [...this.#runs.values()].some(isSeeking);
  }

  /** Whether any run will move without another command. */
  get moving(): boolean {
    return this.seeking || (this.playing && !this.resting && [...this.#runs.values()].some((run) => !run.at.stopped));
  }

  /** A run that is held in full flight takes one more step, which can be inspected. */
  comeToRest(): void {
    if (this.moving) return;
    for (const run of this.#runs.values()) if (run.hurried && !run.at.stopped) this.#chunk(run, 1, Infinity, true);
  }

  /** Gives each run one chunk of what it is due, `shown` if a snapshot follows. Tells whether any is due more at once. */
  advance(now: number, shown: boolean): boolean {
    const earned = ((now - this.#lastTime) / 1000) * this.stepsPerSecond;
    const mostOwed = Math.max(1.5, BACKLOG * this.stepsPerSecond);
    this.#lastTime = now;
    let behind = false;
    for (const run of this.#runs.values()) {
      if (isSeeking(run)) {
        this.#chunk(run, run.target!.steps - run.at.steps, run.target!.epoch - run.at.epoch, shown);
        behind = true;
        continue;
      }
      run.target = undefined;
      if (!this.playing || this.resting || run.at.stopped) continue;
      run.owed = mostOwed === Infinity ? Number.MAX_SAFE_INTEGER : Math.min(run.owed + earned, mostOwed);
      if (run.owed >= 1) run.owed -= this.#chunk(run, Math.floor(run.owed), Infinity, shown);
      behind ||= run.owed >= 1;
    }
    return behind;
  }

  #chunk(run: Run, most: number, epochs: number, shown: boolean): number {
    const [steps, began] = [Math.min(most, run.chunk), performance.now()];
    this.changed = true;
    try {
      // A jump to an epoch must end on it, so it is never hurried.
      const inspectable = shown || steps === most || epochs < Infinity;
      moveTo(run, run.handle.advance(steps, epochs, inspectable));
      run.hurried = !inspectable;
    } catch (failure) {
      if (!isMessage(failure)) throw failure;
      this.#failure = failure;
      this.playing = false;
      run.target = undefined;
    }
    const took = performance.now() - began;
    if (took > CHUNK_TIME * 1.5) run.chunk = Math.ceil((steps * CHUNK_TIME) / took);
    else if (took < CHUNK_TIME / 2 && steps === run.chunk) run.chunk = Math.min(run.chunk * 2, 2 ** 20);
    return steps;
  }

  snapshot(now: number): Snapshot {
    const statuses: Snapshot["statuses"] = {};
    for (const [name, run] of this.#runs) statuses[name] = run.status ??= run.handle.query("status", null);
    const values: Snapshot["values"] = {};
    const [moving, sentBefore] = [this.moving, this.#sent];
    this.#sent = new Map();
    for (const probe of this.probes) {
      const run = this.#runs.get(probe.run);
      if (!run) continue;
      const revision = probe.refresh === "edit" ? run.edits : run.moves;
      const sent = sentBefore.get(probe.key);
      const tooSoon = probe.refresh === "slow" && moving && now - (sent?.time ?? 0) < SLOW_REFRESH;
      const current = sent?.run === run && (sent.revision === revision || tooSoon);
      if (!current) values[probe.key] = answer(run, probe);
      this.#sent.set(probe.key, current ? sent : { run, revision, time: now });
    }
    const failure = this.#failure;
    this.#failure = undefined;
    this.changed = false;
    return { statuses, values, seeking: this.seeking, failure };
  }
}

function start({ plan, edits, steps }: RunSetup): Run {
  const handle = new RunHandle(unpacked(plan), edits);
  const target = steps ? { steps, epoch: Infinity } : undefined;
  return { handle, at: handle.advance(0, 0, false), chunk: 1, owed: 0, target, moves: 0, edits: 0 };
}

function moveTo(run: Run, position: Position): void {
  // Going back can undo edits.
  if (position.steps < run.at.steps) run.edits++;
  run.at = position;
  run.moves++;
  run.hurried = false;
  run.status = undefined;
}

const isSeeking = ({ at, target }: Run) =>
  !!target && !at.stopped && at.steps < target.steps && at.epoch < target.epoch;

/** A probe that is refused has no value yet, as when a figure asks for a set that the next plan will bring. */
function answer(run: Run, probe: Probe): unknown {
  try {
    return run.handle.query(probe.query, probe.arguments);
  } catch (failure) {
    if (!isMessage(failure)) throw failure;
    return undefined;
  }
}
