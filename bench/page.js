// Times the page itself, in Chromium. Build first.
//
//   node bench/page.js                  everything
//   node bench/page.js methods memory   only these files of page/
//   node bench/page.js xor som          only the table of lessons, for these
import { lessonIds, startSite } from "../tests/support/browser.js";
import { timeLessons } from "./page/lessons.js";
import { weighMemory } from "./page/memory.js";
import { timeMethods } from "./page/methods.js";
import { timeModels } from "./page/models.js";
import { timeTries } from "./page/tries.js";

const PARTS = { lessons: timeLessons, tries: timeTries, methods: timeMethods, models: timeModels, memory: weighMemory };

const named = process.argv.slice(2);
const lessons = named.filter((name) => lessonIds.includes(name));
const parts = named.filter((name) => !lessons.includes(name));
if (parts.some((name) => !(name in PARTS))) {
  console.error(`Name lessons, or any of: ${Object.keys(PARTS).join(", ")}`);
  process.exit(1);
}

const site = await startSite();
try {
  for (const name of parts.length ? parts : lessons.length ? ["lessons"] : Object.keys(PARTS))
    await PARTS[name](site, lessons.length ? lessons : lessonIds);
} finally {
  await site.close();
}
