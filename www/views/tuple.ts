import { formatFixed } from "#kit";

/** `(0.25, −1.00)`, with only the first few entries of a long one. */
export const tuple = (values: readonly number[], most = 3, decimals = 2) =>
  `(${values
    .slice(0, most)
    .map((value) => formatFixed(value, decimals))
    .join(", ")}${values.length > most ? ", …" : ""})`;
