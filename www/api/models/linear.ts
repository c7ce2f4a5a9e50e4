export type LinearModels = object;
export type LinearSimulations = object;
