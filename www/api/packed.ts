import { inflateSync } from "fflate";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The bytes that the build deflated and wrote in base64. */
export const unpack = (packed: string) => inflateSync(fromBase64(packed)) as Uint8Array<ArrayBuffer>;
