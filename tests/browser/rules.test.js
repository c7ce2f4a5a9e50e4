// The lessons svm, rules and diagnosis.
import assert from "node:assert/strict";
import { after } from "node:test";
import { drawn, query, runToEnd, startSite, tapTry, untilDone, verdict } from "../support/browser.js";
import { button, finishTry, lessonTests, panel, step } from "../support/lessons.js";

const site = await startSite();
const lessonTest = lessonTests(site, { height: 1400 });
after(site.close);

const text = async (page, selector) => (await page.locator(selector).first().innerText()).replace(/\s+/g, " ");
const tap = async (page, name) => (await page.getByRole("button", { name }).first().click(), drawn(page));

async function drag(page, handle, across, down) {
  const { x, y, width, height } = await handle.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 4 });
  await page.mouse.up();
  await drawn(page);
  await untilDone(page);
}

const machine = async (page) => (await query(page, "margins"))[0];
const supportCount = ({ alphas }) => alphas.filter(Boolean).length;

lessonTest("svm", "only the support vectors hold the margin", async (page) => {
  await step(page);
  const { curvature, after } = await query(page, "inspect");
  const shown = await text(page, ".working");
  for (const number of [curvature, Math.abs(after[0])])
    assert.ok(shown.includes(String(Number(number.toPrecision(4)))), shown);
  await runToEnd(page);
  const before = await machine(page);
  assert.match(await verdict(page), new RegExp(`^${supportCount(before)} of 24 points are support vectors`));
  const handles = page.locator(".handle");
  await drag(page, handles.nth(before.margins.indexOf(Math.max(...before.margins))), 10, 10);
  assert.ok(Math.abs((await machine(page)).width - before.width) < 0.005);
  const holder = before.alphas.indexOf(Math.max(...before.alphas));
  for (let press = 0; press < 2; press++) await handles.nth(holder).press(holder % 2 ? "ArrowUp" : "ArrowDown");
  await drawn(page);
  assert.ok((await machine(page)).width < before.width - 0.02);
  await handles.first().press("Delete");
  await drawn(page);
  await tap(page, "Add points of class C");
  await page.locator('[data-panel="margin"] .plot > canvas').click({ position: { x: 30, y: 30 } });
  await drawn(page);
  assert.deepEqual([await handles.count(), (await query(page, "margins")).length], [24, 3]);
});

lessonTest("svm", "C and the kernel do what the tries say", async (page) => {
  await runToEnd(page);
  const hard = await machine(page);
  await finishTry(page, "soft");
  const soft = await machine(page);
  assert.ok(soft.width > 1.3 * hard.width && supportCount(soft) > 2 * supportCount(hard));
  for (const name of ["rings", "islands", "three"]) {
    await finishTry(page, name);
    assert.equal((await query(page, "evaluate")).accuracy, 1, name);
    if (name === "islands") assert.ok(supportCount(await machine(page)) > 30);
  }
  await finishTry(page, "rings");
  await page.getByLabel("Kernel", { exact: true }).selectOption("linear");
  await drawn(page);
  await untilDone(page);
  assert.ok((await query(page, "evaluate")).accuracy < 0.8);
});

lessonTest("rules", "the chain of reasons has the numbers worked by hand", async (page) => {
  await step(page);
  assert.match(await text(page, ".rules-why"), /1 × 0\.9 = 0\.9$/);
  await runToEnd(page);
  assert.match(await verdict(page), /^6 of 7 rules fired.*replace the bearing.* 0\.62\.$/);
  assert.match(
    await text(page, ".rules-why"),
    /0\.3 \+ 0\.56 − 0\.3 × 0\.56 = 0\.692.*min\(0\.9, 0\.692\) × 0\.9 = 0\.623$/,
  );
  await tap(page, /^clean the inlet/);
  assert.deepEqual(await page.locator(".rules-why .rules-number").allInnerTexts(), ["4", "7"]);
  await page.getByRole("slider", { name: "temperature" }).press("Home");
  await drawn(page);
  assert.match(await verdict(page), /clean the inlet/);
  await finishTry(page, "against");
  assert.match(await text(page, ".rules-why"), /\(0\.692 \+ \(−0\.36\)\) \/ \(1 − 0\.36\) = 0\.519/);
  await finishTry(page, "circle");
  assert.match(await verdict(page), /0\.62\. A rule that argued in a circle/);
});

