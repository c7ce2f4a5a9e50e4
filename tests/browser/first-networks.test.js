// What a student must see in xor, curve and playground, and what their things to try claim.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  drawn,
  query,
  runToEnd,
  startSite,
  status,
  tapTry,
  untilDone,
  verdict,
  withElement,
} from "../support/browser.js";
import { button, finishTry, lessonTests, panel } from "../support/lessons.js";

const site = await startSite();
after(site.close);

const lessonTest = lessonTests(site);
const pixelsOf = (page, name) =>
  panel(page, name)
    .locator("canvas")
    .evaluate((canvas) => canvas.toDataURL());
const accuracy = async (page) => (await query(page, "evaluate", { set: "test" })).accuracy;

lessonTest("xor", "the sheet folds with training, and turns by keyboard", async (page) => {
  const flat = await pixelsOf(page, "relief");
  await runToEnd(page);
  const folded = await pixelsOf(page, "relief");
  await button(page, /^Turn the sheet/).press("ArrowRight");
  await drawn(page);
  assert.equal(new Set([flat, folded, await pixelsOf(page, "relief")]).size, 3);
});

lessonTest("curve", "a neuron's step is laid over the fit until it is tapped again", async (page) => {
  await runToEnd(page);
  assert.equal(await panel(page, "sum").getByRole("button").count(), 5);
  const tapStep = async () => {
    await button(page, "The step of neuron 3").click();
    await drawn(page);
    return pixelsOf(page, "fit");
  };
  const [marked, plain] = [await tapStep(), await tapStep()];
  assert.notEqual(marked, plain);
  assert.equal(await tapStep(), marked);
});

test("xor: hidden space makes the classes separable, and some starts stick", async () => {
  const page = await site.openLesson("xor");
  const plain = await runToEnd(page);
  const [hidden] = await query(page, "units", {
    inputs: [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ],
  });
  const {
    w: [[first, second]],
    b: [bias],
  } = (await query(page, "weights"))[1];
  assert.deepEqual(
    hidden.map(([a, b]) => first * a + second * b + bias > Math.atanh(0.5)),
    [false, true, true, false],
  );
  await finishTry(page, "stuck");
  assert.match(await verdict(page), /local minimum/);
  await finishTry(page, "one-unit");
  assert.match(await verdict(page), /only one line/);
  const quick = await finishTry(page, "momentum");
  assert.ok(quick.loss <= 1e-4 && quick.epoch * 3 < plain.epoch);
});

test("curve: the fit meets the goal and follows a dragged point; too few units underfit, enough fit anything", async () => {
  const page = await site.openLesson("curve");
  assert.ok((await runToEnd(page)).loss <= 0.02);
  const at = async (x) => (await query(page, "predict", { inputs: [[x]] })).outputs[0][0];
  const before = await at(1);
  const { x, y } = await page.locator(".handle").last().boundingBox();
  await page.mouse.move(x + 22, y + 22);
  await page.mouse.down();
  await page.mouse.move(x + 22, y + 62, { steps: 4 });
  await page.mouse.up();
  await drawn(page);
  await untilDone(page);
  assert.ok((await at(1)) < before - 0.08);
  assert.ok((await finishTry(page, "underfit")).loss > 1);
  assert.match(await verdict(page), /^It underfits/);
  assert.ok((await finishTry(page, "zigzag")).loss <= 0.02);
  await finishTry(page, "too-fast");
  assert.match(await page.locator(".trouble").innerText(), /diverged/);
});

test("playground: the defaults and the things to try do what they say", async () => {
  const page = await site.openLesson("playground");
  await runToEnd(page);
  assert.ok((await accuracy(page)) > 0.97);
  for (const name of ["spirals", "features"]) {
    await finishTry(page, name);
    assert.ok((await accuracy(page)) > 0.95, name);
  }
  const afterCut = async (name) => {
    await tapTry(page, name);
    while (!(await query(page, "inspect")).muted.length) await drawn(page);
    return accuracy(page);
  };
  assert.ok((await afterCut("narrow")) < 0.85);
  await page.locator(".verdict", { hasText: "With 1 of 3 hidden neurons off" }).waitFor();
  await withElement(page, (element) => element.reset());
  assert.ok((await afterCut("redundant")) > 0.95);
});

test("playground: layers, neurons, features and classes change in place", async () => {
  const page = await site.openLesson("playground");
  for (const name of [
    "Add a hidden layer",
    "Add a neuron to layer 1",
    "Remove a neuron from layer 2",
    "Use the input x₁x₂",
  ])
    await button(page, name).click();
  await page.getByRole("slider", { name: "Classes" }).fill("5");
  await drawn(page);
  assert.deepEqual((await query(page, "inspect")).sizes, [3, 5, 2, 3, 5]);
  await button(page, "Regression: a slope").click();
  await drawn(page);
  await runToEnd(page);
  assert.ok((await query(page, "evaluate", { set: "test" })).r2 > 0.95);
});

test("playground: a finger scrolls past the plane, until a brush is picked; the keyboard paints too", async () => {
  const page = await site.openLesson("playground", {}, { width: 400, height: 700, hasTouch: true });
  const session = await page.context().newCDPSession(page);
  const canvas = page.locator("[data-panel=output] .plot > canvas");
  const rows = async () => (await query(page, "rows")).rows;
  const swipe = async () => {
    await page.evaluate(() => scrollTo(0, 0));
    await drawn(page);
    const { x, y } = await canvas.boundingBox();
    for (const [index, type] of ["touchStart", ...Array(6).fill("touchMove"), "touchEnd"].entries()) {
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: type === "touchEnd" ? [] : [{ x: x + 100, y: y + 250 - 25 * index }],
      });
      await drawn(page);
    }
    return [await page.evaluate(() => scrollY > 0), await rows()];
  };
  await withElement(page, (element) => element.step());
  const [weights, before] = [await query(page, "weights"), await rows()];
  assert.deepEqual(await swipe(), [true, before]);
  await button(page, "Paint class A").click();
  const [scrolled, painted] = await swipe();
  assert.ok(!scrolled && painted > before + 3);
  await canvas.press("ArrowLeft");
  await canvas.press("Enter");
  await drawn(page);
  assert.deepEqual(
    [await rows(), await query(page, "weights"), (await status(page)).state],
    [painted + 1, weights, "paused"],
  );
});

lessonTest("curve", "the steps and their sum are still drawn after the run diverges", async (page) => {
  assert.equal((await finishTry(page, "too-fast")).state, "done");
  assert.equal((await query(page, "status")).stopped, "diverged");
  await panel(page, "sum").scrollIntoViewIfNeeded();
  await drawn(page);
  const isInked = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  const tiles = await panel(page, "sum").locator("canvas").all();
  assert.deepEqual(await Promise.all(tiles.map((tile) => tile.evaluate(isInked))), Array(6).fill(true));
});

lessonTest("playground", "a neuron that is switched off shows as off, and can be switched on again", async (page) => {
  await runToEnd(page);
  await panel(page, "network").locator("button.node").nth(7).click();
  const power = page.getByRole("switch", { name: "Neuron on" });
  for (const isOn of [false, true]) {
    await power.click();
    await drawn(page);
    await drawn(page);
    assert.deepEqual([await power.isChecked(), (await query(page, "inspect")).muted.length], [isOn, isOn ? 0 : 1]);
  }
});
