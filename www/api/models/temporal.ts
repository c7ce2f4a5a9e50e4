export type TemporalModels = object;
export type TemporalSimulations = object;
