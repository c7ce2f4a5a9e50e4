// Rows of a table, or a neuron's weights, shown as images: one alone, or a grid of them.
import {
  type Box,
  canvas,
  type Content,
  extent,
  fieldImage,
  html,
  inLots,
  overlay,
  type Painter,
  styled,
  traceRounded,
} from "#kit";
import styles from "./gallery.css";
import { inTurns } from "./sparing.ts";

/** A photograph, unless it says otherwise. */
export interface ImageKind {
  width: number;
  /** Ink on paper, up to this value. */
  darkest?: number;
  /** From −1 to 1, on the diverging scale. */
  signed?: boolean;
}

export interface Tile {
  values: ArrayLike<number>;
  label: string;
  caption?: Content;
  pressed?: boolean;
  onTap?(): unknown;
}

const CORNER = 6;
const TILES_AT_ONCE = 6;
/** Weights on a grid of this many cells across, or fewer, are shown as squares. */
const COARSE = 8;

function paintImage({ context, palette }: Painter, values: ArrayLike<number>, kind: ImageKind, box: Box): void {
  const { width: size, darkest, signed } = kind;
  // The photographs are dark, so each is stretched to its own brightest pixel.
  const top = darkest ?? Math.max(1, extent(values)[1]);
  const shades = signed ? values : new Float32Array(values).map((value) => (value / top) ** (darkest ? 1 : 0.8));
  const [neutral, full] = darkest ? [palette.well, palette.ink] : ["#000000", "#ffffff"];
  const colours = signed ? palette : { ...palette, neutral, classes: [neutral, full] };
  context.imageSmoothingEnabled = !darkest && size > COARSE;
  context.drawImage(fieldImage({ size, outputs: [shades] }, colours, 1), box.left, box.top, box.width, box.height);
}

const aspectOf = (values: ArrayLike<number>, { width }: ImageKind) => (width * width) / values.length;

export const image = (values: ArrayLike<number>, kind: ImageKind, label: string) =>
  canvas({
    label,
    aspect: aspectOf(values, kind),
    depends: [values],
    draw: (painter) => paintImage(painter, values, kind, new DOMRect(0, 0, painter.width, painter.height)),
  });

/** Paints the tiles from `first` on, each over its place in the gallery. */
function paintTiles(painter: Painter, kind: ImageKind, tiles: readonly Tile[], first: number): void {
  const { context, shown } = painter;
  const whole = shown.getBoundingClientRect();
  const scale = painter.width / whole.width;
  const places = shown.closest(".gallery")!.querySelectorAll(".tile");
  tiles.forEach(({ values }, index) => {
    const { left, top, width, height } = places[first + index].getBoundingClientRect();
    const box = new DOMRect((left - whole.left) * scale, (top - whole.top) * scale, width * scale, height * scale);
    context.save();
    context.beginPath();
    traceRounded(context, box, CORNER);
    context.clip();
    paintImage(painter, values, kind, box);
    context.restore();
  });
}

/** One canvas lies over all the tiles, since each canvas costs the browser more than a small picture does. */
export function gallery(kind: ImageKind, tiles: readonly Tile[] = []) {
  const draw = inLots(tiles, TILES_AT_ONCE, (painter, lot, first) => paintTiles(painter, kind, lot, first));
  const tile =
    ({ values, label, caption, pressed = false, onTap }: Tile) =>
    () => {
      const shape = `aspect-ratio:${aspectOf(values, kind)}`;
      const place = onTap
        ? html`<button aria-label=${label} aria-pressed=${pressed} @click=${onTap}>
            <div class="tile" .style=${shape}></div>
          </button>`
        : html`<div class="tile" role="img" aria-label=${label} .style=${shape}></div>`;
      return html`<div>${place}${caption}</div>`;
    };
  const pictures = overlay({ depends: tiles.map(({ values }) => values), draw });
  return styled(
    styles,
    inTurns(
      { items: tiles.map(tile), step: TILES_AT_ONCE },
      (items) => html`<div class="gallery">${items}${pictures}</div>`,
    ),
  );
}
