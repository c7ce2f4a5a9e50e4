export type RulesModels = object;
