// Shares one thread among all the elements of a page, in slices short enough to stay responsive.
import { runTool } from "../../build/engine/engine.js";
import { isMessage } from "../api/messages.ts";
import { predictSet, predictTable, type SetRequest, type TableRequest } from "./predictions.ts";
import type { Command, Job, JobResult, Reply, Request } from "./protocol.ts";
import { Task } from "./task.ts";

/** Milliseconds between looks at a run that is ahead of its pace. */
const PACED_TICK = 12;
/** A replay this short shows only its end. */
const QUIET_SEEK = 60;
/** Training gets at least this many times what snapshots take. */
const TRAINING_SHARE = 15;
/** Milliseconds between snapshots flat out. On two cores, drawing takes time from the training. */
const [LEAST_GAP, LONGEST_GAP] = [30, 120];
/** Between those, the gap is this many times what the page takes to draw a frame. */
const DRAWING_GAP = 8;

interface Entry {
  task: Task;
  /** The page has yet to draw the last snapshot. */
  undrawn: boolean;
  nextSnapshot: number;
  job?: Job & { ticket: number };
}

export class Scheduler {
  readonly #entries = new Map<number, Entry>();
  readonly #wake = new MessageChannel();
  #flatOutGap = LEAST_GAP;
  #woken = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly post: (reply: Reply) => void,
    private readonly sliceTime: number,
  ) {
    this.#wake.port1.onmessage = () => {
      this.#woken = false;
      this.#slice();
    };
  }

  receive({ task, ticket, command }: Request): void {
    try {
      const result = this.#obey(task, ticket, command);
      if (ticket && command.type !== "job") this.post({ ticket, result });
    } catch (failure) {
      this.#report(task, ticket, failure);
    }
    this.#soon();
  }

  /** Anything but a refusal means that the engine trapped, and cannot be trusted again. */
  #report(task: number, ticket: number, failure: unknown): void {
    // An `Error` would lose its fields on the way.
    if (isMessage(failure)) return this.post({ ticket, failure: { code: failure.code, fields: failure.fields } });
    console.error(failure);
    this.#entries.clear();
    this.post({ crashedTask: task });
  }

  #obey(id: number, ticket: number, command: Command): unknown {
    if (command.type === "tool") {
      const { name, input } = command;
      return name === "table-predictions" ? predictTable(input as TableRequest) : runTool(name, input);
    }
    const entry = this.#entries.get(id) ?? { task: new Task(), undrawn: false, nextSnapshot: 0 };
    const { task } = entry;
    const now = performance.now();
    if (command.type === "ask") {
      const { handle } = task.run(command.run);
      if (command.query !== "set-predictions") return handle.query(command.query, command.arguments);
      const request = command.arguments as SetRequest;
      return predictSet(request, handle.query("rows", { set: request.set }));
    }
    if (command.type === "drawn") {
      this.#flatOutGap = Math.min(LONGEST_GAP, Math.max(LEAST_GAP, DRAWING_GAP * command.frameCost));
      return void (entry.undrawn = false);
    }
    let result: unknown;
    switch (command.type) {
      case "open":
        task.open(command.runs);
        break;
      case "job":
        task.open({ job: { plan: command.job.plan, steps: Infinity } });
        entry.job = { ...command.job, ticket };
        break;
      case "edit":
        task.edit(command.run, command.name, command.arguments, command.replaces);
        result = task.run(command.run).handle.query("log", null);
        break;
      case "pace":
        task.play(command.playing, now);
        task.stepsPerSecond = command.stepsPerSecond;
        task.resting = command.resting;
        task.comeToRest();
        break;
      case "halt":
        task.halt();
        task.comeToRest();
        break;
      case "step":
        task.step(command.count);
        break;
      case "seek":
        task.seek(command.epoch);
        break;
      case "watch":
        task.probes = command.probes;
        break;
      case "close":
        // Unanswered, a job that was given up would stay in the page's memory.
        if (entry.job) this.post({ ticket: entry.job.ticket, failure: { code: "cancelled", fields: {} } });
        return this.#close(id, task);
    }
    this.#entries.set(id, entry);
    task.changed = true;
    entry.nextSnapshot = task.seeking ? now + QUIET_SEEK : now;
    entry.undrawn = false;
    return result;
  }

  #close(id: number, task: Task): void {
    task.open({});
    this.#entries.delete(id);
  }

  #soon(): void {
    clearTimeout(this.#timer);
    if (!this.#woken) this.#wake.port2.postMessage(null);
    this.#woken = true;
  }

  #slice(): void {
    const end = performance.now() + this.sliceTime;
    let behind: boolean;
    let current = 0;
    try {
      do {
        behind = false;
        for (const [id, entry] of [...this.#entries]) {
          current = id;
          const now = performance.now();
          const due = !entry.job && !entry.undrawn && now >= entry.nextSnapshot;
          behind = entry.task.advance(now, due) || behind;
          // To the back of the line, so that a slice that ends early starves nobody.
          this.#entries.delete(id);
          this.#entries.set(id, entry);
          if (entry.job) this.#finishJob(id, entry.task, entry.job);
          else if (entry.task.changed && (due || !entry.task.moving)) this.#show(id, entry);
          if (performance.now() >= end) return this.#soon();
        }
      } while (behind);
    } catch (failure) {
      return this.#report(current, 0, failure);
    }
    if ([...this.#entries.values()].some(({ task }) => task.moving)) {
      this.#timer = setTimeout(() => this.#slice(), PACED_TICK);
    }
  }

  #show(id: number, entry: Entry): void {
    const now = performance.now();

    this.post({ task: id, snapshot: entry.task.snapshot(now) });
    const flatOut = entry.task.seeking || entry.task.stepsPerSecond === Infinity;
    entry.undrawn = true;
    const taken = performance.now() - now;
    entry.nextSnapshot = now + (flatOut ? Math.max(this.#flatOutGap, taken * (1 + TRAINING_SHARE)) : taken * 2);
  }

  #finishJob(id: number, task: Task, { ticket, ask = [] }: Job & { ticket: number }): void {
    if (task.moving) return;
    try {
      const { statuses, failure } = task.snapshot(0);
      const answers = failure
        ? []
        : ask.map((question) => task.run("job").handle.query(question.query, question.arguments));
      this.post({ ticket, failure, result: { status: statuses.job, answers } satisfies JobResult });
    } catch (failure) {
      if (!isMessage(failure)) throw failure;
      this.post({ ticket, failure });
    }
    this.#close(id, task);
  }
}
