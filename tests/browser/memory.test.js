// What a student must see in the lessons on Hopfield, BAM, the tour, the Boltzmann machine and ART1.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import {
  drawn,
  query,
  runToEnd,
  setFlatOut,
  startSite,
  status,
  tapTry,
  untilDone,
  verdict,
} from "../support/browser.js";
import { button, lessonTests, step } from "../support/lessons.js";

const site = await startSite();
const lessonTest = lessonTests(site, { hasTouch: true, height: 1300 });
after(site.close);

const inspect = (page) => query(page, "inspect");
const formula = (page) => page.locator(".formula").innerText();
const neverRises = (values) => values.every((value, index) => index === 0 || value <= values[index - 1] + 1e-9);

/** Does something that starts or changes a run, and gives the verdict at its end. */
async function ending(page, action) {
  await action();
  await drawn(page);
  await setFlatOut(page);
  await ((await status(page)).state === "ready" ? runToEnd(page) : untilDone(page));
  return verdict(page);
}

const tried = (page, name) => ending(page, () => tapTry(page, name));
const chosen = (page, label, value) => ending(page, () => page.getByLabel(label, { exact: true }).selectOption(value));

async function placeIn(target, across, down) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  return [x + across * width, y + down * height];
}

async function tapAt(page, target, across, down) {
  await page.touchscreen.tap(...(await placeIn(target, across, down)));
  await drawn(page);
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 12 });
  await page.mouse.up();
  await drawn(page);
}

const stroke = async (page, target, from, to) =>
  drag(page, await placeIn(target, ...from), await placeIn(target, ...to));

/** In the first grid of 10 by 10, by the colour at the middle of each cell. */
const orangeCells = (page) =>
  page
    .getByRole("application")
    .first()
    .evaluate((canvas) => {
      const middle = (place) => ((place + 0.5) * canvas.width) / 10;
      const colourOf = (cell) =>
        canvas.getContext("2d").getImageData(middle(cell % 10), middle(Math.floor(cell / 10)), 1, 1).data;
      return Array.from({ length: 100 }, (_, cell) => colourOf(cell)).filter(([red, , blue]) => red > blue + 30).length;
    });

lessonTest("hopfield", "every preset picture is recalled, downhill all the way", async (page) => {
  await step(page);
  assert.match(await formula(page), new RegExp(`net${(await inspect(page)).update.unit + 1} = .*\\d\\.\\d{3}`));
  for (const [preset, count] of Object.entries({ Pictures: 4, Letters: 6 })) {
    await button(page, preset).click();
    for (let number = 1; number <= count; number++) {
      const said = await ending(page, () => button(page, new RegExp(`^Recall pattern ${number}\\.`)).click());
      assert.match(said, new RegExp(`stored pattern ${number},`), preset);
      const { traceEnergies } = await inspect(page);
      assert.ok(traceEnergies.length > 5 && neverRises(traceEnergies));
    }
  }
});

lessonTest("hopfield", "the damage is picked out, and is gone at the end", async (page) => {
  const damage = async () => [await page.locator(".legend").innerText(), await orangeCells(page)];
  assert.deepEqual(await damage(), ["Wrong: 25", 25]);
  await runToEnd(page);
  assert.deepEqual(await damage(), ["Wrong: 0", 0]);
});

lessonTest("bam", "the noise is picked out until the pair is back", async (page) => {
  assert.equal(await orangeCells(page), 20);
  await runToEnd(page);
  assert.equal(await orangeCells(page), 0);
});

lessonTest("hopfield", "each thing to try does what it says, and the capacity curve is drawn", async (page) => {
  assert.match(await tried(page, "letters"), /spurious/);
  assert.match(await page.locator(".hopfield-square").innerText(), /largest overlap of two patterns is 0\.[78]/);
  assert.match(await chosen(page, "Storage", "pseudo-inverse"), /stored pattern 2/);
  assert.match(await tried(page, "mixture"), /mixture of patterns 1, 2, 4/);
  assert.match(await tried(page, "oscillate"), /oscillates/);
  assert.match(await tried(page, "cut"), /stored pattern 4/);
  await button(page, "Capacity").click();
  const curve = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, index) => index % 4 === 0 && red > 200 && data[index + 2] < 50);
  };
  while (!(await page.locator(".hopfield-analysis canvas").evaluate(curve))) await drawn(page);
});

