// The lessons on the self-organising map, LVQ, CMAC and the genetic algorithm, as a student uses them.
import assert from "node:assert/strict";
import { after } from "node:test";
import { drawn, query, runToEnd, setFlatOut, startSite, tapTry, untilDone, verdict } from "../support/browser.js";
import { button, finishTry, lessonTests, panel, step } from "../support/lessons.js";

const site = await startSite();
const lessonTest = lessonTests(site);
after(site.close);

const press = async (page, name) => (await button(page, name).click(), drawn(page));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The page's coordinates of a place in a panel's picture, given as shares of its width and height. */
async function placeIn(page, name, across, down) {
  const picture = panel(page, name).locator("canvas").first();
  await picture.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await picture.boundingBox();
  return [x + width * across, y + height * down];
}

async function tap(page, name, across, down) {
  await page.mouse.click(...(await placeIn(page, name, across, down)));
  await drawn(page);
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 12 });
  await page.mouse.up();
  await drawn(page);
}

async function dragHandle(page, name, across, down) {
  const to = await placeIn(page, name, across, down);
  const { x, y, width, height } = await panel(page, name).locator(".handle").first().boundingBox();
  await drag(page, [x + width / 2, y + height / 2], to);
}

lessonTest(
  "som",
  "the net unfolds, but stays tangled at radius 0, and a chain folds to fill a square",
  async (page) => {
    assert.ok((await query(page, "evaluate")).topographicError > 0.7);
    await runToEnd(page);
    assert.ok((await query(page, "evaluate")).topographicError < 0.1);
    assert.match(await verdict(page), /settled/);
    await finishTry(page, "competitive");
    assert.equal((await query(page, "inspect")).step.shares.filter(Boolean).length, 1);
    assert.match(await verdict(page), /not in order/);
    assert.ok((await finishTry(page, "chain")).loss < 0.09);
  },
);

lessonTest("som", "like colours become neighbours, and a ridge cuts setosa off", async (page) => {
  await finishTry(page, "colours");
  // Two random colours are about 0.66 apart.
  assert.ok(mean((await query(page, "uMatrix")).flat()) < 0.2);
  await press(page, "Yellow");
  assert.deepEqual((await query(page, "inspect")).step.input, [1, 1, 0]);
  await finishTry(page, "iris");
  const [heights, { all, byClass }] = [(await query(page, "uMatrix")).flat(), await query(page, "hits")];
  assert.ok(byClass[0].flat().every((count, unit) => count === 0 || count === all.flat()[unit]));
  assert.ok(Math.max(...heights) > 2 * mean(heights.filter((_, unit) => all.flat()[unit])));
  assert.equal(await panel(page, "planes").locator("canvas").count(), 4);
});

lessonTest(
  "som",
  "a tap shows the rule's numbers, and the net covers a drawn stroke",
  async (page) => {
    await tap(page, "net", 0.5, 0.25);
    const { input, winner } = (await query(page, "inspect")).step;
    assert.ok(Math.abs(input[1] - 0.5) < 0.01);
    assert.ok((await panel(page, "step").innerText()).includes(winner.distance.toFixed(3)));
    await setFlatOut(page);
    await press(page, "Draw a shape");
    await drag(page, await placeIn(page, "net", 0.2, 0.25), await placeIn(page, "net", 0.8, 0.25));
    await untilDone(page);
    assert.ok((await query(page, "weights")).prototypes.every(([, y]) => Math.abs(y - 0.5) < 0.1));
    assert.equal(await page.locator(".tabs [aria-pressed=true]").count(), 0);
    await press(page, "Triangle");
    assert.ok(
      (await query(page, "rows")).inputs.some(([, y]) => y < -0.5),
      "a shape takes the drawing's place",
    );
  },
  { settings: { net: "chain" } },
);

lessonTest(
  "lvq",
  "a point attracts a prototype of its class and repels another, and prototypes can be dragged",
  async (page) => {
    assert.ok((await runToEnd(page)).loss < 0.15);
    const signs = [];
    for (const name of ["A", "B"]) {
      await press(page, `Present points of class ${name}`);
      await tap(page, "points", 0.5, 0.04);
      const [{ share }] = (await query(page, "inspect")).step.nearest;
      assert.match(await panel(page, "step").innerText(), share > 0 ? /attracted/ : /repelled/);
      signs.push(Math.sign(share));
    }
    assert.deepEqual(signs.toSorted(), [-1, 1]);
    assert.equal((await query(page, "rows")).rows, 122);
    await dragHandle(page, "points", 0.5, 0.9);
    const { prototypes } = (await query(page, "log")).findLast(({ name }) => name === "weights").arguments;
    assert.ok(prototypes.some(([x, y]) => Math.hypot(x, y + 0.85) < 0.03));
    assert.equal((await untilDone(page)).epoch, 13);
  },
);

const trees = Array.from({ length: 60 }, (_, row) => [
  (row % 2) * 50 + (row % 7),
  (row * 37) % 11,
  row % 2 ? "oak" : "elm",
]);

