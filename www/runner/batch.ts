// Many plans, each run to its end, on all the cores. A result depends only on its own plan.
import { NeuroslateError } from "../api/errors.ts";
import { wait } from "../api/wait.ts";
import { supplied } from "./assets.ts";
import { Connection, nextNumber } from "./connection.ts";
import type { Job, JobResult } from "./protocol.ts";

const MAX_WORKERS = 8;
/** With a second job waiting, a worker never idles while its answer travels. */
const JOBS_IN_FLIGHT = 2;
/** Milliseconds between redraws, which would otherwise cost as much as the jobs. */
const PROGRESS_INTERVAL = 120;
/** Milliseconds that idle workers wait for another batch. */
const LINGER = 20_000;
/** Milliseconds. Batches that follow each other sooner come from a slider in motion, and wait for it to rest. */
const SETTLING = 250;

export class Batch {
  /** In the order of the jobs: undefined until done, and an error for a job that was refused. */
  results: (JobResult | NeuroslateError | undefined)[] = [];
  done = 0;
  running = false;
  /** What `start` was given to tell this batch from the next. */
  key?: string;
  seconds = 0;
  #connections: Connection[] = [];
  #active = new Map<number, Connection>();
  #generation = 0;
  #askedAt = -Infinity;
  #linger?: ReturnType<typeof setTimeout>;

  /** `coresNeeded` are those that the page needs just now. It gets the last one only by asking for all. */
  constructor(
    private readonly onChange: () => void,
    private readonly coresNeeded: () => number,
  ) {}

  get total(): number {
    return this.results.length;
  }

  /** Starts the jobs, unless those of this `key` were the last to be started. */
  ensure(key: unknown, jobs: () => Job[]): void {
    if (JSON.stringify(key) !== this.key) void this.start(jobs(), key);
  }

  async start(jobs: Job[], key?: unknown): Promise<void> {
    this.cancel();
    clearTimeout(this.#linger);
    const [generation, isHasty] = [this.#generation, performance.now() - this.#askedAt < SETTLING];
    this.#askedAt = performance.now();
    Object.assign(this, { results: jobs.map(() => undefined), done: 0, running: true, key: JSON.stringify(key) });
    // Never at once, since it is often a drawing that asks, and starting workers would prolong its task.
    await wait(isHasty ? SETTLING : 0);
    if (generation !== this.#generation) return;
    const began = performance.now();
    const workers = Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS, jobs.length);
    while (this.#connections.length < workers) this.#connections.push(new Connection());
    let [next, shownAt] = [0, 0];
    const work = async (connection: Connection, place: number) => {
      while (next < jobs.length && generation === this.#generation) {
        if (this.coresNeeded() >= (place || Infinity)) {
          await wait(PROGRESS_INTERVAL);
          continue;
        }
        const index = next++;
        const result = await this.#run(connection, jobs[index], generation);
        if (generation !== this.#generation) return;
        this.results[index] = result;
        this.done++;
        this.seconds = (performance.now() - began) / 1000;
        if (this.done === jobs.length) return this.cancel();
        if (performance.now() - shownAt < PROGRESS_INTERVAL) continue;
        shownAt = performance.now();
        this.onChange();
      }
    };
    await Promise.all(Array.from({ length: JOBS_IN_FLIGHT }).flatMap(() => this.#connections.map(work)));
    if (generation === this.#generation) this.cancel();
  }

  async #run(connection: Connection, job: Job, generation: number) {
    const task = nextNumber();
    try {
      const plan = await supplied(job.plan);
      if (generation !== this.#generation) return undefined;
      this.#active.set(task, connection);
      return await connection.ask<JobResult>(task, { type: "job", job: { ask: job.ask, plan } });
    } catch (error) {
      if (error instanceof NeuroslateError) return error;
      throw error;
    } finally {
      this.#active.delete(task);
    }
  }

  /** Keeps the results so far. */
  cancel(): void {
    if (!this.running) return;
    this.#generation++;
    this.running = false;
    for (const [task, connection] of this.#active) connection.tell(task, { type: "close" });
    this.#linger = setTimeout(() => this.#connections.splice(0).forEach((idle) => idle.close("cancelled")), LINGER);
    this.onChange();
  }
}
