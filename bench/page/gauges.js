// What the page's timings share.
import { throttle, withElement } from "../../tests/support/browser.js";
import { listOf, seeded } from "../support/load.js";

export const ENDLESS = { goal: 0, epochs: 1e9 };
export const TABLET = { width: 820, height: 1180 };

export const SLOWING = Number(process.env.NEUROSLATE_SLOWING ?? 4);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Frames a second, and the longest task of 50 ms or more, while `action` goes on. */
export async function smoothness(page, action) {
  await page.evaluate(() => {
    const gauge = (window.gauge = { frames: 0, longest: 0, began: performance.now() });
    const note = ({ duration }) => (gauge.longest = Math.max(gauge.longest, duration));
    new PerformanceObserver((tasks) => tasks.getEntries().forEach(note)).observe({ type: "longtask" });
    const count = () => window.gauge === gauge && ++gauge.frames && requestAnimationFrame(count);
    requestAnimationFrame(count);
  });
  await action();
  return page.evaluate(() => {
    const { frames, longest, began } = window.gauge;
    window.gauge = undefined;
    return { fps: Math.round((1000 * frames) / (performance.now() - began)), longest: Math.round(longest) };
  });
}

/** Starts the thing to try of that name, or else plays. Waits for the run's end, or `seconds`, and for its last drawing. */
export const watchRun = (page, seconds, name) =>
  withElement(
    page,
    async (element, [seconds, name]) => {
      if (name) element.shadowRoot.querySelector(`[data-try="${name}"]`).click();
      else element.play();
      await new Promise((resolve) => (element.addEventListener("done", resolve), setTimeout(resolve, 1000 * seconds)));
      await new Promise((resolve) => setTimeout(resolve, 500));
    },
    [seconds, name],
  );

/** Says how many times longer a layout really takes. Chromium's throttle overshoots on a busy virtual machine. */
export async function describeSlowing(site) {
  const page = await site.openLesson("backprop", {}, TABLET);
  const changeRate = await throttle(page, 1);
  const timeLayouts = async (rate) => {
    await changeRate(rate);
    return withElement(page, (element) => {
      const [began, heights] = [performance.now(), []];
      for (let layout = 0; layout < 40; layout++) {
        element.style.width = `${700 + (layout % 4)}px`;
        heights.push(element.offsetHeight);
      }
      return (performance.now() - began) / heights.length;
    });
  };
  const ratios = [];
  for (let round = 0; round < 9; round++) ratios.push((await timeLayouts(SLOWING)) / (await timeLayouts(1)));
  await page.context().close();
  return `throttled ${SLOWING}×, which here slows a layout ${median(ratios).toFixed(1)}×`;
}

/** A table setting with seven inputs, and classes or a number to fit. */
export function madeUpTable(rows, labelled) {
  const random = seeded(1);
  const lines = listOf(rows, () => {
    const inputs = listOf(7, () => Number(random().toFixed(4)));
    const height = inputs[0] * inputs[1] + inputs[2] + 0.2 * random();
    return [...inputs, labelled ? ["low", "level", "high"][1 + Math.round(Math.tanh(height))] : height.toFixed(4)];
  });
  return { name: "made-up.csv", text: ["a,b,c,d,e,f,g,height", ...lines].join("\n") };
}

/** One lesson, with settings too long for an address. */
export async function openWith(site, lesson, settings) {
  const page = await site.openLesson(lesson, {}, TABLET);
  await page.locator("neuro-slate").evaluate((element, settings) => {
    element.setAttribute("settings", JSON.stringify(settings));
    return element.ready;
  }, settings);
  const [refusal] = await page.getByRole("alert").allInnerTexts();
  if (refusal) throw new Error(refusal);
  return page;
}

/** Runs in the page. Gives the lesson's network as it stands, and its training rows, as the API has them. */
export async function copyToApi(element) {
  await Neuroslate.init();
  const { inputs, targets, labels, classes, inputNames } = await element.query("rows");
  const saved = JSON.stringify(await element.query("save"));
  const teacher = targets?.[0].length ? { targets } : { labels: labels?.map((label) => classes[label]) };
  const data = new Neuroslate.Dataset({ inputs, inputNames, ...teacher });
  return { data, load: () => Neuroslate.Network.load(saved) };
}
