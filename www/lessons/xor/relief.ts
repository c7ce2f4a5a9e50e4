// The output as a sheet over the input plane, which has to fold to reach all four targets.
import { clamp, diverging, type Handle, mix, type Painter, panel, plane, range, type Surface } from "#kit";
import { INPUTS, SQUARE, TARGETS } from "./figure.ts";
import type { XorStage } from "./settings.ts";

const SIZE = 16;
const REACH = 1.3;
/** How far back the floor leans, and how high an output of 1 stands. */
const [TILT, RISE] = [0.36, 0.85];
/** The grip's rail: its height, half its length, and the radians that a unit along it turns the sheet. */
const RAIL = { y: -0.58, half: 0.9, turn: Math.PI / 2 / 0.9 };
/** Nearly along a diagonal, so that a ridge shows its profile. */
const FIRST_TURN = -0.45;

const cellAt = (index: number) => SQUARE[0] + ((SQUARE[1] - SQUARE[0]) * (index + 0.5)) / SIZE;

/** Gives across, up, and depth into the picture. */
const viewFrom = (turn: number) => (first: number, second: number, height: number) => {
  const [x, y] = [first - 0.5, second - 0.5];
  const depth = x * Math.sin(turn) + y * Math.cos(turn);
  return [x * Math.cos(turn) - y * Math.sin(turn), TILT * depth + RISE * height, depth];
};

function drawSheet(painter: Painter, outputs: ArrayLike<number>, place: ReturnType<typeof viewFrom>): void {
  const { palette } = painter;
  const corners = range(SIZE * SIZE).map((cell) =>
    place(cellAt(cell % SIZE), cellAt(SIZE - 1 - Math.floor(cell / SIZE)), clamp(outputs[cell], -0.25, 1.25)),
  );
  const tiles = range(SIZE * (SIZE - 1)).filter((cell) => cell % SIZE < SIZE - 1);
  for (const cell of tiles.sort((one, other) => corners[other][2] - corners[one][2])) {
    const own = [cell, cell + 1, cell + SIZE + 1, cell + SIZE];
    const height = own.reduce((sum, corner) => sum + outputs[corner], 0) / own.length;
    const rise = Math.abs(outputs[cell] - outputs[own[2]]) + Math.abs(outputs[own[1]] - outputs[own[3]]);
    const fill = mix(
      diverging(palette, 0.8 * clamp(2 * height - 1, -1, 1)),
      palette.ink,
      0.06 + 0.3 * Math.min(rise, 0.6),
    );
    // Steep tiles are darker, and the seams between tiles make the mesh. Outlines would cost more than the rest.
    painter.line(
      own.map((corner) => corners[corner]),
      { fill, width: 0 },
    );
  }
}

export function reliefPanel(stage: XorStage) {
  const { t, palette } = stage;
  const outputs = stage.probe<Surface>("surface", { x: SQUARE, y: SQUARE, size: SIZE })?.outputs[0];
  const answers = stage.probe<{ outputs: number[][] }>("predict")?.outputs;
  const view = stage.local("relief", { turn: FIRST_TURN });
  const place = viewFrom(view.turn);
  const draw = (painter: Painter) => {
    if (outputs) drawSheet(painter, outputs, place);
    INPUTS.forEach(([first, second], row) => {
      const [target] = TARGETS[row];
      const at = place(first, second, target);
      if (answers)
        painter.line([at, place(first, second, clamp(answers[row][0], -0.25, 1.25))], { colour: palette.bad });
      painter.mark(at, { class: target, size: 8 });
    });
    painter.line(
      [-RAIL.half, RAIL.half].map((x) => [x, RAIL.y]),
      { colour: palette.line, width: 4 },
    );
  };
  const grip: Handle = {
    at: [view.turn / RAIL.turn, RAIL.y],
    label: t("relief.turn"),
    grip: true,
    onMove: ([x]) => (view.turn = clamp(x, -RAIL.half, RAIL.half) * RAIL.turn),
  };
  return panel(
    stage,
    { name: "relief", title: t("relief.title") },
    plane({
      label: t("relief.label"),
      x: [-REACH, REACH],
      y: [-0.75, 1.3],
      aspect: 1.27,
      axes: false,
      draw,
      handles: [grip],
    }),
  );
}
