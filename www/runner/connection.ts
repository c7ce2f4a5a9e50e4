// The page's end of a scheduler: in a worker, or on this thread where workers are forbidden.
import { addedFamilies, startCore, withFamilies } from "../api/engine.ts";
import { NeuroslateError } from "../api/errors.ts";
import { filesOf, withoutReadFiles } from "./packed-text.ts";
import type { Command, Reply, Request, Snapshot } from "./protocol.ts";
import { Scheduler } from "./scheduler.ts";
import { workerFrom } from "./spawn.ts";

const PAGE_SLICE_TIME = 4;

export interface Listener {
  show(snapshot: Snapshot): void;
  /** The scheduler is gone, with all its runs. `blamed` marks the task that it was working on. */
  lose(blamed: boolean): void;
}

let lastNumber = 0;

/** A number for a task or a ticket. */
export const nextNumber = () => ++lastNumber;

/** The worker loads while this thread compiles the engine. */
async function startWorker(): Promise<Worker | undefined> {
  const worker = workerFrom(`(${String(neuroslateScript)})()`);
  let started: boolean | undefined;
  try {
    const build = await startCore();
    started = await worker?.ask<boolean>(build);
  } finally {
    if (!started) worker?.port.terminate();
  }
  return started ? worker!.port : undefined;
}

function startHere(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const scheduler = new Scheduler((reply) => port2.postMessage(reply), PAGE_SLICE_TIME);
  port2.onmessage = ({ data }) => scheduler.receive(data);
  return port1;
}

export class Connection {
  readonly listeners = new Map<number, Listener>();
  readonly #waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  #port?: Promise<Worker | MessagePort>;
  readonly #families = new Set<string>();
  /** The files that the scheduler has read, and so need not be sent again. */
  readonly #files = new Set<string>();

  /** Starts the scheduler, if it is not running. */
  open(): Promise<Worker | MessagePort> {
    return (this.#port ??= (async () => {
      const worker = await startWorker();
      const port = worker ?? startHere();
      port.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
      if (worker) worker.onerror = () => this.#lose();
      return port;
    })().catch((error: unknown) => {
      this.#port = undefined;
      throw error;
    }));
  }

  tell(task: number, command: Command): void {
    void this.#port?.then(
      (port) => port.postMessage({ task, ticket: 0, command } satisfies Request),
      () => {},
    );
  }

  ask<Result>(task: number, command: Command): Promise<Result> {
    return withFamilies(() => this.#request(task, command));
  }

  /** A worker gets every family of models that the page has loaded. */
  #supply(port: Worker | MessagePort): Worker | MessagePort {
    for (const [family, module] of "terminate" in port ? addedFamilies : []) {
      if (!this.#families.has(family)) port.postMessage({ family, module });
      this.#families.add(family);
    }
    return port;
  }

  /** Leaves out the files that the scheduler has. */
  #lighten(command: Command): Command {
    if (command.type !== "open") return command;
    const runs = Object.entries(command.runs).map(([name, setup]) => [
      name,
      setup === "keep" ? setup : { ...setup, plan: withoutReadFiles(setup.plan, this.#files) },
    ]);
    return { ...command, runs: Object.fromEntries(runs) };
  }

  async #request<Result>(task: number, command: Command): Promise<Result> {
    const ticket = nextNumber();
    const result = await new Promise<Result>((resolve, reject) => {
      this.#waiting.set(ticket, { resolve, reject });
      this.open()
        .then((port) =>
          this.#supply(port).postMessage({ task, ticket, command: this.#lighten(command) } satisfies Request),
        )
        .catch(reject);
    }).finally(() => this.#waiting.delete(ticket));
    for (const setup of command.type === "open" ? Object.values(command.runs) : [])
      if (setup !== "keep") filesOf(setup.plan).forEach((file) => this.#files.add(file));
    return result;
  }

  /** Ends the worker. Whatever was asked of it fails with `code`. */
  close(code: string): void {
    void this.#port?.then(
      (port) => {
        port.onmessage = null;
        if ("terminate" in port) port.terminate();
      },
      () => {},
    );
    this.#port = undefined;
    this.#families.clear();
    this.#files.clear();
    for (const { reject } of this.#waiting.values()) reject(new NeuroslateError(code));
  }

  #receive(reply: Reply): void {
    if ("crashedTask" in reply) return this.#lose(reply.crashedTask);
    if ("snapshot" in reply) return this.listeners.get(reply.task)?.show(reply.snapshot);
    const waiting = this.#waiting.get(reply.ticket);
    if (reply.failure) waiting?.reject(new NeuroslateError(reply.failure.code, reply.failure.fields));
    else waiting?.resolve(reply.result as never);
  }

  #lose(blamedTask?: number): void {
    this.close("crashed");
    for (const [task, listener] of this.listeners) listener.lose((blamedTask ?? task) === task);
  }
}

/** The one worker that all the elements of a page share. */
export const sharedConnection = new Connection();
