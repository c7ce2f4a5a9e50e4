// Screenshots of lessons, for looking at a change. Build first.
// node scripts/look.js xor curve --widths 1200,768,360 --langs en,zh-Hans [--theme dark] [--try name] [--seconds 3] [--steps 5]
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { drawn, startSite, status, tapTry, withElement } from "../tests/support/browser.js";
import { root } from "./commands.js";

const text = (initial) => ({ type: "string", default: initial });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    widths: text("1200"),
    langs: text("en"),
    theme: text("light"),
    try: text(""),
    settings: text("{}"),
    seconds: text("3"),
    steps: text("0"),
  },
});
const folder = join(root, "build/screenshots");
mkdirSync(folder, { recursive: true });

const site = await startSite();
try {
  for (const lesson of positionals) {
    const page = await site.openLesson(lesson, {
      theme: values.theme,
      expanded: "",
      settings: JSON.parse(values.settings),
    });
    if (values.try) await tapTry(page, values.try);
    else if (Number(values.steps))
      for (let step = 0; step < values.steps; step++) await withElement(page, (element) => element.step());
    else if (Number(values.seconds)) await withElement(page, (element) => element.play());
    const deadline = Date.now() + values.seconds * 1000;
    while (Date.now() < deadline && (await status(page)).state === "running") await page.waitForTimeout(200);
    await withElement(page, (element) => element.pause());
    for (const lang of values.langs.split(",")) {
      for (const width of values.widths.split(",").map(Number)) {
        await page.setViewportSize({ width, height: 900 });
        await withElement(page, (element, lang) => element.setAttribute("lang", lang), lang);
        await drawn(page);
        const path = join(folder, `${[lesson, values.try, lang, width].filter(Boolean).join("-")}.png`);
        await page.screenshot({ path, fullPage: true });
        const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
        console.log(path, overflow > 0 ? `overflows by ${overflow} px` : "");
      }
    }
    console.log(lesson, await status(page), ...new Set(page.errors));
    await page.close();
  }
} finally {
  await site.close();
}
