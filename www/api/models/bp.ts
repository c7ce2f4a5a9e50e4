export type BpModels = object;
