// The matrix between the layers, laid out so that the stored pictures show through it.
import { canvas, extent, fieldImage, type Painter } from "#kit";
import { type BamStage, LAYERS } from "./settings.ts";

const [X, Y] = LAYERS;
/** In cells: a picture of x, and a gap. */
const PITCH = X.columns + 1;

/** For each unit of y, in its place, its weights as a picture of x. `marked` is a unit of y. */
export function weightsPicture(stage: BamStage, weights: number[][] = [], marked?: number) {
  const draw = (painter: Painter) => {
    const { context, palette } = painter;
    const size = painter.width / (Y.columns * PITCH);
    const largest = Math.max(...extent(weights.flat()).map(Math.abs)) || 1;
    context.imageSmoothingEnabled = false;
    weights.forEach((row, unit) => {
      const [left, top] = [unit % Y.columns, Math.floor(unit / Y.columns)].map((place) => (place * PITCH + 0.5) * size);
      const picture = fieldImage({ size: X.columns, outputs: [row], range: [-largest, largest] }, palette, 1);
      context.drawImage(picture, left, top, picture.width * size, picture.height * size);
      if (unit === marked) painter.path((path) => path.rect(left, top, X.columns * size, X.columns * size));
    });
  };
  return canvas({
    label: stage.t("layers.weights"),
    aspect: Y.columns ** 2 / Y.units,
    depends: [weights, marked],
    draw,
  });
}
