import simdEngine from "generated:engine";
import instantiate, { drawSeed, runTool } from "../../build/engine/engine.js";
import { NeuroslateError } from "./errors.ts";
import { isMessage } from "./messages.ts";
import { unpack } from "./packed.ts";
import { loadPart } from "./parts.ts";

// A module with one function type that takes a v128, which only validates where there is SIMD.
const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

let starting: Promise<void> | undefined;
let started = false;

/** @internal The packed build that this browser can run. */
export async function packedEngine(): Promise<string> {
  if (typeof WebAssembly !== "object") throw new NeuroslateError("no-wasm");
  return WebAssembly.validate(SIMD_PROBE) ? simdEngine : (await loadPart("plain-engine")).packed;
}

/** @internal */
export async function start(packed: string): Promise<void> {
  try {
    await instantiate({ module_or_path: await WebAssembly.compile(unpack(packed)) });
  } catch (cause) {
    throw new NeuroslateError("wasm-refused", { reason: String(cause) });
  }
  started = true;
}

/** Starts the engine. Await it once before anything else; further calls are free. */
export function init(): Promise<void> {
  starting ??= packedEngine()
    .then(start)
    .catch((error: unknown) => {
      starting = undefined;
      throw error;
    });
  return starting;
}

/** @internal Makes a call into the engine, and turns its refusal into an error. */
export function call<Result>(action: () => Result): Result {
  if (!started) throw new NeuroslateError("not-started");
  try {
    return action();
  } catch (thrown) {
    throw isMessage(thrown) && !(thrown instanceof Error) ? new NeuroslateError(thrown.code, thrown.fields) : thrown;
  }
}

/** @internal One of the engine's stateless calculations. */
export const tool = <Result>(name: string, input: unknown): Result => call(() => runTool(name, input) as Result);

/** @internal Options without their undefined entries, which mean "as before" where null means "the default". */
export function given<Options extends object>(options: Options | undefined): Options {
  if (options !== undefined && (typeof options !== "object" || options === null || Array.isArray(options))) {
    throw new NeuroslateError("not-record", { field: "options", value: options });
  }
  return Object.fromEntries(Object.entries(options ?? {}).filter(([, value]) => value !== undefined)) as Options;
}

/** @internal The options, with a seed drawn if they have none. */
export function seeded(options: { seed?: number } | undefined): { seed: number } {
  const checked = given(options);
  return { ...checked, seed: checked.seed ?? drawSeed() };
}

/** @internal Refuses any option that is not `allowed`. */
export function only<Options extends object>(options: Options | undefined, allowed: string[]): Options {
  const checked = given(options);
  const field = Object.keys(checked).find((name) => !allowed.includes(name));
  if (field !== undefined) throw new NeuroslateError("unknown-option", { field, allowed });
  return checked;
}

/** @internal A handle that has not been freed. */
export function live<Handle>(handle: Handle | undefined): Handle {
  if (handle === undefined) throw new NeuroslateError("freed");
  return handle;
}
