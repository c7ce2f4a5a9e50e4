// The credit that a data set's licence asks for, wherever it is shown.
import { html, type Translator } from "#kit";

const BY = { name: "CC BY 4.0", address: "https://creativecommons.org/licenses/by/4.0/" };
const BY_SA = { name: "CC BY-SA 3.0", address: "https://creativecommons.org/licenses/by-sa/3.0/" };

const CREDITS = {
  "digits-8x8": ["E. Alpaydin, C. Kaynak (1998), Optical Recognition of Handwritten Digits, UCI", BY],
  mnist: ["Y. LeCun, C. Cortes, MNIST", BY_SA],
  faces: ["T. Mitchell (1997), CMU Face Images, UCI", BY],
  iris: ["R. A. Fisher (1936), Iris, UCI", BY],
  wine: ["S. Aeberhard, M. Forina (1992), Wine, UCI", BY],
  "steel-plates": ["M. Buscema, S. Terzi, W. Tastle (2010), Steel Plates Faults, Semeion Research Center, UCI", BY],
  sunspots: ["US National Geophysical Data Center"],
  "tsp-10": ["J. Hopfield, D. Tank (1985)"],
  "tsp-30": ["I. Oliver, D. Smith, J. Holland (1987)"],
} as const;

export function credit(t: Translator, name: keyof typeof CREDITS) {
  const [source, licence] = CREDITS[name];
  return html`<p class="note">
    ${t("credit.data")} ${source}. ${t("credit.reformatted")}
    ${licence && html`<a href=${licence.address} target="_blank" rel="noopener license">${licence.name}</a>`}
  </p>`;
}
