// Other people's pages.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/commands.js";
import { listen, serveFolder } from "../../scripts/server.js";
import { layoutFaults } from "../support/audit.js";
import { dist, drawn, query, ready, runToEnd, startSite, status, untilDone, withElement } from "../support/browser.js";

const site = await startSite();
const scratch = mkdtempSync(join(tmpdir(), "neuroslate-"));
const elsewhere = await listen(serveFolder(scratch));
const otherOrigin = `http://127.0.0.1:${elsewhere.address().port}`;
cpSync(dist, join(scratch, "docs/neuroslate"), { recursive: true });
after(async () => {
  await site.close();
  elsewhere.close();
  rmSync(scratch, { recursive: true });
});

const SCRIPT = '<script src="neuroslate.js"></script>';
// A lesson that is a part, so that each host must load parts too.
const CURVE = '<neuro-slate lesson="curve"></neuro-slate>';
const ENDLESS = `<neuro-slate autoplay settings='{"goal":0,"epochs":1e9}'></neuro-slate>`;

async function host(body, headers, options) {
  site.pages["/host.html"] = { body: `<!doctype html><link rel="icon" href="icon.svg">${body}`, headers };
  const page = await site.newPage(options);
  await page.goto(`${site.address}/host.html`);
  return page;
}

async function assertTrains(page) {
  await ready(page);
  await page.locator("neuro-slate").scrollIntoViewIfNeeded();
  assert.ok((await runToEnd(page)).loss <= 0.02);
  assert.equal(await page.locator("button.play").evaluate((button) => button.offsetHeight), 60);
}

/** Whether the first lesson's epoch moves over a few of its frames. */
async function advances(page) {
  await drawn(page);
  const before = (await query(page, "status")).epoch;
  await page.waitForTimeout(300);
  return (await query(page, "status")).epoch > before;
}

const ADDRESSES = {
  "a sub-path": `${otherOrigin}/docs/neuroslate/#curve`,
  "file://": `${pathToFileURL(join(dist, "index.html"))}#curve`,
};
for (const [where, address] of Object.entries(ADDRESSES)) {
  test(`the course runs from ${where}`, async () => {
    const page = await site.newPage();
    await page.goto(address);
    await assertTrains(page);
    assert.deepEqual(page.errors, []);
  });
}

test("the script runs from another origin with no CORS, included twice", async () => {
  const page = await host(`<script src="${otherOrigin}/docs/neuroslate/neuroslate.js"></script>`.repeat(2) + CURVE);
  await assertTrains(page);
  assert.deepEqual(page.errors, []);
});

test("a sandboxed iframe runs", async () => {
  const page = await host(
    '<iframe sandbox="allow-scripts" src="embed.html?lesson=curve" width="900" height="800"></iframe>',
  );
  await assertTrains(page.frames()[1]);
  assert.deepEqual(page.errors, []);
});

test("a policy that forbids workers and inline styles still runs", async () => {
  const page = await host(SCRIPT + CURVE, {
    "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'",
  });
  await assertTrains(page);
  assert.deepEqual([page.workers(), page.errors.filter((error) => !/worker/i.test(error))], [[], []]);
});

test("a policy that forbids wasm gets a message that offers the iframe", async () => {
  const page = await host(SCRIPT + CURVE, { "content-security-policy": "default-src 'self'" });
  assert.match(await page.getByRole("alert").innerText(), /iframe/);
});

test("hostile styles and a legacy charset change nothing", async () => {
  const styles =
    "html{font-size:3px} *{color:red!important;font:italic 40px/3 serif!important;letter-spacing:9px!important;text-transform:uppercase} button,canvas,div{display:none!important}";
  const page = await host(`<html lang="zh-TW" dir="rtl"><style>${styles}</style>${SCRIPT}${CURVE}`, {
    "content-type": "text/html; charset=windows-1252",
  });
  await assertTrains(page);
  const title = await page.locator(".title").evaluate((title) => {
    const { color, fontStyle, letterSpacing, direction } = getComputedStyle(title);
    return [title.textContent.trim(), color, fontStyle, parseFloat(letterSpacing) < 1, direction];
  });
  assert.deepEqual(title, ["曲線擬合", "rgb(26, 33, 48)", "normal", true, "ltr"]);
  assert.deepEqual(await layoutFaults(page), []);
});

test("an element that is moved, or removed and put back, keeps its run", async () => {
  const page = await host(`${SCRIPT}<neuro-slate></neuro-slate><p></p>`);
  await withElement(page, (element) => element.step());
  const weights = await query(page, "weights");
  await withElement(page, (element) => document.querySelector("p").append(element));
  await withElement(page, async (element) => {
    element.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(element);
  });
  await drawn(page);
  assert.deepEqual(await query(page, "weights"), weights);
  assert.equal((await runToEnd(page)).state, "done");
  assert.deepEqual(page.errors, []);
});

