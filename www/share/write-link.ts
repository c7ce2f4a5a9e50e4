// The other half of www/frame/link.ts.
import { deflateSync, strFromU8, strToU8 } from "fflate";
import { checksum, LINK_VERSION } from "../frame/link.ts";
import type { LessonState } from "../frame/state.ts";

export function writeLink(state: LessonState): string {
  const bytes = strToU8(JSON.stringify(state));
  const packed = deflateSync(bytes, { level: 6 });
  const data = btoa(strFromU8(packed, true)).replace(/\+/g, "-").replace(/\//g, "_").replace(/=+$/, "");
  return [LINK_VERSION, bytes.length.toString(36), checksum(packed), data].join(".");
}
