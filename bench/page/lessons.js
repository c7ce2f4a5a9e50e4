// Each lesson on a tablet's screen, with the page's thread slowed as a stand-in for a cheap one.
import { countDownloads, drawn, throttle } from "../../tests/support/browser.js";
import { describeSlowing, SLOWING, smoothness, TABLET, watchRun } from "./gauges.js";

const MOVES = 60;

/** Swings the first thing that can be dragged from side to side, a move a frame. */
async function drag(page) {
  const candidates = [
    ".figure .handle",
    ".figure .holds-touch",
    ":is(.figure, .controls) [type=range]",
    ".timeline input",
  ];
  for (const selector of candidates) {
    const target = page.locator(selector).filter({ visible: true }).first();
    if (!(await target.count())) continue;
    await target.hover({ force: true });
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.down();
    const smooth = await smoothness(page, async () => {
      for (let move = 0; move < MOVES; move++)
        await page.mouse.move(x + width / 2 + 50 * Math.sin(move / 6), y + height / 2);
    });
    await page.mouse.up();
    return smooth;
  }
  return {};
}

/** Runs in the page. */
function longestSoFar() {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "longtask", buffered: true });
  const durations = observer.takeRecords().map(({ duration }) => duration);
  observer.disconnect();
  return Math.round(Math.max(0, ...durations));
}

async function timeLesson(site, lesson) {
  const page = await site.newPage(TABLET);

  // A page that is already open has its process, which a tablet's browser has ready too.
  await page.goto(`${site.address}/LICENSE.txt`);
  const bytes = countDownloads(page);
  await throttle(page, SLOWING);
  await page.addInitScript(() =>
    addEventListener("DOMContentLoaded", async () => {
      await document.querySelector("neuro-slate").ready;
      console.info(performance.now());
    }),
  );
  // The page reports by itself, since looking into it would slow it.
  const reported = page.waitForEvent("console", (message) => message.type() === "info");
  await page.goto(`${site.address}/index.html#${lesson}`);
  const readyAfter = Number((await reported).text());
  // The browser has yet to paint the opened lesson, which is no part of playing it.
  await drawn(page);
  const opening = await page.evaluate(longestSoFar);
  const playing = await smoothness(page, () => watchRun(page, 4));
  const dragging = await drag(page);
  await page.context().close();
  return {
    "code kB": Math.round(bytes().code / 1000),
    "data kB": Math.round(bytes().data / 1000),
    "ready ms": Math.round(readyAfter),
    "opening's long task": opening,
    "playing fps": playing.fps,
    "long task": playing.longest,
    "dragging fps": dragging.fps,
    "its long task": dragging.longest,
  };
}

export async function timeLessons(site, lessons) {
  console.log(`Each lesson, with the page's thread ${await describeSlowing(site)}`);
  const rows = {};
  for (const lesson of lessons) rows[lesson] = await timeLesson(site, lesson);
  console.table(rows);
}
