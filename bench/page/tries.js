// Flat out, and each thing to try, with the page's thread throttled. A tap's change of settings counts too.
import { setFlatOut, throttle, tryNames } from "../../tests/support/browser.js";
import { describeSlowing, SLOWING, smoothness, TABLET, watchRun } from "./gauges.js";

export async function timeTries(site, lessons) {
  console.log(`Flat out, and each thing to try, with the page's thread ${await describeSlowing(site)}`);
  const rows = {};
  let count = 0;
  for (const lesson of lessons) {
    const page = await site.openLesson(lesson, { expanded: "" }, TABLET);
    const names = await tryNames(page);
    if (await page.locator(".pace input").count()) await setFlatOut(page);
    await throttle(page, SLOWING);
    // No finger reaches Play sooner. A run begun at once sometimes has a long task at its start.
    await page.waitForTimeout(700);
    for (const name of ["", ...names]) {
      const { longest } = await smoothness(page, () => watchRun(page, 2, name));
      if (longest) rows[`${lesson}, ${name || "flat out"}`] = { "long task": longest };
      count++;
    }
    await page.context().close();
  }
  console.log(`Of ${count} runs, these had a long task`);
  console.table(rows);
}