test("a demo rests off screen, and leaves the host's address, styles and scrolling alone", async () => {
  const page = await host(`${SCRIPT}<p style="height:3000px"></p>${ENDLESS}`);
  await ready(page);
  assert.equal(await advances(page), false);
  const traces = () => [
    scrollY,
    location.hash + location.search,
    document.styleSheets.length + document.adoptedStyleSheets.length,
    document.activeElement.localName,
  ];
  assert.deepEqual(await page.evaluate(traces), [0, "", 0, "body"]);
  await page.locator("neuro-slate").scrollIntoViewIfNeeded();
  assert.equal(await advances(page), true);
});

test("in long notes, demos far off screen give up their canvases until they are seen or printed", async () => {
  const page = await host(SCRIPT + CURVE.repeat(12));
  await page.evaluate(() => Promise.all([...document.querySelectorAll("neuro-slate")].map((element) => element.ready)));
  const demos = await page.locator("neuro-slate").all();
  const layout = () => page.evaluate(() => document.documentElement.scrollHeight);
  const isPainted = (element) =>
    [...element.shadowRoot.querySelectorAll("canvas")].every((canvas) => canvas.width > 1 && canvas.width !== 300);
  const painted = () => Promise.all(demos.map((demo) => demo.evaluate(isPainted)));
  const visit = async (demo) => {
    await demo.evaluate((element) => element.scrollIntoView());
    while (!(await demo.evaluate(isPainted))) await drawn(page);
    await drawn(page);
  };
  for (const demo of demos) await visit(demo);
  const height = await layout();
  assert.deepEqual((await painted()).slice(0, 3), [false, false, false]);
  await visit(demos[0]);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.ok((await painted()).every(Boolean));
  assert.deepEqual([await layout(), page.errors], [height, []]);
  await page.context().close();
});

test("a reveal.js slide rests while hidden, and its sliders do not turn the slide", async () => {
  const reveal = (file) => readFileSync(join(root, "node_modules/reveal.js/dist", file), "utf8");
  site.pages["/reveal.js"] = { body: reveal("reveal.js"), headers: { "content-type": "text/javascript" } };
  const page = await host(`<style>${reveal("reveal.css")}</style>${SCRIPT}<script src="reveal.js"></script>
    <div class="reveal"><div class="slides"><section>One</section><section>${ENDLESS}</section><section>Three</section></div></div>
    <script>Reveal.initialize({ transition: "none" })</script>`);
  await ready(page);
  assert.equal(await advances(page), false);
  await page.keyboard.press("ArrowRight");
  await page.locator(".pace input").press("ArrowRight");
  assert.equal(await page.evaluate(() => window.Reveal.getIndices().h), 1);
  await page.waitForFunction(() => document.querySelector("neuro-slate").status.epoch > 0);
});

test(
  "MkDocs shows a demo on a nested page",
  { skip: spawnSync("mkdocs", ["--version"]).status !== 0 && "mkdocs is not installed" },
  async () => {
    mkdirSync(join(scratch, "docs/week"));
    writeFileSync(join(scratch, "docs/week/two.md"), `# Week two\n\n<div>${CURVE}</div>\n`);
    writeFileSync(
      join(scratch, "mkdocs.yml"),
      "site_name: Notes\ntheme: { name: mkdocs, highlightjs: false }\nextra_javascript: [neuroslate/neuroslate.js]\n",
    );
    execFileSync("mkdocs", ["build", "--quiet"], { cwd: scratch });
    const page = await site.newPage();
    await page.route(
      (address) => address.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    await page.goto(`${otherOrigin}/site/week/two/`);
    await assertTrains(page);
  },
);

test("a lecturer's own title, text, table and network need no build", async () => {
  const cells = [
    ["rain", "wind", "&lt;b&gt;go"],
    [0, 0, "walk"],
    [0, 1, "bus"],
    [1, 0, "bus"],
    [1, 1, "walk"],
  ];
  const page =
    await host(`${SCRIPT}<neuro-slate heading="<i>Mine</i>" autoplay hide="pace more" settings='{"hidden":[3],"epochs":300}'>
    <p>My words</p><table>${cells.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table></neuro-slate>`);
  await ready(page);
  await untilDone(page);
  assert.deepEqual([(await query(page, "evaluate")).accuracy, (await query(page, "weights"))[0].b.length], [1, 3]);
  assert.equal(await page.locator(".title").innerText(), "<i>Mine</i>");
  assert.ok(await page.getByText("My words").isVisible());
  assert.equal(await page.locator(".pace, .more").count(), 0);
  assert.equal((await status(page)).epoch, 300);
});
