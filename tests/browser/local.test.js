// The lessons on the self-organising map, LVQ, CMAC and the genetic algorithm, as a student uses them.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import {
  drawn,
  query,
  runToEnd,
  setFlatOut,
  startSite,
  tapTry,
  untilDone,
  verdict,
  withElement,
} from "../support/browser.js";

const site = await startSite();
let page;
after(site.close);
afterEach(async () => {
  const { errors } = page;
  await page.context().close();
  assert.deepEqual(errors, []);
});

const open = async (lesson, settings) => (page = await site.openLesson(lesson, { settings, expanded: "" }));
const panel = (name) => page.locator(`[data-panel="${name}"]`);
const press = async (name) => (await page.getByRole("button", { name, exact: true }).click(), drawn(page));
const step = async () => (await withElement(page, (element) => element.step()), drawn(page));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

async function finishTry(name) {
  await tapTry(page, name);
  await setFlatOut(page);
  return untilDone(page);
}

/** The page's coordinates of a place in a panel's picture, given as shares of its width and height. */
async function placeIn(name, across, down) {
  const picture = panel(name).locator("canvas").first();
  await picture.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await picture.boundingBox();
  return [x + width * across, y + height * down];
}

async function tap(name, across, down) {
  await page.mouse.click(...(await placeIn(name, across, down)));
  await drawn(page);
}

async function drag(from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 12 });
  await page.mouse.up();
  await drawn(page);
}

async function dragHandle(name, across, down) {
  const to = await placeIn(name, across, down);
  const { x, y, width, height } = await panel(name).locator(".handle").first().boundingBox();
  await drag([x + width / 2, y + height / 2], to);
}

test("som: the net unfolds, but stays tangled at radius 0, and a chain folds to fill a square", async () => {
  await open("som");
  assert.ok((await query(page, "evaluate")).topographicError > 0.7);
  await runToEnd(page);
  assert.ok((await query(page, "evaluate")).topographicError < 0.1);
  assert.match(await verdict(page), /settled/);
  await finishTry("competitive");
  assert.equal((await query(page, "inspect")).step.shares.filter(Boolean).length, 1);
  assert.match(await verdict(page), /not in order/);
  assert.ok((await finishTry("chain")).loss < 0.09);
});

test("som: like colours become neighbours, and a ridge cuts setosa off", async () => {
  await open("som");
  await finishTry("colours");
  // Two random colours are about 0.66 apart.
  assert.ok(mean((await query(page, "uMatrix")).flat()) < 0.2);
  await press("Yellow");
  assert.deepEqual((await query(page, "inspect")).step.input, [1, 1, 0]);
  await finishTry("iris");
  const [heights, { all, byClass }] = [(await query(page, "uMatrix")).flat(), await query(page, "hits")];
  assert.ok(byClass[0].flat().every((count, unit) => count === 0 || count === all.flat()[unit]));
  assert.ok(Math.max(...heights) > 2 * mean(heights.filter((_, unit) => all.flat()[unit])));
  assert.equal(await panel("planes").locator("canvas").count(), 4);
});

test("som: a tap shows the rule's numbers, and the net covers a drawn stroke", async () => {
  await open("som", { net: "chain" });
  await tap("net", 0.5, 0.25);
  const { input, winner } = (await query(page, "inspect")).step;
  assert.ok(Math.abs(input[1] - 0.5) < 0.01);
  assert.ok((await panel("step").innerText()).includes(winner.distance.toFixed(3)));
  await setFlatOut(page);
  await press("Draw a shape");
  await drag(await placeIn("net", 0.2, 0.25), await placeIn("net", 0.8, 0.25));
  await untilDone(page);
  assert.ok((await query(page, "weights")).prototypes.every(([, y]) => Math.abs(y - 0.5) < 0.1));
});

test("lvq: a point attracts a prototype of its class and repels another, and prototypes can be dragged", async () => {
  await open("lvq");
  assert.ok((await runToEnd(page)).loss < 0.15);
  const signs = [];
  for (const name of ["A", "B"]) {
    await press(`Present points of class ${name}`);
    await tap("points", 0.5, 0.04);
    const [{ share }] = (await query(page, "inspect")).step.nearest;
    assert.match(await panel("step").innerText(), share > 0 ? /attracted/ : /repelled/);
    signs.push(Math.sign(share));
  }
  assert.deepEqual(signs.toSorted(), [-1, 1]);
  assert.equal((await query(page, "rows")).rows, 122);
  await dragHandle("points", 0.5, 0.9);
  const { prototypes } = (await query(page, "log")).findLast(({ name }) => name === "weights").arguments;
  assert.ok(prototypes.some(([x, y]) => Math.hypot(x, y + 0.8) < 0.03));
  assert.equal((await untilDone(page)).epoch, 13);
});