lessonTest(
  "rules",
  "rules are edited in the reader's language, with errors at the rule",
  async (page) => {
    await page.locator(".rules-rule").nth(1).click();
    const box = page.locator(".rules-editor textarea");
    assert.equal(await box.inputValue(), "IF 油液污染 THEN 轴承磨损 CF 0.5");
    const enter = async (rule) => (await box.fill(rule), await box.press("Enter"), drawn(page));
    await enter("IF 油液污染 THEN");
    assert.match(await text(page, ".rules-list li:nth-child(2) .trouble"), /^第 2 条规则：无法读懂/);
    await enter('IF 油液污染 AND "<b>漏油" THEN 轴承磨损');
    assert.match(await text(page, ".rules-list li:nth-child(2) .trouble"), /^第 2 条规则：名称“<b>漏油”未定义.*温度/);
    await tap(page, /添加为事实/);
    await untilDone(page);
    const { steps } = await query(page, "inspect");
    assert.deepEqual(steps.find(({ rule }) => rule === 1).if, [{ name: "dirty oil" }, { name: "<b>漏油" }]);
    assert.equal(await page.getByRole("slider", { name: "<b>漏油" }).inputValue(), "0.5");
    await page.locator(".rules-rule").first().click();
    await tap(page, "删除");
    assert.match(await text(page, ".rules-editor .trouble"), /^第 5 条规则.*过热/);
  },
  { lang: "zh-Hans" },
);

