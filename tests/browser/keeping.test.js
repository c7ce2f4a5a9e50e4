// What a reload brings back.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { range, seededRandom } from "../support/api.js";
import { drawn, query, ready, startSite, withElement } from "../support/browser.js";

const site = await startSite();
after(site.close);

const ROWS = 40_000;
const random = seededRandom(1);
const line = (row) => `${range(8).map(random)},${["秘密", "open"][row % 2]}`;
const LARGE_TABLE = Buffer.from(["a,b,c,d,e,f,g,h,kind", ...range(ROWS).map(line)].join("\n"));

/** Runs in the page. For each piece on the shelf, whether its words can be read there. */
async function shelved() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  if (!(await indexedDB.databases()).length) return [];
  const database = await done(indexedDB.open("neuroslate"));
  const pieces = await done(database.transaction("texts").objectStore("texts").getAll());
  return pieces.map((bytes) => new TextDecoder().decode(bytes).includes("秘密"));
}

async function giveLargeTable(page) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose a file", exact: true }).click(),
  ]);
  await chooser.setFiles({ name: "large.csv", mimeType: "text/csv", buffer: LARGE_TABLE });
  await page.getByText("40,000 rows kept").waitFor();
}

test("a table too large for session storage comes back in its own tab, and in no other", async () => {
  assert.ok(LARGE_TABLE.length > 6e6);
  const page = await site.openLesson("own-data", { settings: { epochs: 1 } });
  await giveLargeTable(page);
  const pieces = Math.ceil(String(LARGE_TABLE).length / 1e6);
  while ((await page.evaluate(shelved)).length < pieces) await drawn(page);
  const rows = await query(page, "rows", { limit: 20 });
  for (let reload = 0; reload < 2; reload++) {
    await page.reload();
    await ready(page);
    assert.deepEqual(await query(page, "rows", { limit: 20 }), rows);
  }
  assert.deepEqual(await page.evaluate(shelved), Array(pieces).fill(false), "it is stored once, and encrypted");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ready(other);
  assert.ok((await query(other, "rows", { limit: 1 })).rows < 150);
  assert.deepEqual(page.errors, []);
  await page.context().close();
});

test("where a large table cannot be stored, the page says so", async () => {
  const page = await site.openLesson("own-data", { settings: { epochs: 1 } });
  await page.evaluate(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  await giveLargeTable(page);
  assert.match(await page.getByText("a reload would lose").innerText(), /too large/);
  await page.context().close();
});

test("a sandbox, which may store nothing, says so once there is something to lose", async () => {
  site.pages["/sandbox.html"] =
    '<iframe sandbox="allow-scripts" src="embed.html?lang=en" width="900" height="800"></iframe>';
  const page = await site.newPage();
  await page.goto(`${site.address}/sandbox.html`);
  const frame = page.frames()[1];
  await ready(frame);
  await withElement(frame, (element) => element.step());
  await frame.evaluate(() => dispatchEvent(new Event("pagehide")));
  await drawn(frame);
  assert.equal(await frame.getByText("a reload would lose").count(), 0);
  await frame.getByRole("button", { name: "New seed" }).click();
  assert.match(await frame.getByText("a reload would lose").innerText(), /Share/);
  await page.context().close();
});
