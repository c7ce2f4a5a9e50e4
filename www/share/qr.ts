import { html } from "#kit";
import { encode } from "uqr";

/** Past this many characters, a code is too fine for a phone to read across a hall. */
export const LONGEST_QR = 1800;

export function qrCode(text: string, label: string) {
  const { data, size } = encode(text, { ecc: "L", border: 3 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return html`<svg viewBox="0 0 ${size} ${size}" role="img" aria-label=${label} shape-rendering="crispEdges">
    <rect width=${size} height=${size} fill="#fff" />
    <path d=${modules} fill="#000" />
  </svg>`;
}
