import { describe } from "../../build/engine/engine.js";
import { call } from "./engine.ts";

export interface Parameter {
  name: string;
  kind: "number" | "whole" | "choice" | "flag" | "structured";
  /** Null where the model chooses, or the feature is off. */
  default: number | string | boolean | null;
  /** Whether only the constructor takes it. */
  fixed: boolean;
  min?: number;
  max?: number;
  allowed?: string[];
}

/** The table of options that each model and simulation is checked against. */
export const parameters = (): Record<"models" | "simulations", Record<string, Parameter[]>> => call(describe);
