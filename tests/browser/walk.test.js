// Every lesson, present and future, in every language. NEUROSLATE_LESSONS=xor,som walks only those.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { accessibilityFaults, layoutFaults } from "../support/audit.js";
import { countDownloads, drawn, lessonIds, ready, startSite, status, withElement } from "../support/browser.js";

/** After gzip, and without its data set. */
const MOST_BYTES = 300_000;

const site = await startSite();
after(site.close);

/** Whether some canvas or drawing of the figure shows more than a blank. */
function drawsSomething(element) {
  const figure = element.shadowRoot.querySelector(".figure");
  const varied = (canvas) =>
    canvas.width > 0 &&
    new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size >
      2;
  return (
    [...figure.querySelectorAll("canvas")].some(varied) ||
    [...figure.querySelectorAll("svg")].some((drawing) => drawing.children.length > 2)
  );
}

for (const lesson of lessonIds) {
  test(`${lesson} runs, draws, fits and is accessible`, async () => {
    const page = await site.newPage({ width: 768 });
    const [strangers, downloaded] = [[], countDownloads(page)];
    page.on(
      "request",
      (request) =>
        /^https?:/.test(request.url()) && !request.url().startsWith(site.address) && strangers.push(request.url()),
    );
    await page.goto(`${site.address}/index.html#${lesson}`);
    await ready(page);
    assert.notEqual((await status(page)).state, "error");

    const titles = new Set();
    const views = [
      ["en", "light"],
      ["zh-Hans", "dark"],
      ["zh-Hant", "light"],
    ];
    for (const [language, colorScheme] of views) {
      await page.locator("header > select").selectOption(language);
      await page.emulateMedia({ colorScheme });
      const moved = await withElement(
        page,
        (element) =>
          new Promise((resolve) => {
            for (const event of ["progress", "done"])
              element.addEventListener(event, () => resolve(true), { once: true });
            element.play();
          }),
      );
      await withElement(page, (element) => element.pause());
      titles.add(await page.title());
      if (language !== "en") await page.locator(".more > summary").click();
      for (const width of [360, 768]) {
        await page.setViewportSize({ width, height: 900 });
        await drawn(page);
        assert.deepEqual(await layoutFaults(page), [], `${language} at ${width} px`);
      }
      assert.ok(moved && (await withElement(page, drawsSomething)), "nothing is drawn");
      assert.deepEqual(await accessibilityFaults(page), [], language);
    }
    assert.ok(titles.size >= 2, "the title is not translated");
    assert.ok((await page.locator(".about math").count()) > 0, "the explanation has no formula");
    assert.ok((await page.locator(".try").count()) >= 2, "there are fewer than two things to try");
    assert.ok(downloaded().code <= MOST_BYTES, `opened first, it costs ${downloaded().code} bytes`);
    assert.deepEqual([page.errors, strangers], [[], []]);
    await page.context().close();
  });
}
