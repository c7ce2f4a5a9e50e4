import type { BpInspection, BpOptions, BpTraining } from "./bp.ts";
import type { Layer, SimulationTypes } from "./shapes.ts";

export interface SlowMotionOptions {
  /** As for `new Network`. */
  network: { model: "bp"; seed?: number; weights?: Layer[] } & BpOptions & BpTraining;
  inputs: number[][];
  targets: number[][];
  /** Steps spent on each update. */
  slices?: number;
}

export type LabSimulations = {
  "slow-motion": SimulationTypes<SlowMotionOptions, BpInspection & { slice: number }>;
};
