// A lesson declares each setting once: its default, what it accepts, and the control that changes it.
import { NeuroslateError } from "../api/errors.ts";

export type Control =
  | { kind: "slider"; min: number; max: number; step: number }
  | { kind: "scale"; stops: readonly number[] }
  | { kind: "choice"; allowed: readonly (string | number)[] }
  | { kind: "flag" }
  | { kind: "none" };

export interface Setting<Value> {
  initial: Value;
  control: Control;
  /** Throws for a value from a link or an attribute that the lesson could not use. */
  check(value: unknown, field: string): void;
}

export type Declarations = Record<string, Setting<unknown>>;
export type ValuesOf<Declared extends Declarations> = { [Name in keyof Declared]: Declared[Name]["initial"] };

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const checker =
  (code: string, accepts: (value: unknown) => boolean, fields = {}) =>
  (value: unknown, field: string) => {
    if (!accepts(value)) throw new NeuroslateError(code, { field, value, ...fields });
  };

/** A slider from `min` to `max`. Where `step` is whole, so is the value. */
function slider(initial: number, min: number, max: number, step = 1): Setting<number> {
  const whole = Number.isInteger(step);
  const accepts = (value: unknown) =>
    typeof value === "number" && value >= min && value <= max && (!whole || Number.isInteger(value));
  const check = checker(whole ? "not-whole" : "out-of-range", accepts, { min, max });
  return { initial, control: { kind: "slider", min, max, step }, check };
}

/** A slider over listed stops, as for a rate. A lecturer may give any number; the engine has the last word. */
const scale = (initial: number, stops: readonly number[]): Setting<number> => ({
  initial,
  control: { kind: "scale", stops },
  check: checker("not-number", Number.isFinite),
});

const choice = <const Value extends string | number>(
  initial: NoInfer<Value>,
  allowed: readonly Value[],
): Setting<Value> => ({
  initial,
  control: { kind: "choice", allowed },
  check: checker("not-choice", (value) => allowed.includes(value as Value), { allowed }),
});

const flag = (initial: boolean): Setting<boolean> => ({
  initial,
  control: { kind: "flag" },
  check: checker("not-flag", (value) => typeof value === "boolean"),
});

/** Whether `value` has the types of `example` throughout. A list's first entry stands for all of them. */
export function isLike(value: unknown, example: unknown): boolean {
  if (Array.isArray(example)) return Array.isArray(value) && value.every((entry) => isLike(entry, example[0]));
  if (isRecord(example))
    return isRecord(value) && Object.keys(example).every((key) => isLike(value[key], example[key]));
  return typeof example === "number" ? Number.isFinite(value) : typeof value === typeof example;
}

/** Something that the figure itself changes. Unless `accepts` says more, it must be like `initial`. */
const data = <Value>(initial: Value, accepts = (value: unknown) => isLike(value, initial)): Setting<Value> => ({
  initial,
  control: { kind: "none" },
  check: checker("bad-setting", accepts),
});

/** A lesson with a setting named `seed` gets the New seed button. */
const seed = (initial = 1): Setting<number> => ({
  ...slider(initial, 0, Number.MAX_SAFE_INTEGER),
  control: { kind: "none" },
});

/** The options of a `table` recipe, and the file's name. */
export interface TableSetting {
  text: string;
  name?: string;
  [option: string]: unknown;
}

/** A setting named `table` receives the lecturer's own, from `src` or the element's children. */
const table = () => data<TableSetting | null>(null, (value) => value === null || isLike(value, { text: "" }));

export const setting = { slider, scale, choice, flag, data, seed, table };

/** 1, 3, 10, 30… from `least` to `most`. */
export function decades(least: number, most: number, mantissas = [1, 3]): number[] {
  const stops = [];
  for (let exponent = -12; exponent <= 9; exponent++)
    stops.push(...mantissas.map((digit) => Number(`${digit}e${exponent}`)));
  return stops.filter((stop) => stop >= least && stop <= most);
}

/** Refuses a name that is not declared, and a value that its setting does not accept. */
export function checkSettings(declared: Declarations, values: unknown): Record<string, unknown> {
  if (!isRecord(values)) throw new NeuroslateError("not-record", { field: "settings", value: values });
  const allowed = Object.keys(declared);
  for (const [field, value] of Object.entries(values)) {
    if (!allowed.includes(field)) throw new NeuroslateError("unknown-option", { field, allowed });
    declared[field].check(value, field);
  }
  return values;
}
