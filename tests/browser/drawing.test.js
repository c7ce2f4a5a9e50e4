// What is on the screen is what the run has given, however the drawing was spread over tasks and canvases.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose } from "../support/api.js";
import { drawn, query, runToEnd, startSite, tapTry, throttle, tryNames, withElement } from "../support/browser.js";
import { findings } from "../support/lab.js";

const site = await startSite();
after(site.close);

const pictures = (canvases) => canvases.evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));

/** A change of theme, there and back, paints everything afresh. */
async function assertFresh(page, canvases, message) {
  const left = await pictures(canvases);
  for (const theme of ["dark", "light"]) {
    await withElement(page, (element, theme) => element.setAttribute("theme", theme), theme);
    await drawn(page);
    await page.evaluate(() => dispatchEvent(new Event("resize")));
    await drawn(page);
  }
  const repainted = await pictures(canvases);
  const stale = repainted.flatMap((picture, place) => (picture === left[place] ? [] : [place]));
  assert.deepEqual(stale, [], message);
  assert.deepEqual(page.errors, []);
}

/** At least one picture is painted in each frame. */
async function allPainted(page) {
  for (let left = await page.locator("canvas").count(); left > 0; left--) await drawn(page);
}

for (const [lesson, settings] of [
  ["playground", {}],
  ["faces", {}],
  ["hopfield", {}],
  ["lvq", { classes: 5, prototypes: 12 }],
  ["tsp", { map: "tsp-30" }],
  ["speedups", { problem: "ravine" }],
  ["own-data", { example: "sunspots" }],
]) {
  test(`${lesson}: a slow device leaves no canvas behind`, async () => {
    const page = await site.openLesson(lesson, { settings });
    const canvases = page.locator("canvas");
    const before = await pictures(canvases);
    await throttle(page, 6);
    await runToEnd(page);
    await allPainted(page);
    assert.notDeepEqual(await pictures(canvases), before);
    await assertFresh(page, canvases);
    await page.context().close();
  });
}

for (const lesson of [
  "adaline",
  "playground",
  "speedups",
  "generalisation",
  "som",
  "lvq",
  "genetic",
  "svm",
  "own-data",
]) {
  test(`${lesson}: a layer that is kept follows every change of scene`, async () => {
    const page = await site.openLesson(lesson, { expanded: "" });
    const names = await tryNames(page);
    assert.ok(names.length > 1);
    for (const name of names) {
      await tapTry(page, name);
      await drawn(page);
      await withElement(page, (element) => element.pause());
      await allPainted(page);
      await assertFresh(page, page.locator(".plot canvas"), name);
    }
    await page.context().close();
  });
}

test("a net that is drawn in parts shows only when it is whole", async () => {
  const page = await site.openLesson("som", { settings: { rows: 30, columns: 30 } });
  await withElement(page, (element) => element.step());
  await throttle(page, 4);
  const net = page.locator("[data-panel=net] .overlay canvas").first();
  const changes = await net.evaluate(async (canvas) => {
    const element = canvas.getRootNode().host;
    const inks = [];
    while (inks.length < 60) {
      if (inks.length % 15 === 0) void element.step();
      await new Promise(requestAnimationFrame);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      inks.push(new Uint32Array(data.buffer).filter(Boolean).length);
    }
    return inks.filter((ink, frame) => frame && ink !== inks[frame - 1]).length;
  });
  // One for each step, and one for the step before.
  assert.ok(changes >= 1 && changes <= 5, `${changes} changes`);
  await page.context().close();
});

test("on a slow device, an experiment ends under a resting finger, with the same findings", async () => {
  const results = [];
  for (const rate of [1, 6]) {
    const page = await site.openLesson("structure", { settings: { seeds: 10, epochs: 500 } });
    await throttle(page, rate);
    await withElement(page, (element) => element.play());
    await page.mouse.move(5, 5);
    await page.mouse.down();
    await page.mouse.move(5, 60, { steps: 30 });
    // The finger stays down, and only stops moving.
    results.push(await findings(page));
    await page.context().close();
  }
  assert.ok(results[0].length > 1);
  assert.deepEqual(results[1], results[0]);
});

test("a list that is made a part at a time ends whole", async () => {
  const page = await site.openLesson("diagnosis", { settings: { view: "rules" } });
  await throttle(page, 4);
  await runToEnd(page);
  const { rules } = await query(page, "weights", undefined, "rules");
  await page.locator(`[data-panel=rules-list] li:nth-child(${rules.length})`).waitFor();
  assert.ok(rules.length > 12);
  assert.equal(await page.locator("[data-panel=rules-list] li").count(), rules.length);
  await page.context().close();
});

test("on a slow device, a change of scene leaves the page scrolled where it was", async () => {
  const page = await site.openLesson("rules", {}, { width: 820, height: 800 });
  await throttle(page, 4);
  const tab = page.locator(".figure .tabs button").last();
  await tab.evaluate((tab) => tab.scrollIntoView());
  const { y } = await tab.boundingBox();
  await tab.click();
  await page.locator("[data-panel=derived] li").first().waitFor();
  await drawn(page);
  assert.ok((await page.evaluate(() => scrollY)) > 100);
  assertClose((await tab.boundingBox()).y, y, 1);
  await page.context().close();
});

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
