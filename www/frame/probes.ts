// A figure asks for what it needs as it draws. This collects those questions, and keeps the answers.
import type { Probe } from "../runner/protocol.ts";

export class Probes {
  #values = new Map<string, unknown>();
  #asked = new Map<string, Probe>();
  #watched = "";
  /** The last answer to each kind of question, shown while a new wording of it is on its way. */
  #standIns = new Map<string, unknown>();

  read(question: Omit<Probe, "key">): unknown {
    const key = JSON.stringify(question);
    const kind = [question.run, question.query, (question.arguments as { set?: string })?.set];
    const alike = (probe: Probe) => probe.key !== key && probe.run === question.run && probe.query === question.query;
    const place = String([...kind, [...this.#asked.values()].filter(alike).length]);
    this.#asked.set(key, { ...question, key });
    if (this.#values.has(key)) this.#standIns.set(place, this.#values.get(key));
    return this.#standIns.get(place) ?? undefined;
  }

  receive(values: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(values)) this.#values.set(key, value);
  }

  /** Ends a drawing. Gives the questions that it asked, if they are not those of the last. */
  collect(): Probe[] | undefined {
    const asked = this.#asked;
    this.#asked = new Map();
    const keys = [...asked.keys()].join();
    if (keys === this.#watched) return undefined;
    this.#watched = keys;
    for (const key of this.#values.keys()) if (!asked.has(key)) this.#values.delete(key);
    return [...asked.values()];
  }

  /** The scheduler no longer knows the questions. */
  forget(): void {
    this.#watched = "";
  }
}
