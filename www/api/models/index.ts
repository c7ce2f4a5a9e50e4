import type { BpModels } from "./bp.ts";
import type { EvolutionSimulations } from "./evolution.ts";
import type { GmdhModels } from "./gmdh.ts";
import type { LabSimulations } from "./lab.ts";
import type { LinearModels, LinearSimulations } from "./linear.ts";
import type { LocalModels } from "./local.ts";
import type { MemoryModels, MemorySimulations } from "./memory.ts";
import type { RulesModels, RulesSimulations } from "./rules.ts";
import type { SvmModels } from "./svm.ts";
import type { TemporalModels, TemporalSimulations } from "./temporal.ts";

export * from "./bp.ts";
export * from "./evolution.ts";
export * from "./gmdh.ts";
export * from "./lab.ts";
export * from "./linear.ts";
export * from "./local.ts";
export * from "./memory.ts";
export * from "./rules.ts";
export * from "./svm.ts";
export * from "./temporal.ts";
export type { Layer } from "./shapes.ts";

export type Models = BpModels &
  GmdhModels &
  LinearModels &
  LocalModels &
  MemoryModels &
  RulesModels &
  SvmModels &
  TemporalModels;
export type Simulations = EvolutionSimulations &
  LabSimulations &
  LinearSimulations &
  MemorySimulations &
  RulesSimulations &
  TemporalSimulations;