lessonTest("rules", "fuzzy readings and sets are dragged", async (page) => {
  await finishTry(page, "fuzzy");
  const result = () => query(page, "inspect");
  assert.match(await text(page, ".rules-why"), /0\.28 × 1.*min\(0\.6, 0\.525\).*min\(0\.6, 0\.225\).*= 48\.5$/);
  await drag(page, page.getByRole("button", { name: /^Peak of warm/ }), -30, 0);
  assert.ok((await result()).variables[0].degrees[1] > 0.7);
  await drag(page, page.getByRole("button", { name: /^temperature \(/ }), 400, 0);
  assert.match(await verdict(page), /^1 of 4 rules fired.* 80%/);
});

lessonTest("rules", "a table is reduced, and its rules go to the expert system", async (page) => {
  await finishTry(page, "rough");
  assert.match(await verdict(page), /^The reduct is: noise, vibration\./);
  assert.match(await text(page, ".rules-upper"), /lower approximation 1 2 .*boundary 3 8$/);
  await page.getByRole("switch", { name: "Case 8: vibration" }).click();
  await drawn(page);
  assert.match(await text(page, ".rules-upper"), /lower approximation 3 1 2 .*boundary$/);
  await tap(page, "Use in the expert system");
  await untilDone(page);
  assert.match(await verdict(page), /surest conclusion is “bearing wear”/);
});

async function scores(page) {
  const shares = (await verdict(page)).match(/[\d.]+(?=%)/g).map(Number);
  return Object.fromEntries(["bp", "svm", "fuzzy", "rules", "baseline"].map((name, place) => [name, shares[place]]));
}

lessonTest("diagnosis", "a step learns a rule, and every method ends far above the baseline", async (page) => {
  await tap(page, "Rules learnt");
  await step(page);
  assert.equal(await page.locator(".diagnosis-rules li").count(), 2);
  assert.match(await text(page, '[data-panel="rules-list"] .note'), /^Rule 1 covers \d+ /);
  await runToEnd(page);
  const { baseline, ...methods } = await scores(page);
  assert.equal(baseline, 34.7);
  assert.ok(Object.values(methods).every((share) => share > 60));
  await tap(page, "Mistakes");
  assert.equal(await page.locator(".diagnosis-rules, .diagnosis-card").count(), 0);
  for (const [name, run] of Object.entries({ SVM: "svm", "Expert system": "rules" })) {
    await tap(page, name);
    const { confusion } = await query(page, "evaluate", { set: "test" }, run);
    assert.deepEqual((await page.locator(".confusion .count").allInnerTexts()).map(Number), confusion.flat());
  }
});

lessonTest("diagnosis", "the tries do what they say, and a case is explained", async (page) => {
  const trainingScore = async () => (await query(page, "evaluate", { set: "train" }, "svm")).accuracy;
  await runToEnd(page);
  const [usual, fitted] = [await scores(page), await trainingScore()];
  await finishTry(page, "few");
  const few = await scores(page);
  assert.ok(Math.min(few.fuzzy, few.rules) > few.baseline + 15);
  assert.equal(await page.locator(".diagnosis-rules li").count(), 10);
  await finishTry(page, "overfit");
  assert.ok((await scores(page)).svm < usual.svm - 1 && (await trainingScore()) > fitted + 0.05);
  await tapTry(page, "disagree");
  await untilDone(page);
  const answers = page.locator(".diagnosis-answer");
  await page.locator(".diagnosis-answer .bad").first().waitFor();
  assert.ok(new Set(await answers.allInnerTexts()).size > 1);
  await page.locator(".diagnosis-strips").click({ position: { x: 270, y: 30 } });
  await drawn(page);
  assert.match(await text(page, '[data-panel="why"]'), /really “K scratch”.*6 of 6 duels.*rule 1.*THEN K scratch/);
});

lessonTest("diagnosis", "cases are picked by drag and by key, each class's easiest first", async (page) => {
  await runToEnd(page);
  const strips = page.getByRole("slider", { name: "Case", exact: true });
  const place = async () => Number(await strips.getAttribute("aria-valuenow"));
  const answers = () => page.locator(".diagnosis-answer").allInnerTexts();
  await drag(page, strips, -(await strips.boundingBox()).width / 2 - 10, 0);
  assert.deepEqual([await place(), await page.locator(".diagnosis-answer .good").count()], [1, 4]);
  for (const key of ["ArrowRight", "ArrowUp"]) await strips.press(key).then(() => drawn(page));
  assert.equal(await place(), 22);
  for (let turn = 0; turn < 3; turn++) {
    const [from, before] = [await place(), await answers()];
    await button(page, "Next disagreement").click();
    while ((await place()) === from) await drawn(page);
    await drawn(page);
    assert.ok(new Set(await answers()).size > 1);
    assert.notDeepEqual(await answers(), before);
  }
});

lessonTest(
  "diagnosis",
  "a finger picks a case along the strips, and scrolls the page across them",
  async (page) => {
    const strips = page.locator(".diagnosis-strips");
    const [{ x, y, width }, session] = [await strips.boundingBox(), await page.context().newCDPSession(page)];
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const swipe = async (across, down) => {
      for (let move = 0; move <= 10; move++)
        await touch(move ? "touchMove" : "touchStart", {
          x: x + 20 + (across * move) / 10,
          y: y + 150 + (down * move) / 10,
        });
      await touch("touchEnd");
      await drawn(page);
      return Number(await strips.getAttribute("aria-valuenow"));
    };
    const middle = await swipe(width / 2 - 20, 0);
    assert.ok(Math.abs(middle - 582 / 2) < 3, `${middle}`);
    assert.equal(await swipe(0, -200), middle);
  },
  {},
  { hasTouch: true, height: 700 },
);

lessonTest(
  "diagnosis",
  "a hidden panel takes its tab with it",
  async (page) => {
    assert.deepEqual(await page.locator(".tabs button").allInnerTexts(), ["Mistakes", "Rules learnt"]);
    assert.equal(await panel(page, "confusion").count(), 1);
    await tap(page, "Rules learnt");
    assert.deepEqual([await panel(page, "fuzzy-list").count(), await panel(page, "rules-list").count()], [0, 1]);
  },
  { hide: "why fuzzy-list" },
);

const rows = Array.from({ length: 60 }, (_, row) => `${row},${(row * 7) % 11},${row < 25 ? "cold" : "hot"}`);
const table = { name: "oven.csv", text: ["heat,hum,state", ...rows].join("\n") };

lessonTest(
  "diagnosis",
  "a table of the student's own takes the plates' place",
  async (page) => {
    await runToEnd(page);
    const { baseline, ...methods } = await scores(page);
    assert.ok(Object.values(methods).every((share) => share > baseline + 20));
    await tap(page, "Rules learnt");
    assert.match(await text(page, '[data-panel="rules-list"] li'), /^IF heat . 2\d/);
  },
  { settings: { table } },
);
