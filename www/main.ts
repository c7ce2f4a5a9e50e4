// The classic script. The worker runs this same script, so nothing in it is downloaded twice.
import * as api from "./api/index.ts";
import { definePart, lessonIds, requireShared } from "./frame/parts.ts";

if (typeof document === "undefined") {
  void import("./runner/worker.ts");
} else if (!(globalThis as { Neuroslate?: { parts?: object } }).Neuroslate?.parts) {
  const parts = { define: definePart, require: requireShared };

  Object.assign(globalThis, { Neuroslate: { ...api, lessons: lessonIds, parts } });
  void import("./frame/register.ts");
}
