export type GmdhModels = object;
