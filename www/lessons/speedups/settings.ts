import { classColour, decades, isLike, METHODS, setting, type StageOf, training, type TrainingPlan } from "#kit";
import { CODINGS, PROBLEM_NAMES, PROBLEMS, type Racer, RULES, TRICKS, type Tuning } from "./problems.ts";

export const MOST_RACERS = 9;
const ALL_ROWS = 1000;

const isRacers = (value: unknown) =>
  Array.isArray(value) &&
  value.length >= 1 &&
  value.length <= MOST_RACERS &&
  new Set(value).size === value.length &&
  value.every((racer) => [...RULES, ...TRICKS, ...CODINGS].includes(racer));

/** Null takes the problem's own value. */
const optional = <Value>(accepts: (value: unknown) => boolean) =>
  setting.data<Value | null>(null, (value) => value === null || accepts(value));

export const settings = {
  problem: setting.choice("curve", PROBLEM_NAMES),
  racers: optional<Racer[]>(isRacers),
  learningRate: optional<number>(Number.isFinite),
  momentum: optional<number>(Number.isFinite),
  goal: optional<number>(Number.isFinite),
  epochs: optional<number>((value) => Number.isInteger(value) && (value as number) >= 1),
  origin: optional<number[]>((value) => isLike(value, [0]) && (value as number[]).length === 2),
  base: setting.choice("gd", METHODS),
  start: training.start("uniform"),
  momentumGrowth: setting.scale(0.01, decades(0.001, 0.1)),
  plateauEpochs: setting.scale(200, decades(10, 1000, [1, 2, 5])),
  perturbation: setting.slider(0.5, 0, 2, 0.1),
  noise: setting.slider(0.05, 0, 0.3, 0.01),
  tolerance: setting.scale(0.005, decades(0.001, 0.2, [1, 2, 5])),
  seeds: setting.choice(100, [10, 20, 50, 100, 200, 500]),
  seed: setting.seed(),
};

export type RaceStage = StageOf<typeof settings>;
export type RaceSettings = RaceStage["settings"];

export const OWN_TUNING = { racers: null, learningRate: null, momentum: null, goal: null, epochs: null, origin: null };

export function tuningOf(settings: RaceSettings): Tuning {
  const own = Object.entries(PROBLEMS[settings.problem].tuning);
  return Object.fromEntries(
    own.map(([name, value]) => [name, settings[name as keyof Tuning] ?? value]),
  ) as unknown as Tuning;
}

export const layersAt = ([weight, bias]: number[]) => [{ w: [[weight]], b: [bias] }];

export function planOf(settings: RaceSettings, racer: Racer, seed = settings.seed): TrainingPlan {
  const { network, data, loss, landscape } = PROBLEMS[settings.problem];
  const { learningRate, momentum, goal, epochs } = tuningOf(settings);
  const { base, start, origin, momentumGrowth, plateauEpochs, perturbation, noise, tolerance } = settings;
  const options: Partial<Record<Racer, object>> = {
    "rising-momentum": { momentumGrowth },
    "matlab-momentum": { method: "momentum", momentumForm: "matlab" },
    pattern: { batchSize: 1 },
    "output-limiting": { outputLimiting: true },
    restart: { plateau: "restart", plateauEpochs },
    perturb: { plateau: "perturb", plateauEpochs, perturbation },
    noise: { noise },
    tolerance: { tolerance },
  };
  const coding = racer === "n-1" ? { coding: racer } : CODINGS.some((name) => name === racer) && { scaling: racer };
  const beginning = landscape ? { weights: layersAt(origin ?? landscape.origin) } : { start };
  const method = METHODS.find((name) => name === racer) ?? base;
  return {
    network: { model: "bp", ...network, ...beginning, scaling: "none", ...coding, seed },
    data: [data],
    train: { method, loss, learningRate, momentum, goal, epochs, batchSize: ALL_ROWS, ...options[racer] },
  };
}

export const nameOf = ({ t }: RaceStage, racer: Racer) =>
  t(t.has(`racer.${racer}`) ? `racer.${racer}` : `choice.${racer}`);

/** Neighbours differ in their dashes as well as in their colours. */
export const lookOf = ({ palette }: RaceStage, place: number) => ({
  colour: classColour(palette, [0, 1, 2, 3, 4, 7, 5, 8, 6][place]),
  dash: place >= 2 && place % 2 === 0 ? [7, 5] : undefined,
});
