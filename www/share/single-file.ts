// One HTML file that holds the script, its parts and the lesson as it stands.
import { init } from "../api/engine.ts";
import { loadPart, wholeSource } from "../frame/parts.ts";
import { type Attributes, elementMarkup, escaped } from "./addresses.ts";

/** What the reader's device or next tap may need, though this page has not loaded it. */
const LIKELY_PARTS = ["plain-engine", "errors", "inspector", "workbook", "shelf"];

export async function singleFile(attributes: Attributes, title: string, paragraphs: string[]): Promise<string> {
  await Promise.allSettled([init(), ...LIKELY_PARTS.map(loadPart)]);
  // Inside a script, these would make the HTML parser lose its place. They only occur in strings and patterns.
  const source = wholeSource().replace(/<(?=!--|\/?script)/gi, "\\x3C");
  return [
    "<!doctype html>",
    `<html lang="${attributes.lang}">`,
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escaped(title)}</title>`,
    '<body style="max-width:1200px;margin:8px auto">',
    elementMarkup({ ...attributes, expanded: "" }, paragraphs.map((text) => `<p>${escaped(text)}</p>`).join("")),
    `<script>${source}</script>`,
    "",
  ].join("\n");
}
