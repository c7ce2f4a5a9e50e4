// Texts too long for session storage. IndexedDB outlives the tab, so each is encrypted, and only the tab has its key.
import { createStore, delMany, get, keys, set } from "idb-keyval";

/** Nothing tells when a tab has closed, so the oldest make way. */
const MOST_KEPT = 8;
/** Characters encrypted at one time, so that the page goes on drawing. */
const PIECE = 1_000_000;

/** Where a text is, and the key to it. */
export interface Ticket {
  shelved: number;
  length: number;
  secret: number[];
}

const store = createStore("neuroslate", "texts");

const keyOf = ({ secret }: Ticket) =>
  crypto.subtle.importKey("raw", Uint8Array.from(secret), "AES-GCM", false, ["encrypt", "decrypt"]);

/** Each key serves one text, so a piece's number makes its vector unique. */
const cipherFor = (piece: number) => ({ name: "AES-GCM", iv: Uint32Array.of(piece, 0, 0) });

/** A piece is stored under its text's number, which grows with time, and its own. */
type Place = [shelved: number, piece: number];

async function makeRoom(): Promise<void> {
  const places = await keys<Place>(store);
  const dropped = [...new Set(places.map(([shelved]) => shelved))].slice(0, 1 - MOST_KEPT);
  await delMany(
    places.filter(([shelved]) => dropped.includes(shelved)),
    store,
  );
}

export async function shelve(ticket: Ticket, text: string): Promise<void> {
  const [key] = await Promise.all([keyOf(ticket), makeRoom()]);
  for (let piece = 0, start = 0, end; start < text.length; piece++, start = end) {
    // A character of two units stays in one piece.
    end = start + PIECE + Number(text.codePointAt(start + PIECE - 1)! > 0xffff);
    const bytes = new TextEncoder().encode(text.slice(start, end));
    await set([ticket.shelved, piece], await crypto.subtle.encrypt(cipherFor(piece), key, bytes), store);
  }
}

/** It fails if any piece is missing, as when the page was left in the middle of storing them. */
export async function takeDown(ticket: Ticket): Promise<string> {
  const [key, decoder] = [await keyOf(ticket), new TextDecoder("utf-8", { ignoreBOM: true })];
  let text = "";
  for (let piece = 0; text.length < ticket.length; piece++) {
    const stored = await get([ticket.shelved, piece], store);
    text += decoder.decode(await crypto.subtle.decrypt(cipherFor(piece), key, stored));
  }
  return text;
}
