// Writes small .xlsx files, to test the reader on.
import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const DAYS_BEFORE_1970 = 25569;

const escaped = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;");
const letters = (column) =>
  (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** A cell is a number, text, a flag, a Date, null, `{ error }` or `{ formula, result }`. */
function cellXml(cell, place) {
  if (cell === null) return "";
  if (cell instanceof Date) return `<c r="${place}" s="1"><v>${cell.getTime() / 864e5 + DAYS_BEFORE_1970}</v></c>`;
  if (cell.formula) return `<c r="${place}"><f>${cell.formula}</f><v>${cell.result ?? ""}</v></c>`;
  if (cell.error) return `<c r="${place}" t="e"><v>${cell.error}</v></c>`;
  if (typeof cell === "string") return `<c r="${place}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
  return `<c r="${place}"${typeof cell === "boolean" ? ' t="b"' : ""}><v>${Number(cell)}</v></c>`;
}

const rowXml = (row, index) =>
  `<row r="${index + 1}">${row.map((cell, column) => cellXml(cell, letters(column) + (index + 1))).join("")}</row>`;

/** `sheets` maps each name to its rows, which may be sparse arrays. */
export function workbook(sheets) {
  const names = Object.keys(sheets);
  const each = (write) => names.map(write).join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  names.forEach((name, id) => {
    files[`xl/worksheets/sheet${id}.xml`] =
      `<worksheet xmlns="${MAIN}"><sheetData>${sheets[name].map(rowXml).join("")}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}
