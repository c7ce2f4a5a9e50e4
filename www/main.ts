// The classic script. The worker runs this same script, so nothing in it is downloaded twice.
import { Dataset, init, Network, NeuroslateError, parameters, Simulation } from "./api/index.ts";
import * as models from "./api/models/index.ts";
import { definePart, lessonIds, requireShared } from "./frame/parts.ts";

if (typeof document === "undefined") {
  void import("./runner/worker.ts");
} else if (!(globalThis as { Neuroslate?: { parts?: object } }).Neuroslate?.parts) {
  const parts = { define: definePart, require: requireShared };
  const api = { ...models, init, Network, Dataset, Simulation, NeuroslateError, parameters };
  Object.assign(globalThis, { Neuroslate: { ...api, lessons: lessonIds, parts } });
  void import("./frame/register.ts");
}