lessonTest("hopfield", "a picture painted by finger, mouse and keyboard is stored and recalled", async (page) => {
  const grid = page.getByRole("application");
  await runToEnd(page);
  await button(page, "Clear").click();
  await drawn(page);
  for (const down of [0.05, 0.35, 0.65, 0.95]) await stroke(page, grid, [0.05, down], [0.95, down]);
  await tapAt(page, grid, 0.55, 0.55);
  await grid.press("ArrowDown");
  await grid.press("Space");
  await drawn(page);
  const { state } = await inspect(page);
  assert.deepEqual([state.filter((value) => value > 0).length, state[55], state[10]], [42, 1, 1]);
  await button(page, "Store").click();
  assert.match(await ending(page, () => button(page, /^Recall pattern 5\./).click()), /stored pattern 5/);
  assert.deepEqual((await inspect(page)).state, state);
});

lessonTest("bam", "every preset pair is recalled in both directions", async (page) => {
  await step(page);
  assert.match(await formula(page), /y\d+ = sign\[\(.*\] = sign\[−?\d+\] = [+−]1/);
  for (const [preset, count] of Object.entries({ Pictures: 4, Letters: 6 })) {
    await button(page, preset).click();
    for (let number = 1; number <= count; number++) {
      for (const half of "xy") {
        const said = await ending(page, () => button(page, `Recall pair ${number} from its half ${half}`).click());
        assert.match(said, new RegExp(`Recalled pair ${number} from ${half}`), preset);
      }
    }
  }
});

lessonTest("bam", "the things to try, and a pair of the student's own", async (page) => {
  assert.match(await tried(page, "letters"), /spurious/);
  assert.match(await chosen(page, "Storage", "corrected"), /Recalled pair 3/);
  assert.match(await tried(page, "noisy"), /Recalled pair 1 from x/);
  assert.match(await tried(page, "backward"), /Recalled pair 2 from y/);
  await button(page, "Draw a pair").click();
  for (const grid of await page.getByRole("application").all())
    for (const down of [0.05, 0.5, 0.95]) await stroke(page, grid, [0.05, down], [0.95, down]);
  assert.match(await ending(page, () => button(page, "Store the pair").click()), /Recalled pair 5/);
});

lessonTest("tsp", "the grid settles into a tour, also on cities that the student places", async (page) => {
  await step(page);
  assert.match(await formula(page), /V[A-J],\d+: 0\.\d+ → 0\.\d+/);
  await runToEnd(page);
  assert.match(await verdict(page), /valid tour of length 2\.691/);
  const map = page.getByRole("application");
  await ending(page, () => tapAt(page, map, 0.9, 0.1));
  assert.equal((await inspect(page)).tour.length, 11);
  const city = button(page, /^City A/);
  await ending(page, async () => drag(page, await placeIn(city, 0.5, 0.5), await placeIn(map, 0.1, 0.1)));
  await ending(page, () => city.press("ArrowRight"));
  const [[x, y]] = await query(page, "cities");
  assert.ok(Math.hypot(x - 0.095, y - 0.932) < 0.01, `${x}, ${y}`);
  assert.match(await ending(page, () => button(page, /^City E/).press("Delete")), /^A valid tour/);
  assert.equal((await inspect(page)).tour.length, 10);
});

lessonTest("tsp", "its two maps are those of the data files", async (page) => {
  for (const count of [30, 10]) {
    await button(page, `${count} cities`).click();
    await drawn(page);
    const [, ...lines] = readFileSync(new URL(`../../data/tsp-${count}.csv`, import.meta.url), "utf8")
      .trim()
      .split("\n");
    assert.deepEqual(
      await query(page, "cities"),
      lines.map((line) => line.split(",", 2).map(Number)),
    );
  }
});

lessonTest("tsp", "weak penalties are shown as invalid, and the 1985 energy does worse", async (page) => {
  assert.match(await tried(page, "weak"), /^Not a valid tour. Cities left out: [1-9]/);
  assert.match(await tried(page, "thirty"), /^A valid tour of length 4[2-9]\d/);
  await tried(page, "original");
  const counts = page.getByRole("cell", { name: / \/ 20$/ });
  await counts.nth(1).waitFor();
  const [annealed, original] = (await counts.allInnerTexts()).map((text) => parseInt(text));
  assert.ok(annealed >= 19 && original < 10);
});

lessonTest("boltzmann", "counts approach the distribution, and slow cooling leaves the trap", async (page) => {
  await step(page);
  assert.match(await formula(page), /net1 = −2\s+P = .* = 0\.269/);
  assert.ok((await runToEnd(page)).loss < 0.05);
  const share = (said) => parseInt(said);
  const annealed = await tried(page, "anneal");
  assert.ok(share(annealed) >= 90 && annealed.includes("trapped"), annealed);
  assert.match(await formula(page), /T = 0, P = [01]\.000/);
  assert.ok(share(await tried(page, "quench")) < 80);
  assert.match(await ending(page, () => tapAt(page, page.getByRole("application"), 0.95, 0.5)), /gets there too/);
});

lessonTest(
  "boltzmann",
  "the two phases learn XOR with hidden units, the encoder, and a dragged target",
  async (page) => {
    assert.match(await tried(page, "encoder"), /two-bit code of its own/);
    assert.match(await tried(page, "no-hidden"), /^Not learned.* 0\.(69|7)/);
    assert.match(await ending(page, () => page.getByLabel("Hidden units").fill("3")), /^Learned/);
    const handle = button(page, /^Rows of the pattern 111/);
    await handle.press("ArrowUp");
    await drawn(page);
    assert.equal((await query(page, "rows")).rows, 17);
    const [x, y] = await placeIn(handle, 0.5, 0.5);
    assert.match(await ending(page, () => drag(page, [x, y], [x, y - 200])), /^Learned/);
    assert.ok(Math.abs((await query(page, "distribution")).visible[7] - 8 / 24) < 0.1);
  },
);

lessonTest("art", "the search goes stage by stage, and more vigilance gives finer categories", async (page) => {
  const stages = [];
  for (let count = 0; count < 8; count++) {
    await step(page);
    stages.push(await page.locator(".art-stages .lit").innerText());
  }
  assert.deepEqual(stages, ["New", "Choice", "Match", "Resonance", "Choice", "Match", "Reset", "New"]);
  for (const preset of ["Letters", "Shapes"]) {
    await button(page, preset).click();
    const counts = [];
    for (const vigilance of ["0.1", "0.3", "0.5", "0.7", "0.9", "1"]) {
      await ending(page, () => page.getByLabel("Vigilance ρ").fill(vigilance));
      counts.push((await query(page, "weights")).topDown.length);
    }
    assert.ok(neverRises(counts.toReversed()) && new Set(counts).size >= 4, `${preset}: ${counts}`);
  }
  assert.match(await tried(page, "coarse"), /0\.30: [23]\./);
  assert.match(await tried(page, "fine"), /Patterns: 7.*: 7\./);
});

lessonTest("art", "old categories survive a new pattern, and an empty one changes nothing", async (page) => {
  await runToEnd(page);
  const [{ topDown }, { outputs }] = [await query(page, "weights"), await query(page, "predict")];
  await ending(page, () => button(page, "Present it").click());
  assert.deepEqual((await query(page, "predict")).outputs, [...outputs, [-1]]);
  await stroke(page, page.getByRole("application"), [0.1, 0.7], [0.9, 0.7]);
  await ending(page, () => button(page, "Present it").click());
  assert.deepEqual((await query(page, "predict")).outputs, [...outputs, [-1], [topDown.length]]);
  await tapTry(page, "stranger");
  await button(page, /^Present pattern 8, now in/).waitFor();
  assert.deepEqual((await query(page, "weights")).topDown.slice(0, -1), topDown);
});
