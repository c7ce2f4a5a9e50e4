import words from "generated:api-words";
import { type Lookup, phrase } from "./messages.ts";

/** @internal */
export const english: Lookup = (key) => words[key];

/** Every refusal. `code` names its kind, and `fields` holds what the message was made from. */
export class NeuroslateError extends Error {
  override readonly name = "NeuroslateError";

  constructor(
    readonly code: string,
    readonly fields: Record<string, unknown> = {},
  ) {
    super(phrase("error", { code, fields }, english));
  }
}
