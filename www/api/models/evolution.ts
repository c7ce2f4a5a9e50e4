export type EvolutionSimulations = object;
