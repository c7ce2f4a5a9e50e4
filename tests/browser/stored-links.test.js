// Links that release 0.1.0 made: one a few steps into each thing to try, with the figures that it showed there.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose, readFile } from "../support/api.js";
import { drawn, lessonIds, query, startSite, withElement } from "../support/browser.js";

const site = await startSite();
after(site.close);

const stored = JSON.parse(readFile("tests/fixtures/stored/links-1.json"));

for (const lesson of lessonIds.filter((id) => stored.some((entry) => entry.lesson === id))) {
  test(`the stored links of ${lesson} open at the same step, with the same figures`, async () => {
    const page = await site.openLesson(lesson);
    for (const { name, link, steps, measures } of stored.filter((entry) => entry.lesson === lesson)) {
      await withElement(page, (element, link) => (element.setAttribute("state", link), element.ready), link);
      assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], name);
      let status = await query(page, "status");
      while (status.steps < steps && !status.stopped) status = await drawn(page).then(() => query(page, "status"));
      assertClose([status.steps, ...status.measures.map(Number)], [steps, ...measures.map(Number)], 1e-9, name);
    }
    assert.deepEqual(page.errors, []);
    await page.context().close();
  });
}
