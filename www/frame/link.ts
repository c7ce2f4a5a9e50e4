// A lesson's state as text for a link: `version.size.checksum.data`, the data being deflated JSON in base64url.
import { inflateSync, strFromU8 } from "fflate";
import { NeuroslateError } from "../api/errors.ts";
import { fromBase64 } from "../api/packed.ts";
import { checkState, type LessonState } from "./state.ts";

export const LINK_VERSION = 1;
export const MAX_STATE_BYTES = 200_000_000;
/** No deflate stream unpacks to more than this many times its own size. */
const MAX_RATIO = 1032;

/** FNV-1a. Deflate has no checksum, and an edited link must not open with other numbers. */
export function checksum(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ bytes[index], 0x01000193);
  return (hash >>> 0).toString(36);
}

export function readLink(text: string): LessonState {
  const [version, size, expected, data] = text.split(".");
  if (/^\d+$/.test(version) && Number(version) > LINK_VERSION && data) {
    throw new NeuroslateError("newer-link", { version, supported: LINK_VERSION });
  }
  let state: unknown;
  try {
    const [packed, length] = [fromBase64(data.replace(/-/g, "+").replace(/_/g, "/")), parseInt(size, 36)];
    const plausible =
      version === String(LINK_VERSION) && length <= Math.min(MAX_STATE_BYTES, packed.length * MAX_RATIO);
    if (plausible && checksum(packed) === expected) {
      state = JSON.parse(strFromU8(inflateSync(packed, { out: new Uint8Array(length) })));
    }
  } catch {
    // `checkState` refuses what could not be read.
  }
  return checkState(state);
}
