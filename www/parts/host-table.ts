// The lecturer's own table, from the element's `src` or its children.
import { NeuroslateError, type TableSetting, tool } from "#kit";
import { loadFamily } from "../api/engine.ts";
import { openOrigin, type Origin, type Preview, withFacts } from "../views/table-reading.ts";

async function fetched(address: string): Promise<Pick<Origin, "file" | "name">> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const name = address.startsWith("data:") ? "" : (new URL(response.url).pathname.split("/").pop() ?? "");
    return { file: await response.blob(), name: decodeURIComponent(name.replace(/%(?![\da-f]{2})/gi, "%25")) };
  } catch (error) {
    throw new NeuroslateError("table-not-fetched", { address, reason: (error as Error).message });
  }
}

/** A cell that spans rows is repeated in each; one that spans columns leaves the others empty. */
function tableText({ rows }: HTMLTableElement): string {
  const lines: string[][] = Array.from(rows, () => []);
  Array.from(rows).forEach(({ cells }, row) => {
    let column = 0;
    for (const { textContent, rowSpan, colSpan } of Array.from(cells)) {
      while (lines[row][column] !== undefined) column++;
      const text = `"${(textContent ?? "").replace(/\s+/g, " ").trim().replace(/"/g, '""')}"`;
      for (const line of lines.slice(row, rowSpan ? row + rowSpan : undefined)) {
        for (let across = 0; across < colSpan; across++) line[column + across] = across ? "" : text;
      }
    }
  });
  return lines.map((line) => line.join("\t")).join("\n");
}

export async function readHostTable(element: HTMLElement, children: string): Promise<TableSetting> {
  const attribute = (name: string) => element.getAttribute(name)?.trim() || undefined;
  const [address, child] = [attribute("src"), element.querySelector(children)];
  const origin = address
    ? await fetched(address)
    : { name: "", file: child instanceof HTMLTableElement ? tableText(child) : (child?.textContent ?? "") };
  const [{ table }] = await Promise.all([
    openOrigin({ ...origin, encoding: attribute("encoding"), sheet: attribute("sheet") }),
    loadFamily("table"),
  ]);
  const preview = tool<Preview>("table", table);
  // The lesson may read it with other options, such as no target, so a refusal is left to the lesson.
  return preview.error ? table : withFacts(table, preview);
}
