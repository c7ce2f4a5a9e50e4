import { isLike } from "#kit";

/** The check of a setting that holds up to `most` points of `size` numbers each. */
export const isPointList = (size: number, most: number) => (value: unknown) =>
  isLike(value, [[0]]) &&
  (value as number[][]).length <= most &&
  (value as number[][]).every((point) => point.length === size);
