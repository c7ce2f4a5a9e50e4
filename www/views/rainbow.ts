import { mix, type Palette } from "#kit";

/** The classes' colours by hue, from blue round to sky blue. */
const BY_HUE = [1, 7, 3, 8, 0, 4, 2, 5];

/** A colour for a place in an order, from 0 to 1. The two ends meet. */
export function rainbow({ classes }: Palette, share: number): string {
  const stop = (place: number) => classes[BY_HUE[Math.floor(place) % BY_HUE.length]];
  const place = share * BY_HUE.length;
  return mix(stop(place), stop(place + 1), place % 1);
}
