// The page's side of the script: the element, and the modules that parts use instead of copies of their own.
import * as dataset from "../api/dataset.ts";
import * as engine from "../api/engine.ts";
import * as errors from "../api/errors.ts";
import * as network from "../api/network.ts";
import * as kit from "../kit/index.ts";
import { NeuroSlate } from "./element.ts";
import * as link from "./link.ts";
import * as parts from "./parts.ts";
import * as words from "./words.ts";

parts.shareModules({
  "api/dataset": dataset,
  "api/engine": engine,
  "api/errors": errors,
  "api/network": network,
  "frame/link": link,
  "frame/parts": parts,
  "frame/words": words,
  "kit/index": kit,
});
customElements.define("neuro-slate", NeuroSlate);
