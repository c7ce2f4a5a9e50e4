// What twenty demos hold, and whether any lesson's memory goes on growing.
import { readFileSync } from "node:fs";
import { setFlatOut, withElement } from "../../tests/support/browser.js";
import { ENDLESS, smoothness, TABLET } from "./gauges.js";

/** Runs in the worker, whose memory can be reached only when the bindings look at it. */
function catchMemory() {
  const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
  Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
    get() {
      self.engineMemory = this;
      return get.call(this);
    },
  });
}

/** After each round of `work`: the MB of the page's scripts and of the worker's engine, and the page's nodes. */
async function growth(page, work) {
  await page.workers()[0].evaluate(catchMemory);
  const session = await page.context().newCDPSession(page);
  const sizes = { "page MB": [], "engine MB": [], nodes: [] };
  for (let round = 0; round < 3; round++) {
    await withElement(page, work);
    await session.send("HeapProfiler.collectGarbage");
    sizes["page MB"].push(((await session.send("Runtime.getHeapUsage")).usedSize / 1e6).toFixed(1));
    sizes["engine MB"].push(
      await page.workers()[0].evaluate(() => (self.engineMemory.buffer.byteLength / 1e6).toFixed(1)),
    );
    sizes.nodes.push((await session.send("Memory.getDOMCounters")).nodes);
  }
  await page.context().close();
  return Object.fromEntries(Object.entries(sizes).map(([name, rounds]) => [name, rounds.join(" ")]));
}

async function longRun(element) {
  for (let reset = 0; reset < 1000; reset++) await Promise.all([element.step(), element.reset()]);
  await new Promise((done) => (element.addEventListener("done", done, { once: true }), element.play()));
}

async function everyTry(element) {
  const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
  for (const button of element.shadowRoot.querySelectorAll(".try")) {
    button.click();
    await wait(300);
    for (const lang of ["zh-Hans", "en"]) {
      element.setAttribute("lang", lang);
      await element.reset();
      await element.step();
    }
  }
  await wait(100);
}

/** The private memory of the processes that hold pages, in MB. Linux only. */
async function processMemory(site, page) {
  await (await page.context().newCDPSession(page)).send("HeapProfiler.collectGarbage");
  const { processInfo } = await (await site.browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const size = ({ id }) => Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024;
  return process.platform === "linux"
    ? Math.round(Math.max(...processInfo.filter(({ type }) => type === "renderer").map(size)))
    : null;
}

async function twentyDemos(site) {
  const demo = (index) =>
    `<neuro-slate lesson="${["xor", "curve", "playground"][index % 3]}" autoplay settings='${JSON.stringify(ENDLESS)}'></neuro-slate><p>Notes</p>`;
  site.pages["/notes.html"] =
    `<!doctype html><script src="neuroslate.js"></script>${Array.from({ length: 20 }, (_, index) => demo(index)).join("")}`;
  const page = await site.newPage({ width: 1024, height: 768 });
  await page.goto(`${site.address}/notes.html`);
  await page.evaluate(() => Promise.all([...document.querySelectorAll("neuro-slate")].map((element) => element.ready)));
  const scroll = async () => {
    for (const end = performance.now() + 6000; performance.now() < end; scrollBy(0, 60))
      await new Promise(requestAnimationFrame);
  };
  const result = { ...(await smoothness(page, () => page.evaluate(scroll))), MB: await processMemory(site, page) };
  await page.context().close();
  return result;
}

export async function weighMemory(site, lessons) {
  console.log("Twenty demos, scrolling", await twentyDemos(site));
  console.log("After each of three rounds of every thing to try, with resets and changes of language");
  const xor = await site.openLesson("xor", { settings: { goal: 0, epochs: 1e6 } });
  await setFlatOut(xor);
  const rows = { "xor: 1000 resets and a million epochs": await growth(xor, longRun) };
  for (const lesson of lessons) rows[lesson] = await growth(await site.openLesson(lesson, {}, TABLET), everyTry);
  console.table(rows);
}
