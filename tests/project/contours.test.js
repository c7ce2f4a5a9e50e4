// The lines that figures draw where a grid of values crosses a level.
import assert from "node:assert/strict";
import { test } from "node:test";
import { contours } from "../../www/kit/pictures.ts";

const SIZE = 40;

/** Each cell's distance from the middle, in shares of the grid. */
const cone = () =>
  Float32Array.from({ length: SIZE * SIZE }, (_, cell) =>
    Math.hypot(((cell % SIZE) + 0.5) / SIZE - 0.5, (Math.floor(cell / SIZE) + 0.5) / SIZE - 0.5),
  );

function segmentsOf(ends) {
  assert.equal(ends.length % 4, 0);
  return Array.from({ length: ends.length / 4 }, (_, segment) => ends.slice(4 * segment, 4 * segment + 4));
}

const lengthOf = (ends) => segmentsOf(ends).reduce((sum, [x0, y0, x1, y1]) => sum + Math.hypot(x1 - x0, y1 - y0), 0);

test("the contours of a cone are whole circles", () => {
  const radii = [0.11, 0.115, 0.3, 0.47];
  const ends = contours(cone(), SIZE, radii);
  for (const [x, y] of segmentsOf(ends))
    assert.ok(radii.some((radius) => Math.abs(Math.hypot(x - 0.5, y - 0.5) - radius) < 1e-3));
  const circumferences = radii.reduce((sum, radius) => sum + 2 * Math.PI * radius, 0);
  assert.ok(Math.abs(lengthOf(ends) / circumferences - 1) < 5e-3);
});

test("a value that is not finite makes a gap, and no stray line", () => {
  const whole = new Set(segmentsOf(contours(cone(), SIZE, [0.3])).map(String));
  for (const wild of [NaN, Infinity, -Infinity]) {
    const values = cone().map((value, cell) => (cell % 37 ? value : wild));
    const left = segmentsOf(contours(values, SIZE, [0.3]));
    assert.ok(left.length > whole.size / 2 && left.length < whole.size);
    assert.ok(left.every((segment) => whole.has(String(segment))));
  }
});
