export type MemoryModels = object;
export type MemorySimulations = object;
