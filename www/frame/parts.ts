// Parts are classic scripts beside this one: the only kind of file that loads from file://,
// from another origin without CORS and inside a sandbox alike.
import site from "generated:site";
import { NeuroslateError } from "../api/errors.ts";

type Factory = (require: (name: string) => unknown, module: { exports: unknown }) => void;

const script = typeof document === "undefined" ? null : (document.currentScript as HTMLScriptElement | null);
const factories = new Map<string, Factory>();
const loading = new Map<string, Promise<unknown>>();
const sharedModules: Record<string, unknown> = {};

export const lessonIds: readonly string[] = Object.freeze(site.lessons);

/** Where the site is published, or empty. */
export const { publicAddress } = site;

/** The folder that this script came from; undefined where it is written into the page. */
export const scriptFolder = script?.src ? new URL(".", script.src).href : undefined;

export const shareModules = (modules: Record<string, unknown>) => Object.assign(sharedModules, modules);
export const requireShared = (name: string) => sharedModules[name];

/** A part of another build would not fit this one, and counts as missing. */
export function definePart(name: string, build: string, factory: Factory): void {
  if (build === site.build) factories.set(name, factory);
}

async function load(name: string): Promise<unknown> {
  if (!factories.has(name) && scriptFolder) {
    const tag = Object.assign(document.createElement("script"), { nonce: script?.nonce });
    await new Promise((resolve) => {
      tag.onload = tag.onerror = resolve;
      tag.src = `${scriptFolder}parts/${name}.js?${site.build}`;
      document.head.append(tag);
    });
    tag.remove();
  }
  const factory = factories.get(name);
  if (!factory) throw new NeuroslateError("missing-part", { name });
  const module = { exports: {} };
  factory(requireShared, module);
  return module.exports;
}

export function loadPart<Part>(name: string): Promise<Part> {
  if (!loading.has(name)) {
    const retryNextTime = (error: unknown) => {
      loading.delete(name);
      throw error;
    };
    // One turn later, the page's side of the script has shared its modules.
    loading.set(name, Promise.resolve(name).then(load).catch(retryNextTime));
  }
  return loading.get(name) as Promise<Part>;
}

export const loadFamilyCode = (name: string) => loadPart<string>(`engine-${name}`);

/** Source for this script and every part loaded so far, which together need no other file. */
export function wholeSource(): string {
  const define = ([name, factory]: [string, Factory]) =>
    `Neuroslate.parts.define("${name}","${site.build}",${String(factory)});`;
  return [`(${String(neuroslateScript)})();`, ...[...factories].map(define)].join("\n");
}
