export type SvmModels = object;
