import assert from "node:assert/strict";
import { after, test } from "node:test";
import { drawn, query, runToEnd, startSite, untilDone, verdict } from "../support/browser.js";
import { finishTry, panel, step } from "../support/lessons.js";

const site = await startSite();
after(site.close);

/** Runs `check` on a fresh page of the lesson, which must log no error and show none. */
const lessonTest = (lesson, name, check) =>
  test(`${lesson}: ${name}`, async () => {
    const page = await site.openLesson(lesson, {}, { height: 1300 });
    await drawn(page);
    await check(page);
    assert.deepEqual([...page.errors, ...(await page.getByRole("alert").allInnerTexts())], []);
    await page.context().close();
  });

const settled = async (page) => (await drawn(page), drawn(page));
const control = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const press = async (page, name) => (await control(page, name).click(), settled(page));
const says = async (page, words) => assert.match(await verdict(page), words);

/** The pixel at shares of a panel's first canvas, from its bottom left. */
async function spot(page, name, [across, up]) {
  const { x, y, width, height } = await panel(page, name).locator("canvas").first().boundingBox();
  return [x + across * width, y + (1 - up) * height];
}

async function drag(page, handle, to) {
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

lessonTest("neuron", "the beads move by pointer and by key, and the numbers follow", async (page) => {
  assert.match(await page.locator(".sums").innerText(), /= 0\.9\s[^]*= 0\.711/);
  await page.getByRole("slider", { name: "Threshold θ" }).press("ArrowRight");
  await settled(page);
  assert.equal((await query(page, "inspect")).net.toFixed(6), "0.800000");
  await page.getByRole("slider", { name: "Weight w₁", exact: true }).click({ position: { x: 12, y: 22 } });
  await settled(page);
  assert.equal((await query(page, "inspect")).terms[0], -2);
  assert.equal(await panel(page, "wirings").locator("canvas").count(), 4);

  await finishTry(page, "saturate");
  await says(page, /saturated/);
  await finishTry(page, "xor");
  assert.equal((await query(page, "inspect")).output, 0);
  await page.getByRole("slider", { name: "Input x₂" }).fill("0");
  await settled(page);
  assert.equal((await query(page, "inspect")).output, 1);
});

lessonTest("neuron", "dynamic and stochastic units fire as their tries say", async (page) => {
  const firingLevels = async () => {
    const { outputs, levels } = await query(page, "inspect");
    return levels.filter((_, step) => outputs[step]);
  };
  await press(page, "Dynamic");
  assert.deepEqual([...new Set(await firingLevels())], [-55]);
  await finishTry(page, "spikes");
  const [first, ...later] = await firingLevels();
  assert.ok(first === -55 && later.length > 3 && later.every((level) => level > -55));
  await finishTry(page, "chance");
  await says(page, /chance of firing is 71\.1%/);
});

lessonTest("logic", "dragging the line turns the table right, and XOR takes a second unit", async (page) => {
  const at = (x, y) => spot(page, "plane", [(x + 0.6) / 2.2, (y + 0.6) / 2.2]);
  await says(page, /2 of 4/);
  await drag(page, control(page, /^Slide the line of y/), await at(0.75, 0.75));
  await says(page, /computes AND/);
  assert.equal(await page.locator("td.good").count(), 4);
  await drag(page, control(page, /^Turn the line of y/), await at(0.5, 0.5));
  await says(page, /0 of 4/);

  await finishTry(page, "xor");
  await says(page, /3 of 4.*second unit/);
  await finishTry(page, "second");
  await says(page, /3 of 4/);
  await drag(page, control(page, /^Slide the line of h/), await at(0.75, 0.75));
  await says(page, /computes XOR/);
  await press(page, "±1");
  await says(page, /computes XOR/);
  await finishTry(page, "three");
  await says(page, /computes XOR/);
  await press(page, "±1");
  await says(page, /of 4/);

  await finishTry(page, "bipolar");
  await says(page, /2 of 4/);
  for (let presses = 0; presses < 8; presses++) {
    await control(page, /^Slide the line of y/).press("ArrowDown");
    await drawn(page);
  }
  await says(page, /computes OR/);
  for (const coding of ["±1", "0 / 1"]) {
    await press(page, coding);
    for (const gate of ["AND", "OR", "XOR"]) {
      await control(page, gate).click();
      await press(page, "Show an answer");
      await says(page, new RegExp(`computes ${gate}`));
    }
  }
});

lessonTest("hebb", "what comes with the food gains weight, with no teacher", async (page) => {
  await step(page);
  assert.match(await page.locator(".sums").innerText(), /0\.06×1×\(1, 1, 0\)/);
  await runToEnd(page);
  await says(page, /alone: food, bell\. Not enough: light/);
  await control(page, "Trial 1: light").click();
  await settled(page);
  await untilDone(page);
  assert.ok((await query(page, "inspect")).weights[2] > 0);
  await finishTry(page, "forget");
  const { trace } = await query(page, "inspect");
  assert.ok(trace.at(-1)[0] - trace.at(-7)[0] < (trace[6][0] - trace[0][0]) / 10);
});

lessonTest("hebb", "orthogonal keys are exact, and the delta rule mends the others", async (page) => {
  await press(page, "Storing pairs");
  await finishTry(page, "orthogonal");
  await says(page, /recalled exactly/);
  await page.getByRole("application", { name: "Key x 1" }).press("Enter");
  await settled(page);
  await untilDone(page);
  await says(page, /cross-talk/);
  await finishTry(page, "cross-talk");
  assert.equal(await panel(page, "pairs").locator(".bad").count(), 3);
  await finishTry(page, "delta");
  assert.equal(await panel(page, "pairs").locator(".good").count(), 3);
  await press(page, "Dependent");
  await untilDone(page);
  await says(page, /combination of the others/);
});

lessonTest("perceptron", "the line moves only on a mistake, and the mistakes stay within the bound", async (page) => {
  const seen = new Set();
  for (let point = 0; point < 6; point++) {
    const before = JSON.stringify(await query(page, "weights"));
    await step(page);
    const mistaken = (await page.locator(".sums").innerText()).includes("mistake");
    assert.equal(JSON.stringify(await query(page, "weights")) !== before, mistaken);
    seen.add(mistaken);
  }
  assert.equal(seen.size, 2);
  await runToEnd(page);
  await says(page, /Mistakes: 11, within the bound of 103/);
  assert.ok((await query(page, "proof")).cosines.at(-1) > 0.95);

  await page.mouse.click(...(await spot(page, "plane", [0.9, 0.1])));
  await settled(page);
  await says(page, /No line separates/);
  await control(page, /^Point 11/).press("Delete");
  await settled(page);
  await press(page, "Drag the starting line");
  await drag(page, control(page, /^Turn the starting line/), await spot(page, "plane", [0.3, 0.7]));
  assert.match(await panel(page, "proof").innerText(), /only from zero/);
  assert.ok((await query(page, "weights"))[0].w[0][0] < 0);
});

lessonTest("perceptron", "an outlier slows it, and it cycles on XOR", async (page) => {
  await finishTry(page, "outlier");
  await says(page, /Epochs: 64\./);
  await finishTry(page, "normalised");
  await says(page, /Epochs: 3\./);
  await finishTry(page, "xor");
  await says(page, /cycles for ever/);
});

lessonTest("adaline", "a dragged start runs to the bottom, and the per-sample rule diverges first", async (page) => {
  const errors = async () => {
    const entries = await panel(page, "bowl").locator(".legend span").allInnerTexts();
    return entries.map((entry) => Number(entry.split(": ")[1]));
  };
  await drag(page, control(page, /^start/), await spot(page, "bowl", [0.8, 0.2]));
  await untilDone(page);
  assert.ok((await query(page, "trail")).weights[0][0] > 1);
  const [batch, sample, exact] = await errors();
  assert.ok(batch < exact * 1.3 && sample > exact && sample < 0.1, String([batch, sample, exact]));

  await finishTry(page, "best");
  assert.equal((await query(page, "curvature")).bestRate.toFixed(2), "0.87");
  await says(page, /per-sample rule diverges/);
  assert.ok((await errors())[0] === exact && (await errors())[1] > 10);
  await finishTry(page, "beyond");
  await says(page, /batch rule diverges/);
  assert.ok((await errors())[0] > 1);
  await finishTry(page, "sigmoid");
  assert.ok((await errors())[0] < exact, "the sigmoid fits these points better than any line");
});

lessonTest("regions", "lines fence in a disc, and a crescent takes an OR", async (page) => {
  await finishTry(page, "disc");
  await says(page, /Drag the grips/);
  for (let line = 0; line < 3; line++) await press(page, "Add a line to region 1");
  await says(page, /100 of 100/);
  await drag(page, control(page, /^Line 1 of region 1/), await spot(page, "plane", [0.5, 0.46]));
  await says(page, /Drag the grips/);
  await finishTry(page, "moons");
  await says(page, /100 of 100/);
  await finishTry(page, "overlap");
  await press(page, "New points");
  assert.ok((await query(page, "status")).measures[0] > 0.1);
});

lessonTest("regions", "stacked linear layers stay one line", async (page) => {
  const crossings = async () => {
    const size = 24;
    const [cells] = (await query(page, "surface", { x: [-1, 1], y: [-1, 1], size })).outputs;
    const changes = (row) =>
      Array.from({ length: size - 1 }, (_, at) => cells[row * size + at] !== cells[row * size + at + 1]);
    return Math.max(...Array.from({ length: size }, (_, row) => changes(row).filter(Boolean).length));
  };
  assert.equal(await crossings(), 2);
  await finishTry(page, "linear");
  assert.equal(await crossings(), 1);
  await drag(page, control(page, /^Line 2 of region 2/), await spot(page, "plane", [0.4, 0.35]));
  assert.equal(await crossings(), 1);
});
