// Turns a lesson's `about.1`, `about.2`… into markup: TeX between $ or $$ becomes MathML, and **text** bold.
import temml from "temml";

const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

// A prime is raised already. As a superscript it floats far too high where the device has no font for mathematics.
const withPlainPrimes = (tex) => tex.replaceAll("'", String.raw`\mkern1mu\text{′}`);

// A content security policy may forbid style attributes, and the formulas read well without them.
const formula = (tex, displayMode) =>
  temml
    .renderToString(withPlainPrimes(tex), { displayMode, throwOnError: true })
    .replace(/ (style|class)="[^"]*"/g, "");

function paragraph(text) {
  const pieces = text.split(/\$(.+?)\$/s).map((piece, index) => (index % 2 ? formula(piece, false) : escaped(piece)));
  return `<p>${pieces.join("").replace(/\*\*(.+?)\*\*/gs, "<b>$1</b>")}</p>`;
}

const markup = (text) =>
  text
    .split(/\$\$(.+?)\$\$/s)
    .map((piece, index) =>
      index % 2
        ? `<div class="display-formula" tabindex="0">${formula(piece, true)}</div>`
        : piece.trim() && paragraph(piece.trim()),
    )
    .join("");

/** One language's words, with the paragraphs joined as `about`. */
export function withProse(words) {
  const isProse = ([key]) => key === "about" || /^about\.\d+$/.test(key);
  const entries = Object.entries(words);
  const about = entries
    .filter(isProse)
    .map(([, text]) => markup(text))
    .join("");
  return { ...Object.fromEntries(entries.filter((entry) => !isProse(entry))), ...(about && { about }) };
}
