// The course page, sharing, and working offline.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Dataset } from "neuroslate";
import { readFile } from "../support/api.js";
import { pathToFileURL } from "node:url";
import { range, seededRandom } from "../support/api.js";
import { accessibilityFaults, layoutFaults } from "../support/audit.js";
import {
  dist,
  drawn,
  query,
  ready,
  runToEnd,
  shareLink,
  startSite,
  status,
  tapTry,
  untilDone,
} from "../support/browser.js";

const site = await startSite();
const scratch = mkdtempSync(join(tmpdir(), "neuroslate-"));
after(() => site.close().then(() => rmSync(scratch, { recursive: true })));

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the front page has a live demo and a picture of every lesson, and back and forward work", async () => {
  const page = await site.newPage({ width: 360, locale: "zh-HK" });
  await page.goto(site.address);
  await page.locator("neuro-slate").scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("neuro-slate").status.epoch > 0);
  const pictures = await page
    .locator(".card img")
    .evaluateAll((images) => Promise.all(images.map(async ({ src }) => (await fetch(src)).ok)));
  assert.deepEqual(pictures, await page.evaluate(() => Neuroslate.lessons.map(() => true)));
  assert.deepEqual([...(await layoutFaults(page)), ...(await accessibilityFaults(page))], []);

  await page.locator('a[href="#xor"]').click();
  await page.locator("a[rel=next]").click();
  await page.getByRole("heading", { name: "曲線擬合" }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name: "異或" }).waitFor();
  await page.goForward();
  assert.deepEqual([new URL(page.url()).hash, page.errors], ["#curve", []]);
});

test("the site works offline once visited, and a new release replaces the old", async () => {
  const page = await site.newPage({ serviceWorkers: "allow" });
  await page.goto(`${site.address}/#xor`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.goto(`${site.address}/index.html?lang=en#curve`);
  await ready(page);
  assert.ok((await runToEnd(page)).loss <= 0.02);
  assert.equal(
    await page.evaluate(
      async () => (await (await fetch(document.querySelector("[rel=manifest]").href)).json()).display,
    ),
    "standalone",
  );

  await page.context().setOffline(false);
  const [cache] = await page.evaluate(() => caches.keys());
  const body = readFileSync(join(dist, "offline.js"), "utf8").replace(cache.split(" ").at(-1), "newer");
  site.pages["/offline.js"] = { body, headers: { "content-type": "text/javascript" } };
  site.pages["/index.html"] = "<title>Newer</title>";
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  await page.reload();
  assert.deepEqual([await page.title(), (await page.evaluate(() => caches.keys())).length], ["Newer", 1]);
  for (const path of ["/offline.js", "/index.html"]) delete site.pages[path];
});

test("the Share panel warns of a local address, and its snippets and file carry the lesson as it stands", async () => {
  const page = await site.openLesson(
    "curve",
    { settings: { hiddenUnits: 7 }, heading: '"</script><b>' },
    { width: 360 },
  );
  await page.locator(".handle").nth(3).press("ArrowUp");
  await runToEnd(page);
  const weights = await query(page, "weights");
  await shareLink(page);
  assert.match(await page.locator(".share .trouble").innerText(), /only on this computer/);
  assert.equal(await page.locator(".share-code svg").count(), 1);
  await page.locator(".share summary").click();
  await page.locator(".share").getByRole("switch", { name: "Pace" }).check();
  assert.deepEqual(
    [
      ...(await layoutFaults(page)),
      ...(await accessibilityFaults(page)).filter((fault) => !fault.startsWith("page-has-heading")),
    ],
    [],
  );

  await button(page, "Embed").click();
  await drawn(page);
  const [element, iframe] = await page.locator(".share textarea").evaluateAll((boxes) => boxes.map((box) => box.value));
  Object.assign(site.pages, { "/element.html": element, "/iframe.html": iframe });
  await button(page, "File").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as one HTML file").click()]);
  await download.saveAs(join(scratch, "lesson.html"));

  for (const address of [
    `${site.address}/element.html`,
    `${site.address}/iframe.html`,
    String(pathToFileURL(join(scratch, "lesson.html"))),
  ]) {
    const reader = await site.newPage({ offline: address.startsWith("file") });
    await reader.goto(address);
    const frame = address.includes("iframe") ? await (await reader.waitForSelector("iframe")).contentFrame() : reader;
    await ready(frame);
    await untilDone(frame);
    assert.deepEqual(await query(frame, "weights"), weights, address);
    assert.deepEqual(
      [await frame.locator(".title").innerText(), await frame.locator(".pace").count()],
      ['"</script><b>', 0],
    );
  }

  await button(page, "Link").click();
  await page.getByRole("textbox", { name: "public address" }).fill("https://example.org/course");
  await page.keyboard.press("Enter");
  await drawn(page);
  assert.match(await page.locator(".share textarea").inputValue(), /^https:\/\/example\.org\/course\/embed\.html/);
  assert.equal(await page.locator(".share .trouble").count(), 0);
});

test("too much for a QR code is said, with the file on offer", async () => {
  const random = seededRandom(1);
  const page = await site.openLesson("curve", { settings: { points: range(150).map(() => [random(), random()]) } });
  await shareLink(page);
  await page.getByText("too large for a QR code").waitFor();
  assert.ok(await button(page, "Save as one HTML file").isVisible());
});

test("a figure saves as a sharp PNG, which is also shown for a long press", async () => {
  const page = await site.openLesson("curve");
  await shareLink(page);
  await button(page, "Picture").click();
  await page.locator(".share").getByRole("button", { name: "Fit", exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as PNG").click()]);
  const png = readFileSync(await download.path());
  assert.equal(String(png.subarray(1, 4)), "PNG");
  assert.ok(png.readUInt32BE(16) > 1800 && png.length > 20_000);
  assert.ok(await page.locator("img.share-picture").isVisible());
});

test("the presentation view fills a projector, and Escape leaves it", async () => {
  const page = await site.openLesson("playground", { expanded: "" }, { width: 1920, height: 1080 });
  await button(page, "Present").click();
  await drawn(page);
  const box = await page.locator(".sheet").boundingBox();
  assert.ok(box.y + box.height <= 1081 && box.x >= -1 && (box.height > 1070 || box.width > 1910), JSON.stringify(box));
  await page.keyboard.press("Escape");
  await page.locator(".about").waitFor();
});

test("a thing to try can be undone", async () => {
  const page = await site.openLesson("xor");
  await page.getByRole("slider", { name: "Hidden neurons" }).fill("5");
  await tapTry(page, "one-unit");
  await button(page, "Back to my own settings").click();
  await drawn(page);
  assert.equal((await query(page, "weights"))[0].b.length, 5);
  assert.notEqual((await status(page)).state, "error");
});

for (const data of ["iris", "wine"]) {
  test(`the rows that the build read from ${data}.csv are those of the file`, async () => {
    const page = await site.openLesson("som", { settings: { data } });
    const expected = await Dataset.read(readFile(`data/${data}.csv`), { task: "classes" });
    const { inputs, inputNames, labels, classes } = await query(page, "rows");
    assert.deepEqual(
      [inputs, inputNames, labels.map((label) => classes[label])],
      [expected.inputs, expected.inputNames, expected.labels.map(String)],
    );
    await page.context().close();
  });
}
