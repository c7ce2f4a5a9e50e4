// Texts too long for session storage. IndexedDB outlives the tab, so each is encrypted, and only the tab has its key.
import { createStore, delMany, get, keys, set } from "idb-keyval";

/** Nothing tells when a tab has closed, so the oldest make way. */
const MOST_KEPT = 8;

/** Where a text is, and the key to it. */
export interface Ticket {
  shelved: number;
  secret: number[];
}

const store = createStore("neuroslate", "texts");
// Each key encrypts one text, so the vector can be fixed.
const CIPHER = { name: "AES-GCM", iv: new Uint8Array(12) };

const keyOf = ({ secret }: Ticket) =>
  crypto.subtle.importKey("raw", Uint8Array.from(secret), CIPHER.name, false, ["encrypt", "decrypt"]);

export async function shelve(ticket: Ticket, text: string): Promise<void> {
  await delMany((await keys(store)).slice(0, 1 - MOST_KEPT), store);
  const bytes = await new Blob([text]).arrayBuffer();
  await set(ticket.shelved, await crypto.subtle.encrypt(CIPHER, await keyOf(ticket), bytes), store);
}

export async function takeDown(ticket: Ticket): Promise<string> {
  const bytes = await crypto.subtle.decrypt(CIPHER, await keyOf(ticket), (await get(ticket.shelved, store))!);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}
