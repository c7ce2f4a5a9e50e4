// Keeps what the user made in one demo across a reload. It stays with the tab, so a shared computer forgets it.
import type * as Shelf from "../parts/shelf.ts";
import { loadPart } from "./parts.ts";
import { checkState, type LessonState, same } from "./state.ts";

/** Characters. All of a site's session storage holds about five million. */
const LONG_TEXT = 1_000_000;

/** Why a reload would lose what the user made. */
export type KeepingTrouble = "too-large-to-keep" | "nowhere-to-keep";

interface Shelved {
  ticket: Shelf.Ticket;
  stored?: Promise<void>;
}

const shelf = () => loadPart<typeof Shelf>("shelf");

function shelve(text: string): Shelved {
  const secret = [...crypto.getRandomValues(new Uint8Array(16))];
  const ticket = { shelved: Date.now() + Math.random(), length: text.length, secret };
  return { ticket, stored: shelf().then(({ shelve }) => shelve(ticket, text)) };
}

export class Keeper {
  trouble?: KeepingTrouble;
  readonly #name: string;
  #kept?: { state: LessonState | undefined };
  /** The long texts of the state that was last kept. */
  #shelved = new Map<string, Shelved>();

  constructor(key: string) {
    this.#name = `neuroslate:${location.pathname}${location.search}:${key}`;
  }

  async recall(): Promise<LessonState | undefined> {
    try {
      const returning: Promise<void>[] = [];
      const takeDown = async (holder: Record<string, unknown>, name: string, ticket: Shelf.Ticket) => {
        const text = (holder[name] = await (await shelf()).takeDown(ticket));
        this.#shelved.set(text, { ticket });
      };
      const state: unknown = JSON.parse(sessionStorage.getItem(this.#name) ?? "", function (name, value) {
        if (value?.shelved) returning.push(takeDown(this, name, value));
        return value;
      });
      await Promise.all(returning);
      return checkState(state);
    } catch {
      return undefined;
    }
  }

  /** Undefined forgets. All but a long text is stored at once, as the page may be about to go. */
  async remember(state: LessonState | undefined): Promise<void> {
    if (same({ state }, this.#kept)) return;
    const [kept, before] = [(this.#kept = { state }), this.#shelved];
    const shelved = (this.#shelved = new Map<string, Shelved>());
    const shorten = (_: string, value: unknown) => {
      // Plain HTTP has no encryption to offer.
      if (typeof value !== "string" || value.length < LONG_TEXT || !isSecureContext) return value;
      shelved.set(value, shelved.get(value) ?? before.get(value) ?? shelve(value));
      return shelved.get(value)!.ticket;
    };
    let trouble: KeepingTrouble | undefined;
    try {
      sessionStorage.removeItem(this.#name);
      if (state) sessionStorage.setItem(this.#name, JSON.stringify(state, shorten));
      await Promise.all([...shelved.values()].map(({ stored }) => stored));
    } catch (error) {
      trouble = (error as Error).name === "QuotaExceededError" ? "too-large-to-keep" : "nowhere-to-keep";
    }
    if (kept === this.#kept) this.trouble = state && trouble;
  }
}
