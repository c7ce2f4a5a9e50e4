// What is on the screen is what the run has given, however the drawing was spread over tasks and canvases.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { drawn, query, runToEnd, startSite, throttle, withElement } from "../support/browser.js";

const site = await startSite();
after(site.close);

const pictures = (page) => page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));

for (const lesson of ["playground", "faces", "hopfield"]) {
  test(`${lesson}: a slow device leaves no canvas behind`, async () => {
    const page = await site.openLesson(lesson);
    const before = await pictures(page);
    await throttle(page, 6);
    await runToEnd(page);
    // At least one canvas is painted in each frame.
    for (let canvas = 0; canvas < before.length; canvas++) await drawn(page);
    const left = await pictures(page);
    await page.evaluate(() => dispatchEvent(new Event("resize")));
    await drawn(page);
    const repainted = await pictures(page);
    assert.ok(left.some((picture, place) => picture !== before[place]));
    assert.deepEqual(
      left.map((picture, place) => picture === repainted[place]),
      repainted.map(() => true),
    );
    assert.deepEqual(page.errors, []);
    await page.context().close();
  });
}

/** Runs in the page. How much ink lies over the middle of each cell of each tile, from 0 to 16. */
function inkOverTiles(gallery) {
  const canvas = gallery.querySelector("canvas");
  const whole = canvas.getBoundingClientRect();
  const scale = canvas.width / whole.width;
  const [paper, ink] = ["--well", "--ink"].map((name) =>
    parseInt(getComputedStyle(canvas).getPropertyValue(name).slice(1, 3), 16),
  );
  return [...gallery.querySelectorAll(".tile")].map((tile) => {
    const { left, top, width, height } = tile.getBoundingClientRect();
    return Array.from({ length: 64 }, (_, cell) => {
      const x = left - whole.left + (((cell % 8) + 0.5) * width) / 8;
      const y = top - whole.top + (((cell >> 3) + 0.5) * height) / 8;
      const [red] = canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data;
      return Math.abs(Math.round((16 * (red - paper)) / (ink - paper)));
    });
  });
}

test("each picture of a gallery lies on its own tile, at any width and in a scaled slide", async () => {
  const page = await site.openLesson("digits", { settings: { images: "8x8" } });
  await runToEnd(page);
  const mistakes = await query(page, "gallery", { set: "test", count: 12, mistakes: true });
  assert.equal(mistakes.length, 12);
  for (const [width, scale] of [
    [1200, 1],
    [420, 1],
    [820, 1.5],
  ]) {
    await withElement(page, (element, scale) => (element.style.scale = scale), scale);
    await page.setViewportSize({ width, height: 900 });
    await drawn(page);
    assert.deepEqual(
      await page.locator("[data-panel=mistakes] .gallery").evaluate(inkOverTiles),
      mistakes.map(({ pixels }) => Object.values(pixels)),
      `at ${width} px`,
    );
  }
  await page.context().close();
});

test("a large confusion table keeps every count in its column", async () => {
  const page = await site.openLesson("faces", { settings: { target: "person", epochs: 2 } });
  await runToEnd(page);
  const { confusion } = await query(page, "evaluate", { set: "test" });
  const shown = await page
    .locator(".confusion tr:has(th[scope=row])")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.cells].slice(1, -1).flatMap((cell) => Array(cell.colSpan).fill(Number(cell.innerText))),
      ),
    );
  assert.ok(confusion.flat().filter(Boolean).length > confusion.length, "some pictures are still mistaken");
  assert.deepEqual(shown, confusion);
  await page.context().close();
});