async function paste(page, rows) {
  await press(page, "Paste or type");
  await page.locator("textarea").fill(rows.map((row) => row.join(",")).join("\n"));
  await page.locator(".table-cells button").click();
  await page.locator(".table-name").waitFor();
}

lessonTest("lvq", "it takes the student's own table", async (page) => {
  await paste(page, [["height", "girth", "tree"], ...trees]);
  assert.equal((await runToEnd(page)).loss, 0);
  assert.match(await panel(page, "points").innerText(), /oak/);
});

lessonTest("som", "it takes the student's own table, whose names stay as they are", async (page) => {
  await press(page, "Irises");
  await panel(page, "planes").getByText("sepal length").waitFor();
  await paste(page, [["sepal_length", "girth"], ...trees.map(([height, girth]) => [height, girth + 0.5])]);
  await runToEnd(page);
  assert.match(await panel(page, "planes").innerText(), /sepal_length[^]*girth/);
});

lessonTest("lvq", "XOR needs two prototypes a class, and a circle more", async (page) => {
  assert.ok((await finishTry(page, "too-few")).loss > 0.2);
  assert.ok(
    (await query(page, "weights")).prototypes.flat().every((weight) => Math.abs(weight) < 1),
    "both are in view",
  );
  assert.ok((await finishTry(page, "enough")).loss < 0.1);
  assert.ok((await finishTry(page, "rings")).loss < 0.1);
});

const curve = async (page) => Object.values((await query(page, "surface", { x: [-1, 1], size: 201 })).outputs[0]);

lessonTest("cmac", "a tap changes the curve within a tile of it and nowhere else", async (page) => {
  assert.ok((await runToEnd(page)).loss < 0.005);
  const before = await curve(page);
  await tap(page, "fit", 0.75, 0.9);
  const changed = (await curve(page)).flatMap((y, place) => (y === before[place] ? [] : [place / 100 - 1]));
  assert.ok(changed.length > 30 && changed.every((x) => Math.abs(x - 0.5) < 0.26));
  assert.match(await panel(page, "step").innerText(), /64 of 72 cells untouched/);
  await press(page, "Forget all");
  assert.ok((await curve(page)).every((y) => y === 0));
});

lessonTest("cmac", "BP forgets in a sweep, one tiling is a table, and too few cells collide", async (page) => {
  await finishTry(page, "sweep");
  const [ours, theirs] = (await verdict(page)).match(/\d+\.\d+/g).map(Number);
  assert.ok(theirs > 4 * ours, `${ours} and ${theirs}`);
  await finishTry(page, "table");
  assert.ok(new Set(await curve(page)).size <= 9);
  assert.ok((await finishTry(page, "collide")).loss > 0.01);
  assert.ok((await finishTry(page, "surface")).loss < 0.005);
});

lessonTest("genetic", "a step shows a birth gene by gene, and the population climbs the highest peak", async (page) => {
  await step(page);
  const { child, meanFitness } = await query(page, "inspect");
  const strips = (await panel(page, "birth").locator(".genetic-genes").allInnerTexts()).map((text) =>
    text.replace(/\s/g, ""),
  );
  assert.deepEqual(
    strips,
    [...child.parents.map(({ genes }) => genes), child.unmutated, child.genes].map((genes) => genes.join("")),
  );
  await dragHandle(page, "arena", 0.34, 0.5);
  assert.ok(Math.abs((await query(page, "birth", { member: child.member })).values[0]) < 0.02);
  assert.match(await panel(page, "birth").innerText(), /no parents/);
  await runToEnd(page);
  assert.match(await verdict(page), /on the highest peak/);
  assert.ok((await query(page, "inspect")).meanFitness > meanFitness + 0.5);
  await finishTry(page, "barren");
  assert.equal(new Set((await query(page, "chromosomes")).map(String)).size, 1);
});

lessonTest("genetic", "each problem is a tap away", async (page) => {
  const titles = {
    Hills: /highest hill/,
    "Many peaks": /121 peaks/,
    Tour: /shortest tour/,
    Network: /XOR/,
    "Pole on a cart": /Balance/,
  };
  for (const [name, title] of Object.entries(titles)) {
    await press(page, name);
    await step(page);
    assert.match(await page.locator(".figure .caption").first().innerText(), title);
  }
});

lessonTest("genetic", "a tour evolves, and goes on evolving when a city is dragged", async (page) => {
  assert.ok((await finishTry(page, "tour")).loss < 423.75 * 1.1);
  await dragHandle(page, "arena", 0.9, 0.9);
  assert.equal((await untilDone(page)).epoch, 400);
  assert.ok((await query(page, "inspect")).cities[0][0] > 95);
  assert.doesNotMatch(await verdict(page), /shortest possible/);
});

lessonTest("genetic", "BP finishes what evolution began, and a critic's score balances the pole", async (page) => {
  await tapTry(page, "hybrid");
  await page.locator(".verdict", { hasText: "error is down to" }).waitFor();
  const { epochs, curves } = await query(page, "history");
  assert.ok(curves[0][30] < curves[0][0] / 2 && curves[0].at(-1) <= 1e-8 && epochs.at(-1) > 30);
  assert.ok((await finishTry(page, "critic")).loss > 9);
});
