export type LocalModels = object;
