const withMinus = (text: string) => text.replace(/-/g, "−");

/** To `digits` significant figures, with a true minus. What is not a number shows as a dash. */
export function formatNumber(value: number | null | undefined, digits = 3): string {
  if (typeof value !== "number" || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
  const size = Math.abs(value);
  if (size !== 0 && (Number(size.toPrecision(digits)) < 1e-4 || size >= 1e7))
    return withMinus(value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e"));
  return withMinus(String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits))));
}

/** To a fixed number of decimals, for columns that line up. */
export const formatFixed = (value: number, decimals = 2) =>
  Math.abs(value) < 1e7 ? withMinus(value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "")) : formatNumber(value);

export const formatCount = (count: number) => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

export const formatPercent = (share: number | null | undefined, decimals = 1) =>
  Number.isFinite(share) ? `${(share! * 100).toFixed(decimals)}%` : "–";

/** x₁ from "x" and 1. */
export const subscript = (name: string, index: number) =>
  name + String(index).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);

/** A number as typed, with a Chinese input method too; NaN for anything else. */
export function parseNumber(text: string): number {
  const plain = text.normalize("NFKC").trim().replace(/−/g, "-").replace("。", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

export const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));
export const range = (count: number, from = 0) => Array.from({ length: count }, (_, index) => from + index);

/** Sentences are joined with a space, which Chinese does without. */
export const closeSentences = (text: string) => text.replace(/([。！？]) /g, "$1");
