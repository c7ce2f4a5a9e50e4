// Times the page itself, in Chromium. Build first.
//
//   node bench/page.js             everything
//   node bench/page.js frame       all but the table of lessons
//   node bench/page.js xor som      only the table of lessons, for these
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { dist, lessonIds, ready, setFlatOut, startSite, withElement } from "../tests/support/browser.js";

const named = process.argv.slice(2);
const site = await startSite();
const ENDLESS = { goal: 0, epochs: 1e9 };

const slowDown = async (page) =>
  (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });

/** Frames a second, and the longest task of over 50 ms, while the page runs for `seconds`. */
async function smoothness([seconds, scrolls]) {
  let [frames, longest] = [0, 0];
  const observer = new PerformanceObserver((list) =>
    list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))),
  );
  observer.observe({ type: "longtask" });
  const end = performance.now() + seconds * 1000;
  while (performance.now() < end) {
    await new Promise(requestAnimationFrame);
    if (scrolls) scrollBy(0, 60);
    frames++;
  }
  observer.disconnect();
  return { framesPerSecond: Math.round(frames / seconds), longestTask: Math.round(longest) };
}

/** What the page's scripts and the worker's engine hold after a collection, in MB. */
async function heaps(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const engine = await page.workers()[0].evaluate(() => self.engineMemory.buffer.byteLength);
  return {
    page: Math.round((await session.send("Runtime.getHeapUsage")).usedSize / 1e5) / 10,
    engine: Math.round(engine / 1e5) / 10,
  };
}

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

/** The private memory of the processes that hold pages, in MB. Linux only. */
async function memory(page) {
  await (await page.context().newCDPSession(page)).send("HeapProfiler.collectGarbage");
  const { processInfo } = await (await site.browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const size = ({ id }) => Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024;
  return process.platform === "linux"
    ? Math.round(Math.max(...processInfo.filter(({ type }) => type === "renderer").map(size)))
    : null;
}

async function lessonRow(lesson) {
  const page = await site.newPage({ width: 820, height: 1180 });
  const bytes = { code: 0, data: 0 };
  page.on("request", (request) => {
    const file = request.url().startsWith("http") && new URL(request.url()).pathname;
    if (file)
      bytes[file.includes("data-") && !file.includes("lesson") ? "data" : "code"] += gzipSync(
        readFileSync(dist + file),
      ).length;
  });
  await slowDown(page);
  await page.goto(`${site.address}/index.html#${lesson}`);
  await ready(page);
  const readyAfter = Math.round(await page.evaluate(() => performance.now()));
  await withElement(page, (element) => {
    const began = performance.now();
    window.finished = new Promise((resolve) =>
      element.addEventListener("done", () => resolve(performance.now() - began)),
    );
    element.play();
  });
  const smooth = await page.evaluate(smoothness, [2]);
  const took = await page.evaluate(() =>
    Promise.race([window.finished, new Promise((resolve) => setTimeout(resolve, 15_000, NaN))]),
  );
  await page.context().close();
  return {
    "code kB": Math.round(bytes.code / 1000),
    "data kB": Math.round(bytes.data / 1000),
    "ready ms": readyAfter,
    ...smooth,
    "done s": Math.round(took / 100) / 10,
  };
}

/** Epochs a second on the page, flat out, against the same network and options through the API. */
async function flatOut(lesson, settings) {
  const page = await site.openLesson(lesson, { settings });
  await setFlatOut(page);
  await withElement(page, (element) => element.play());
  await page.waitForTimeout(1500);
  const epochRate = () =>
    withElement(page, async (element) => [(await element.query("status")).epoch, performance.now()]);
  const [before, smooth, after] = [await epochRate(), await page.evaluate(smoothness, [4]), await epochRate()];
  const onPage = (1000 * (after[0] - before[0])) / (after[1] - before[1]);
  const measured = await withElement(
    page,
    async (element, epochs) => {
      const asked = performance.now();
      await element.pause();
      const pause = Math.round(performance.now() - asked);
      await Neuroslate.init();
      const { inputs, targets, labels, classes, inputNames } = await element.query("rows");
      const data = new Neuroslate.Dataset({
        inputs,
        targets,
        labels: labels?.map((label) => classes[label]),
        inputNames,
      });
      const network = Neuroslate.Network.load(JSON.stringify(await element.query("save")));
      const time = () => {
        const began = performance.now();
        return (1000 * network.train(data, { epochs }).epochs) / (performance.now() - began);
      };
      return { pause, api: Math.max(time(), time()) };
    },
    Math.ceil(onPage),
  );
  await page.context().close();
  return {
    "epochs/s": Math.round(onPage),
    "of the API": `${Math.round((100 * onPage) / measured.api)}%`,
    ...smooth,
    "pause ms": measured.pause,
  };
}

async function endurance() {
  const page = await site.openLesson("xor", { settings: { goal: 0, epochs: 1e6 } });
  await setFlatOut(page);
  await page.workers()[0].evaluate(catchMemory);
  const sizes = {};
  for (const round of [1, 2, 3]) {
    await withElement(page, async (element) => {
      for (let reset = 0; reset < 1000; reset++) await Promise.all([element.step(), element.reset()]);
      await new Promise((done) => element.addEventListener("done", done, { once: true }) ?? element.play());
    });
    sizes[`MB after ${round} × (1000 resets + 1M epochs)`] = await heaps(page);
  }
  await page.context().close();
  return sizes;
}

async function twentyDemos() {
  const demo = (index) =>
    `<neuro-slate lesson="${["xor", "curve", "playground"][index % 3]}" autoplay settings='${JSON.stringify(ENDLESS)}'></neuro-slate><p>Notes</p>`;
  site.pages["/notes.html"] =
    `<!doctype html><script src="neuroslate.js"></script>${Array.from({ length: 20 }, (_, index) => demo(index)).join("")}`;
  const page = await site.newPage({ width: 1024, height: 768 });
  await page.goto(`${site.address}/notes.html`);
  await page.evaluate(() => Promise.all([...document.querySelectorAll("neuro-slate")].map((element) => element.ready)));
  const result = { ...(await page.evaluate(smoothness, [6, true])), MB: await memory(page) };
  await page.context().close();
  return result;
}

try {
  if (!named.length || named[0] === "frame") {
    console.log("Flat out");
    console.table({
      xor: await flatOut("xor", ENDLESS),
      playground: await flatOut("playground", ENDLESS),
      digits: await flatOut("digits", { epochs: 1e6 }),
    });
    console.log("Twenty demos, scrolling", await twentyDemos(), await endurance());
  }
  console.log("Each lesson on a tablet's screen, with the page's thread slowed 4×");
  const rows = {};
  for (const lesson of named.length ? named.filter((name) => name !== "frame") : lessonIds)
    rows[lesson] = await lessonRow(lesson);
  console.table(rows);
} finally {
  await site.close();
}
