/** Something the engine has to say, in no language yet. */
export interface Message {
  code: string;
  fields: Record<string, unknown>;
}

export type Lookup = (key: string) => string | undefined;

const LONGEST_VALUE = 80;
const LONGEST_LIST = 24;

export const isMessage = (value: unknown): value is Message =>
  typeof value === "object" && value !== null && "code" in value && "fields" in value;

const shortened = (text: string) => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);

/** A value as its author would have typed it; JSON alone would show NaN as null. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.slice(0, LONGEST_LIST).map(literal).join(", ")}]`;
  return typeof value === "string" || typeof value === "object" ? JSON.stringify(value) : String(value);
}

function shown(name: string, value: unknown, lookup: Lookup): string {
  if (isMessage(value)) return phrase("error", value, lookup);
  if (name === "what") return lookup(`count.${String(value)}`) ?? String(value);
  if (name === "value") return shortened(literal(value));
  if (!Array.isArray(value)) return shortened(String(value));
  const items = value
    .slice(0, name === "allowed" ? 3 * LONGEST_LIST : LONGEST_LIST)
    .map((item) => shortened(String(item)));
  return items.join(", ") + (items.length < value.length ? ", …" : "");
}

/** Puts `fields` into the `{placeholders}` of `template`. */
export const fill = (template: string, fields: Record<string, unknown>, lookup: Lookup): string =>
  template.replace(/\{(\w+)\}/g, (whole, name: string) => (name in fields ? shown(name, fields[name], lookup) : whole));

export const phrase = (kind: "error" | "note", { code, fields }: Message, lookup: Lookup): string =>
  fill(lookup(`${kind}.${code}`) ?? code, fields, lookup);
