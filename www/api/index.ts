export { Dataset } from "./dataset.ts";
export { init } from "./engine.ts";
export { NeuroslateError } from "./errors.ts";
export * from "./models/index.ts";
export { Network } from "./network.ts";
export { parameters } from "./parameters.ts";
export type { Parameter } from "./parameters.ts";
export { Simulation } from "./simulation.ts";
export type * from "./types.ts";
