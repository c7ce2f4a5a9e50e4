// The site's workbook reader. A large sheet takes seconds on a tablet, so this part runs a copy of itself in a worker.
import { openWorkbook as openHere } from "../api/parts/workbook.ts";
import { workerFrom } from "../runner/spawn.ts";

if (typeof document === "undefined") {
  onmessage = async ({ data: { bytes, sheet } }) => postMessage(await openHere(bytes, sheet));
}

export const openWorkbook: typeof openHere = async (bytes, sheet) => {
  const worker = workerFrom(`(${String(neuroslatePart)})(undefined, {})`);
  const opened = await worker?.ask<Awaited<ReturnType<typeof openHere>>>({ bytes, sheet });
  worker?.port.terminate();
  return opened ?? openHere(bytes, sheet);
};
