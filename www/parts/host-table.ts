// The lecturer's own table, from the element's `src` or its children.
import { NeuroslateError, type TableSetting } from "#kit";

export async function readHostTable(element: HTMLElement, children: string): Promise<TableSetting> {
  throw new NeuroslateError("no-rows", { element, children });
}
