// What the API loads only when it is needed. The classic script swaps this file for its own loader.

const parts = {
  "plain-engine": () => import("./parts/plain-engine.ts"),
  code: () => import("./parts/code.ts"),
  workbook: () => import("./parts/workbook.ts"),
};

type Parts = typeof parts;

export const loadPart = <Name extends keyof Parts>(name: Name) => parts[name]() as ReturnType<Parts[Name]>;

/** The package's engine is whole, so it never asks. */
export const loadFamilyCode = (name: string): Promise<string> => Promise.reject(new Error(name));