test("som and lvq take the student's own table", async () => {
  const lines = Array.from({ length: 60 }, (_, row) => [
    (row % 2) * 50 + (row % 7),
    (row * 37) % 11,
    row % 2 ? "oak" : "elm",
  ]);
  const paste = async (rows) => {
    await press("Paste or type");
    await page.locator("textarea").fill(rows.map((row) => row.join(",")).join("\n"));
    await page.locator(".table-cells button").click();
    await page.locator(".table-name").waitFor();
  };
  await open("lvq");
  await paste([["height", "girth", "tree"], ...lines]);
  assert.equal((await runToEnd(page)).loss, 0);
  assert.match(await panel("points").innerText(), /oak/);
  assert.deepEqual(page.errors, []);
  await page.context().close();

  await open("som");
  await paste([["height", "girth"], ...lines.map(([height, girth]) => [height, girth + 0.5])]);
  await runToEnd(page);
  assert.match(await panel("planes").innerText(), /height[^]*girth/);
});

test("lvq: XOR needs two prototypes a class, and a circle more", async () => {
  await open("lvq");
  assert.ok((await finishTry("too-few")).loss > 0.2);
  assert.ok((await finishTry("enough")).loss < 0.1);
  assert.ok((await finishTry("rings")).loss < 0.1);
});

const curve = async () => Object.values((await query(page, "surface", { x: [-1, 1], size: 201 })).outputs[0]);

test("cmac: a tap changes the curve within a tile of it and nowhere else", async () => {
  await open("cmac");
  assert.ok((await runToEnd(page)).loss < 0.005);
  const before = await curve();
  await tap("fit", 0.75, 0.9);
  const changed = (await curve()).flatMap((y, place) => (y === before[place] ? [] : [place / 100 - 1]));
  assert.ok(changed.length > 30 && changed.every((x) => Math.abs(x - 0.5) < 0.26));
  assert.match(await panel("step").innerText(), /64 of 72 cells untouched/);
  await press("Forget all");
  assert.ok((await curve()).every((y) => y === 0));
});

test("cmac: BP forgets in a sweep, one tiling is a table, and too few cells collide", async () => {
  await open("cmac");
  await finishTry("sweep");
  const [ours, theirs] = (await verdict(page)).match(/\d+\.\d+/g).map(Number);
  assert.ok(theirs > 4 * ours, `${ours} and ${theirs}`);
  await finishTry("table");
  assert.ok(new Set(await curve()).size <= 9);
  assert.ok((await finishTry("collide")).loss > 0.01);
  assert.ok((await finishTry("surface")).loss < 0.005);
});

test("genetic: a step shows a birth gene by gene, and the population climbs the highest peak", async () => {
  await open("genetic");
  await step();
  const { child, meanFitness } = await query(page, "inspect");
  const strips = (await panel("birth").locator(".genetic-genes").allInnerTexts()).map((text) =>
    text.replace(/\s/g, ""),
  );
  assert.deepEqual(
    strips,
    [...child.parents.map(({ genes }) => genes), child.unmutated, child.genes].map((genes) => genes.join("")),
  );
  await dragHandle("arena", 1 / 3, 0.5);
  assert.ok(Math.abs((await query(page, "birth", { member: child.member })).values[0]) < 0.02);
  assert.match(await panel("birth").innerText(), /no parents/);
  await runToEnd(page);
  assert.match(await verdict(page), /on the highest peak/);
  assert.ok((await query(page, "inspect")).meanFitness > meanFitness + 0.5);
  await finishTry("barren");
  assert.equal(new Set((await query(page, "chromosomes")).map(String)).size, 1);
});

test("genetic: a tour evolves, and goes on evolving when a city is dragged", async () => {
  await open("genetic");
  assert.ok((await finishTry("tour")).loss < 423.75 * 1.1);
  await dragHandle("arena", 0.9, 0.9);
  assert.equal((await untilDone(page)).epoch, 400);
  assert.ok((await query(page, "inspect")).cities[0][0] > 95);
  assert.doesNotMatch(await verdict(page), /shortest possible/);
});

test("genetic: BP finishes what evolution began, and a critic's score balances the pole", async () => {
  await open("genetic");
  await tapTry(page, "hybrid");
  await page.locator(".verdict", { hasText: "error is down to" }).waitFor();
  const { epochs, curves } = await query(page, "history");
  assert.ok(curves[0][30] < curves[0][0] / 2 && curves[0].at(-1) <= 1e-8 && epochs.at(-1) > 30);
  assert.ok((await finishTry("critic")).loss > 9);
});
