// A figure asks for what it needs as it draws. This collects those questions, and keeps the answers.
import type { Probe } from "../runner/protocol.ts";

export class Probes {
  readonly #values = new Map<string, unknown>();
  #asked = new Map<string, Probe>();
  #watched = "";
  /**
   * The key that answered each kind of question in the last drawing, and in this one. While a question
   * with new details is on its way, the old one's answer stands in, so the figure does not blink.
   */
  #answeredBefore = new Map<string, string>();
  #answered = new Map<string, string>();

  read(question: Omit<Probe, "key">): unknown {
    const key = JSON.stringify(question);
    const kind = [question.run, question.query, (question.arguments as { set?: string })?.set];
    const alike = (probe: Probe) => probe.key !== key && probe.run === question.run && probe.query === question.query;
    const place = String([...kind, [...this.#asked.values()].filter(alike).length]);
    this.#asked.set(key, { ...question, key });
    const source = this.#values.has(key) ? key : this.#answeredBefore.get(place);
    if (source === undefined) return undefined;
    this.#answered.set(place, source);
    return this.#values.get(source) ?? undefined;
  }

  receive(values: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(values)) this.#values.set(key, value);
  }

  /** Ends a drawing. Gives the questions that it asked, if they are not those of the last. */
  collect(): Probe[] | undefined {
    const [asked, standIns] = [this.#asked, new Set(this.#answered.values())];
    [this.#asked, this.#answeredBefore, this.#answered] = [new Map(), this.#answered, new Map()];
    for (const key of this.#values.keys()) if (!asked.has(key) && !standIns.has(key)) this.#values.delete(key);
    const keys = [...asked.keys()].join();
    if (keys === this.#watched) return undefined;
    this.#watched = keys;
    return [...asked.values()];
  }

  /** The scheduler no longer knows the questions. */
  forget(): void {
    this.#watched = "";
  }
}
