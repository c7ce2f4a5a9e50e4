// Real Chromium on the built site.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../../scripts/browsers.js";
import { root } from "../../scripts/commands.js";
import { listen, serveFolder } from "../../scripts/server.js";

export const dist = join(root, "dist");

/** Serves dist/, and before it `site.pages`: a body, or `{ body, headers }`, by path. Call `close` when done. */
export async function startSite() {
  const pages = {};
  const server = await listen((request, response) => {
    const page = pages[request.url.split("?")[0]];
    if (page === undefined) return serveFolder(dist)(request, response);
    response
      .writeHead(page.status ?? 200, { "content-type": "text/html; charset=utf-8", ...page.headers })
      .end(page.body ?? page);
  });
  const browser = await launchChromium();
  const address = `http://127.0.0.1:${server.address().port}`;

  /** A page in a fresh profile. `page.errors` collects what it logs or throws. */
  async function newPage({ width = 1200, height = 900, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width, height }, serviceWorkers: "block", ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(String(error.stack ?? error)));
    page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
    return page;
  }

  /** One lesson, ready. `attributes` are the element's; `settings` may be an object. */
  async function openLesson(lesson, { settings, ...attributes } = {}, options = {}) {
    const page = await newPage(options);
    const query = new URLSearchParams({
      lesson,
      lang: "en",
      ...attributes,
      ...(settings && { settings: JSON.stringify(settings) }),
    });
    await page.goto(`${address}/embed.html?${query}`);
    await ready(page);
    return page;
  }

  async function close() {
    await browser.close();
    server.closeAllConnections();
    server.close();
  }

  return { address, browser, pages, newPage, openLesson, close };
}

/** Runs `action(element, argument)` in the page, on its first lesson. */
export const withElement = (page, action, argument) => page.locator("neuro-slate").first().evaluate(action, argument);

export const ready = (page) =>
  withElement(page, async (element) => (await customElements.whenDefined("neuro-slate"), element.ready));
export const status = (page) => withElement(page, (element) => element.status);

/** One of the run's queries, such as "weights", "inspect" or "evaluate". */
export const query = (page, ...question) =>
  withElement(page, (element, question) => element.query(...question), question);

/** Waits until what the page has been told is on the screen. */
export const drawn = (page) =>
  withElement(page, async (element) => {
    for (let frame = 0; frame < 3; frame++) {
      await element.query("status").catch(() => {});
      await new Promise(requestAnimationFrame);
    }
  });

export async function untilDone(page) {
  await page.waitForFunction(() => document.querySelector("neuro-slate").status.state === "done");
  await drawn(page);
  return status(page);
}

/** Slows the page's thread. Gives the function that changes the rate. */
export async function throttle(page, rate) {
  const devtools = await page.context().newCDPSession(page);
  const change = (rate) => devtools.send("Emulation.setCPUThrottlingRate", { rate });
  await change(rate);
  return change;
}

export const tryNames = (page) =>
  page.locator("[data-try]").evaluateAll((tries) => tries.map(({ dataset }) => dataset.try));

export const setFlatOut = (page) => page.locator(".pace input").press("End");

/** Plays flat out to the end of the run. */
export async function runToEnd(page) {
  await setFlatOut(page);
  await withElement(page, (element) => element.play());
  return untilDone(page);
}

/** Taps a thing to try, by the name that its lesson gives it. */
export async function tapTry(page, name) {
  await page.locator(`[data-try="${name}"]`).click();
  await drawn(page);
  await page.locator(".tries[aria-busy=false]").waitFor();
  await drawn(page);
}

export const verdict = (page) => page.locator(".verdict").innerText();

const syllabus = JSON.parse(readFileSync(join(root, "www/lessons/syllabus.json"))).flatMap(({ lessons }) => lessons);
export const lessonIds = process.env.NEUROSLATE_LESSONS?.split(",") ?? syllabus;

/** Gives a function that tells how much the page has asked of dist/ so far, in bytes after gzip. */
export function countDownloads(page) {
  const files = new Set();
  page.on("request", (request) => request.url().startsWith("http") && files.add(new URL(request.url()).pathname));
  const size = (isCounted) =>
    [...files].filter(isCounted).reduce((sum, file) => sum + gzipSync(readFileSync(dist + file)).length, 0);
  const isData = (file) => file.startsWith("/parts/data-");
  return () => ({ code: size((file) => !isData(file)), data: size(isData) });
}

/** The link that the Share panel gives. It leaves the panel open. */
export async function shareLink(page) {
  await page.locator(".top button[aria-expanded]").click();
  return page.locator(".share textarea").inputValue();
}
