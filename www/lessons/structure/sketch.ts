// A network's shape as a picture small enough to stand in a row of the sweep.
import { html, range } from "#kit";

const [WIDTH, HEIGHT, MARGIN] = [68, 36, 3];
/** More links than this between two layers would be a blot. */
const MOST_LINKS = 64;

const pitchOf = (count: number, room: number, most: number) => Math.min(most, (room - 2 * MARGIN) / (count - 1));

export function sketch(sizes: number[]) {
  const [across, down] = [pitchOf(sizes.length, WIDTH, 15), pitchOf(Math.max(...sizes), HEIGHT, 10)];
  const columns = sizes.map((size, layer) =>
    range(size).map((unit) =>
      [WIDTH / 2 + across * (layer - (sizes.length - 1) / 2), HEIGHT / 2 + down * (unit - (size - 1) / 2)]
        .map((place) => place.toFixed(1))
        .join(" "),
    ),
  );
  const links = columns
    .slice(1)
    .flatMap((ends, layer) =>
      ends.length * sizes[layer] > MOST_LINKS
        ? []
        : ends.flatMap((end) => columns[layer].map((start) => `M${start} ${end}`)),
    );
  const dots = columns.flat().map((place) => `M${place}h0`);
  return html`<svg class="structure-sketch" width=${WIDTH} height=${HEIGHT} aria-hidden="true">
    <path d=${links.join("")} stroke-width="0.6" opacity="0.45" />
    <path d=${dots.join("")} stroke-width=${Math.min(4.5, down * 0.8)} />
  </svg>`;
}
