// The same bits in every browser, with SIMD and without.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { firefoxPath, webkitDriverPath } from "../../scripts/browsers.js";
import { readFile } from "../support/api.js";
import { lessonIds, startSite } from "../support/browser.js";
import { startFirefox, startWebKit } from "../support/other-browsers.js";

const site = await startSite();
after(site.close);
site.pages["/blank.html"] = '<!doctype html><script src="neuroslate.js"></script>';
const storedLink = `${site.address}/index.html#playground/${String(readFile("tests/fixtures/stored/link-1.txt")).trim()}`;

/** As JSON text, so that no driver rounds a number on its way here. */
async function replayLink() {
  await customElements.whenDefined("neuro-slate");
  while (!document.querySelector("neuro-slate")) await new Promise((resolve) => setTimeout(resolve, 50));
  const element = document.querySelector("neuro-slate");
  await element.ready;
  while (!["done", "error"].includes(element.status.state)) await new Promise((resolve) => setTimeout(resolve, 50));
  return JSON.stringify({
    ...element.status,
    weights: await element.query("weights"),
    log: await element.query("log"),
  });
}

async function stepLesson(lesson) {
  const errors = [];
  window.onerror = console.error = (error) => errors.push(String(error));
  document.body.innerHTML = `<neuro-slate lesson="${lesson}" lang="en"></neuro-slate>`;
  const element = document.body.firstChild;
  await element.ready;
  for (let step = 0; step < 3; step++) await element.step();
  await new Promise((resolve) => setTimeout(resolve, 50));
  const drew = element.shadowRoot.querySelector(".figure :is(canvas, svg)") !== null;
  return JSON.stringify({ errors, drew, ...element.status, last: await element.query("inspect") });
}

/** `answers` counts the workers that have spoken, since work that they refuse is quietly done on the page. */
async function useWorkers(workbook) {
  const answered = new Set();
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => data && answered.add(this));
    }
  };
  const { inputs } = await Neuroslate.Dataset.read(Uint8Array.from(JSON.parse(workbook)));
  document.body.innerHTML = "<neuro-slate></neuro-slate>";
  await document.body.firstChild.ready;
  return JSON.stringify({ inputs, answers: answered.size });
}

/** The text is long enough for several pieces, and its first cut falls inside a character. */
async function useShelf() {
  const { shelve, takeDown } = await Neuroslate.parts.require("frame/parts").loadPart("shelf");
  const text = `é${"🌳".repeat(1_200_000)}`;
  const ticket = { shelved: Date.now(), length: text.length, secret: Array(16).fill(7) };
  await shelve(ticket, text);
  return JSON.stringify((await takeDown(ticket)) === text);
}

async function startChromium(prepare) {
  const page = await site.newPage();
  if (prepare) await page.addInitScript(prepare);
  const parts = [];
  page.on("request", (request) => parts.push(request.url()));
  const visit = (address, action, argument) => page.goto(address).then(() => page.evaluate(action, argument));
  return { visit, parts, close: () => page.context().close() };
}

async function results(browser) {
  try {
    const found = { link: await browser.visit(storedLink, replayLink) };
    const workbook = JSON.stringify([...readFile("tests/fixtures/tables/workbook.xlsx")]);
    found.workers = await browser.visit(`${site.address}/blank.html`, useWorkers, workbook);
    found.shelf = await browser.visit(`${site.address}/blank.html`, useShelf);
    for (const lesson of lessonIds)
      found[lesson] = await browser.visit(`${site.address}/blank.html`, stepLesson, lesson);
    return found;
  } finally {
    await browser.close();
  }
}

const expected = await results(await startChromium());

function assertSame(found) {
  for (const name of Object.keys(expected)) assert.deepEqual(JSON.parse(found[name]), JSON.parse(expected[name]), name);
}

test("a link stored in format version 1 opens whole", () => {
  const { state, epoch, weights, log } = JSON.parse(expected.link);
  assert.deepEqual([state, epoch, weights.map(({ b }) => b.length)], ["done", 60, [5, 4, 3]]);
  assert.deepEqual(
    log.map(({ name }) => name),
    ["configure", "data", "weight"],
  );
  for (const lesson of lessonIds)
    assert.deepEqual(Object.values(JSON.parse(expected[lesson])).slice(0, 2), [[], true], lesson);
});

test("a workbook is read in a worker, and a lesson runs in another", () => {
  const { inputs, answers } = JSON.parse(expected.workers);
  assert.deepEqual([inputs.length > 0, answers], [true, 2]);
});

test("a long text comes back from the shelf as it was", () => assert.equal(expected.shelf, "true"));

test("a browser without SIMD loads the plain engine, and gets the same bits", async () => {
  const browser = await startChromium(() => (WebAssembly.validate = () => false));
  assertSame(await results(browser));
  assert.ok(browser.parts.some((address) => address.includes("plain-engine")));
});

test("Firefox gets the same bits", { skip: !firefoxPath() && "Firefox was not found" }, async () =>
  assertSame(await results(await startFirefox())),
);

test("WebKit gets the same bits", { skip: !webkitDriverPath() && "WebKitWebDriver or xvfb was not found" }, async () =>
  assertSame(await results(await startWebKit())),
);
