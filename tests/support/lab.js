// What the tests of the backpropagation laboratory share: a calculator, a student's program, and readers of the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { drawn } from "./browser.js";

export const numberIn = (text) => Number(text.replace(/−/g, "-").replace(/,/g, ""));

/** Works out a line of numbers as it is printed. */
export function calculate(text) {
  const source = text
    .replace(/−/g, "-")
    .replace(/×/g, "*")
    .replace(/²/g, "**2")
    .replace(/\[/g, "(")
    .replace(/\]/g, ")")
    .replace(/ ln/g, " * log")
    .replace(/exp|tanh|max|log/g, "Math.$&");
  return new Function(`return ${source}`)();
}

/** The equations on the sheet. Each one's numbers must give its result, to about the digits that are shown. */
export async function checkedSheet(page) {
  const equations = await page.locator(".worksheet .equation").evaluateAll((all) =>
    all.map((equation) => {
      const [subject, numbers, result] = [".subject", ".numbers", ".result"].map((part) =>
        equation.querySelector(part)?.textContent.trim(),
      );
      return { subject, numbers, result };
    }),
  );
  return equations.map(({ subject, numbers, result }) => {
    const value = numberIn(result);
    const slack = 2e-4 * Math.abs(value) + 5e-6;
    if (numbers) assert.ok(Math.abs(calculate(numbers) - value) <= slack, `${subject} = ${numbers} is not ${result}`);
    return { subject, value };
  });
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).dispatchEvent("click");
  await drawn(page);
}

/** Presses Next up to the last stop, and gives what each symbol came to. Both gradients of a weight must agree. */
export async function walkToEnd(page) {
  const found = {};
  while (!(await page.locator(".worksheet.check").count())) {
    for (const { subject, value } of await checkedSheet(page)) {
      if (subject in found) assert.ok(Math.abs(found[subject] - value) <= 2e-5 * Math.abs(value) + 1e-9, subject);
      found[subject] = value;
    }
    await press(page, "Next");
  }
  return found;
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name, exact: true }).click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split(/\r?\n/);
  return lines.map((line) => line.split(","));
}

/** Backpropagation on sigmoids, as homework would do it. `hasty` changes each layer before it finds the δs below. */
export function homework({ weights, inputs, targets }, rate, steps, hasty = false) {
  const [layers, lines] = [structuredClone(weights), []];
  for (let step = 1; step <= steps; step++) {
    const print = (quantity, layer, neuron, from, value) =>
      lines.push([step, quantity, layer + 1, neuron + 1, from + 1, value]);
    const [signals, target] = [[inputs[(step - 1) % inputs.length]], targets[(step - 1) % inputs.length]];
    layers.forEach(({ w, b }, layer) => {
      const nets = w.map((row, unit) =>
        row.reduce((sum, weight, from) => sum + weight * signals[layer][from], b[unit]),
      );
      signals.push(nets.map((net) => 1 / (1 + Math.exp(-net))));
      nets.forEach((net, unit) => {
        print("net", layer, unit, -1, net);
        print("output", layer, unit, -1, signals[layer + 1][unit]);
      });
    });
    let blame = signals.at(-1).map((output, unit) => output - target[unit]);
    print(
      "error",
      -1,
      -1,
      -1,
      blame.reduce((sum, miss) => sum + (miss * miss) / 2, 0),
    );
    for (let layer = layers.length - 1; layer >= 0; layer--) {
      const { w, b } = layers[layer];
      const deltas = signals[layer + 1].map((y, unit) => blame[unit] * y * (1 - y));
      const passBack = () =>
        signals[layer].map((_, from) => deltas.reduce((sum, delta, unit) => sum + delta * w[unit][from], 0));
      blame = passBack();
      deltas.forEach((delta, unit) => {
        print("delta", layer, unit, -1, delta);
        signals[layer].forEach((signal, from) => {
          print("weight-change", layer, unit, from, -rate * delta * signal);
          print("weight", layer, unit, from, (w[unit][from] -= rate * delta * signal));
        });
        print("bias-change", layer, unit, -1, -rate * delta);
        print("bias", layer, unit, -1, (b[unit] -= rate * delta));
      });
      if (hasty) blame = passBack();
    }
  }
  return lines;
}

/** The rows of the experiment's chart, once it has finished. A median among the failures is infinite. */
export async function findings(page) {
  await page.locator("[data-seconds]").waitFor({ timeout: 180_000 });
  const rows = await page
    .locator(".strip-row:not(.heads, .axis)")
    .evaluateAll((all) =>
      all.map((row) =>
        [":first-child", ".strip-share", ".strip-median"].map((part) => row.querySelector(part).textContent.trim()),
      ),
    );
  return rows.map(([name, share, median]) => ({
    name,
    share: parseFloat(share) / 100,
    median: median.startsWith(">") ? Infinity : numberIn(median),
  }));
}

/** Gives the function that opens a lesson for `action`, which must leave no error on the console. */
export const lessonsOf = (site) => (lesson, settings, action) =>
  site.openLesson(lesson, { settings }).then((page) =>
    action(page)
      .then(() => assert.deepEqual(page.errors, []))
      .finally(() => page.context().close()),
  );
