import { setting, type StageOf } from "#kit";
import { isPointList } from "../../views/point-list.ts";

export const MIN_CITIES = 3;
export const MAX_CITIES = 40;

const isMap = (value: unknown) =>
  isPointList(2, MAX_CITIES)(value) && ((value as unknown[]).length || MIN_CITIES) >= MIN_CITIES;

export const settings = {
  map: setting.choice("tsp-10", ["tsp-10", "tsp-30"]),
  /** The student's own, in place of the map's. */
  cities: setting.data<number[][]>([], isMap),
  energy: setting.choice("annealed", ["annealed", "1985"]),
  penalty: setting.scale(1, [0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5]),
  distanceWeight: setting.scale(1, [0, 0.1, 0.3, 0.5, 0.7, 1, 1.5, 2, 3]),
  duration: setting.scale(1000, [30, 100, 300, 1000, 3000]),
  seed: setting.seed(),
};

export type TourStage = StageOf<typeof settings>;
