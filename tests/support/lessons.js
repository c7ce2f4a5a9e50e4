// What the tests of single lessons share.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn, setFlatOut, tapTry, untilDone, withElement } from "./browser.js";

/** Gives `lessonTest`, whose body gets a fresh page of the lesson, which must log no error. */
export const lessonTests = (site, pageOptions) => (lesson, title, body, attributes, ownOptions) =>
  test(`${lesson}: ${title}`, async () => {
    const page = await site.openLesson(lesson, attributes, { ...pageOptions, ...ownOptions });
    await drawn(page);
    await body(page);
    assert.deepEqual(page.errors, []);
    await page.context().close();
  });

export const panel = (page, name) => page.locator(`[data-panel="${name}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });

/** The pixel at shares of an element's width and height, from its top left. */
export async function placeIn(target, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await target.boundingBox();
  return [x + across * width, y + down * height];
}

/**
 * Drags from the middle of `handle`: `{ by: [right, down] }` in pixels, or `{ onto, at: [across, down] }` to shares
 * of another element, as `placeIn` takes them.
 */
export async function drag(page, handle, { by, onto, at = [] }) {
  // This may scroll, so the end is measured afterwards.
  await handle.hover();
  const end = by ? (await placeIn(handle)).map((start, axis) => start + by[axis]) : await placeIn(onto, ...at);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 4 });
  await page.mouse.up();
  await drawn(page);
  await drawn(page);
}

export async function step(page) {
  await withElement(page, (element) => element.step());
  await drawn(page);
}

/** Sets a thing to try up, and hurries it to its end. */
export async function finishTry(page, name) {
  await tapTry(page, name);
  if (await page.locator(".pace input").count()) await setFlatOut(page);
  return untilDone(page);
}
