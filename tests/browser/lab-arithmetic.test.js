// The backprop lesson and the inspector, against PyTorch's numbers, a calculator, and a program written apart.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose, referenceCases } from "../support/api.js";
import {
  drawn,
  query,
  ready,
  runToEnd,
  startSite,
  tapTry,
  throttle,
  verdict,
  withElement,
} from "../support/browser.js";
import { checkedSheet, downloaded, homework, lessonsOf, numberIn, press, walkToEnd } from "../support/lab.js";

const site = await startSite();
after(() => site.close());

const [single, deep] = ["single-sigmoid-one-step", "deep-1-3-3-3-1-pattern"].map((wanted) =>
  referenceCases("bp").find(({ name }) => name === wanted),
);
const exerciseOf = ({ weights, activations, inputs, targets }) => ({ weights, activations, inputs, targets });

const using = lessonsOf(site);

async function goTo(page, phase) {
  await page.locator(`.flowchart .${phase} button`).dispatchEvent("click");
  await page.locator(`.worksheet.${phase}`).waitFor();
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.getByLabel(label, { exact: true }).press("Enter");
  await drawn(page);
}

/** Weights in the engine's shape, from the symbols that `name` makes of each. */
const gathered = (found, like, name, offset = "b") =>
  like.map(({ w, b }, layer) => ({
    w: w.map((row, unit) => row.map((_, from) => found[name(`w(${layer + 1})${unit + 1},${from + 1}`)])),
    b: b.map((_, unit) => (offset === "b" ? 1 : -1) * found[name(`${offset}(${layer + 1})${unit + 1}`)]),
  }));

test("one sigmoid's numbers equal the reference in all four notations", async () => {
  const { outputsBefore, lossBefore, gradient, weightsAfter, lossAfter } = single.expected;
  await using("backprop", { exercise: exerciseOf(single) }, async (page) => {
    for (const [offset, difference] of [
      ["+ b", "y − t"],
      ["+ b", "t − y"],
      ["− θ", "t − y"],
      ["− θ", "y − t"],
    ]) {
      for (const choice of [offset, difference]) await press(page, choice);
      await goTo(page, "sample");
      const found = await walkToEnd(page);
      const delta = (difference === "y − t" ? 1 : -1) * gradient[0].b[0];
      assertClose(found, { "y(1)1": outputsBefore[0][0], E: lossBefore, "δ(1)1": delta }, 6e-7);
      assertClose(
        gathered(found, gradient, (name) => `∂E/∂${name}`, offset.at(-1)),
        gradient,
        6e-8,
      );
      assertClose(
        gathered(found, gradient, (name) => `${name}(n+1)`, offset.at(-1)),
        weightsAfter,
        6e-7,
      );
    }
    assert.match(
      await page.locator(".worksheet").innerText(),
      new RegExp(`→ ${lossAfter.toPrecision(6)}[^]*error fell`),
    );
  });
});

test("1-3-3-3-1 ends on the reference's weights, on the sheet and in the file", async () => {
  const [steps, { weightsAfter }] = [deep.train.epochs * deep.inputs.length, deep.expected];
  await using(
    "backprop",
    { exercise: exerciseOf(deep), updates: steps, traceSteps: steps, mode: "program" },
    async (page) => {
      const rows = (await downloaded(page, "Every value")).filter(([step]) => Number(step) === steps);
      const written = rows.filter(([, quantity]) => ["weight", "bias"].includes(quantity));
      assert.equal(written.length, 34);
      for (const [, , layer, neuron, from, value] of written) {
        const { w, b } = weightsAfter[layer - 1];
        assertClose(Number(value), from > 0 ? w[neuron - 1][from - 1] : b[neuron - 1], 1e-12);
      }
      await runToEnd(page);
      await goTo(page, "sample");
      assertClose(
        gathered(await walkToEnd(page), weightsAfter, (name) => `${name}(n+1)`),
        weightsAfter,
        6e-6,
      );
    },
  );
});

test("typed numbers take effect at the same stop, and the walk goes back and on", () =>
  using("backprop", {}, async (page) => {
    await press(page, "Next");
    assert.equal(await page.locator(".path g.lit").count(), 2);
    await type(page, "w⁽¹⁾ (1, 2)", "－１．５");
    await type(page, "x (1, 1)", "2");
    assertClose((await checkedSheet(page))[0].value, 0.6 * 2 - 1.5 * 0.5 + 0.1);
    await type(page, "x (1, 1)", "two");
    assertClose((await query(page, "inspect")).inputs, [[2, 0.5]]);

    await goTo(page, "check");
    const { error } = await query(page, "inspect");
    await press(page, "Go on");
    await page.locator(".worksheet.sample").waitFor();
    assert.ok((await query(page, "inspect")).error < error);
    await page.locator(".keys-of-walk button").first().click();
    await page.locator(".worksheet.check").waitFor();
    assert.equal((await query(page, "inspect")).error, error);

    for (const change of ["Add a layer", "Add a neuron to layer 3", "Add an input", "Add a sample"])
      await press(page, change);
    const { sizes, layers } = await query(page, "inspect");
    assert.deepEqual([sizes, layers[0].weights.w[0][1]], [[3, 2, 2, 2], -1.5]);
    await page.getByLabel("Activation of layer 3").selectOption("linear");
    await type(page, "t (1, 1)", "1e300");
    assert.match(await page.locator(".figure").innerText(), /overflows/);
  }));

test("the slope in the picture is the neuron's own", () =>
  using("backprop", {}, async (page) => {
    await goTo(page, "backward");
    const [y] = (await query(page, "inspect")).layers[1].output[0];
    assert.match(await page.locator(".slope-picture").innerText(), new RegExp(`slope ${(y * (1 - y)).toPrecision(3)}`));
  }));

test("δ shrinks on its way back through the deep example", () =>
  using("backprop", {}, async (page) => {
    await tapTry(page, "deep");
    const sizes = (await query(page, "inspect")).layers.map(({ delta }) => Math.max(...delta[0].map(Math.abs)));
    assert.ok(sizes.slice(1).every((size, layer) => size > 2 * sizes[layer]));
    assert.equal(await page.locator(".path .delta").count(), 10);

    await page.setViewportSize({ width: 820, height: 1180 });
    await drawn(page);
    const neurons = await page.locator(".neuron-place:has(.delta)").evaluateAll((all) =>
      all.map((place) => ({
        halo: Number(place.style.getPropertyValue("--blame")),
        tag: place.querySelector(".delta").getBoundingClientRect().toJSON(),
      })),
    );
    assertClose(Math.max(...neurons.slice(0, 3).map(({ halo }) => halo)), Math.sqrt(sizes[0] / sizes.at(-1)));
    assert.ok(neurons[3].tag.left - neurons[0].tag.right > 20, "on a tablet, the layers' δs stand apart");
  }));

test("on a slow device, a right answer leaves the keyboard in the next box", () =>
  using("backprop", { mode: "practise" }, async (page) => {
    await goTo(page, "forward");
    await throttle(page, 4);
    const [[net]] = (await query(page, "inspect")).layers[0].net;
    await type(page, "Your answer", net.toFixed(4));
    await page.locator(".equations > div ~ .backprop-question input:focus").waitFor();
    assert.equal(await page.getByLabel("Your answer").inputValue(), "");
  }));

test("practice hides each result until it is worked out, on numbers that the student number fixes", () =>
  using("backprop", { mode: "practise" }, async (page) => {
    const givenFor = async (student) => {
      await type(page, "Student number", student);
      const numbers = (await page.locator(".brackets > span").allInnerTexts()).map(numberIn);
      const [x1, x2, t, a, b, c, d, b1, b2, v1, v2, b3] = numbers;
      const weights = [
        {
          w: [
            [a, b],
            [c, d],
          ],
          b: [b1, b2],
        },
        { w: [[v1, v2]], b: [b3] },
      ];
      return { weights, inputs: [[x1, x2]], targets: [[t]] };
    };
    const [other, given] = [await givenFor("s2024002"), await givenFor("s2024001")];
    assert.notDeepEqual(other, given);
    // Homework that has been set depends on these.
    assert.deepEqual([given.inputs, given.weights[1]], [[[0.5, 0.4]], { w: [[0.3, 0.9]], b: [-0.4] }]);
    assert.deepEqual(await givenFor("Ｓ２０２４ ００１"), given);

    const order = ["net output error", "delta", "weight-change bias-change"];
    const lines = homework(given, 0.5, 1);
    const answers = order.flatMap((kinds) =>
      lines.filter((line) => kinds.split(" ").includes(line[1])).map((line) => line[5]),
    );
    await goTo(page, "check");
    assert.doesNotMatch(await page.locator(".arithmetic").innerText(), /\d\.\d\d/);
    await goTo(page, "forward");
    await type(page, "Your answer", answers[0].toFixed(4));
    for (const [typed, said] of [
      [-answers[1], /sign/],
      [answers[1] * 1.02, /Close/],
      [answers[1] + 1, /Not right/],
      ["x", /Type a number/],
    ]) {
      await type(page, "Your answer", String(typed));
      assert.match(await page.locator(".backprop-question").innerText(), said);
    }
    for (const answer of answers.slice(1, -1)) {
      if (!(await page.getByLabel("Your answer").count())) await press(page, "Next");
      await type(page, "Your answer", answer.toPrecision(3));
    }
    await press(page, "Next");
    await press(page, "Show the answer");
    await page.reload();
    await ready(page);
    assert.equal(await verdict(page), "Finished: 18 of 19 worked out, and 1 shown.");
  }));

test("a program written from the files is marked, and its first wrong number is named", () =>
  using("backprop", { exercise: exerciseOf(deep), mode: "program" }, async (page) => {
    const [data, start] = [
      (await downloaded(page, "Data")).slice(1),
      (await downloaded(page, "Starting weights")).slice(1),
    ];
    const weights = [];
    for (const [, quantity, layer, neuron, from, value] of start) {
      const { w, b } = (weights[layer - 1] ??= { w: [], b: [] });
      if (quantity === "bias") b[neuron - 1] = Number(value);
      else (w[neuron - 1] ??= [])[from - 1] = Number(value);
    }
    const given = { weights, inputs: data.map(([x]) => [Number(x)]), targets: data.map(([, t]) => [Number(t)]) };
    const printed = (lines, separator = ",", write = (value) => value.toFixed(6)) =>
      lines
        .map((line) => [...line.slice(0, 5), typeof line[5] === "number" ? write(line[5]) : line[5]].join(separator))
        .join("\n");
    const report = async (text) => {
      await page
        .locator('input[type="file"]')
        .setInputFiles({ name: "trace.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
      await page.waitForFunction(
        ([box, text]) => box.value === text,
        [await page.locator("textarea").elementHandle(), text],
      );
      return page.locator(".backprop-report[aria-busy=false]").innerText();
    };

    const right = homework(given, 0.5, 12);
    for (const text of [
      printed(right),
      printed(right, "  ", (value) => value.toExponential(4)),
      printed(right, "\t", (value) => value.toFixed(4)),
      `Step;Quantity;Layer;Neuron;From;Value\n${printed(right, ";", (value) => String(Math.fround(value)).replace(".", ","))}`,
    ])
      assert.match(await report(text), new RegExp(`All 1,${right.length - 1000} numbers are right. Steps checked: 12`));
    assert.match(await report(printed(right.slice(0, 1))), /All 1 numbers[^]*leaves out 100/);

    const hasty = homework(given, 0.5, 3, true);
    const line = 1 + hasty.findIndex(([, quantity, layer]) => quantity === "delta" && layer === 3);
    assert.match(await report(printed(hasty)), new RegExp(`line ${line}: step 1, the δ of layer 3, neuron 1[^]*×`));
    const changed = (place, value) => printed(right.with(place, right[place].with(5, value)));
    assert.match(await report(changed(300, "-nan(ind)")), /line 301: step 4[^]*overflowed/);
    assert.match(await report(changed(301, 0)), /line 302: step 4/);
    await press(page, "Show it on the network");
    assert.deepEqual((await query(page, "inspect")).rows, [3]);
    assert.match(await report(changed(5, "oops")), /Line 6: the value "oops" is not/);
    assert.match(await report(printed(right.with(1, [1, "net", 1, 0, 0, 0.5]))), /Line 2: neuron is "0".* from 1 to 3/);
    assert.match(await report("1,2,3\n4,5,6"), /six columns/);

    const titled = Buffer.concat([Buffer.from("cae4b3f6bde1b9fb0a", "hex"), Buffer.from(printed(right))]);
    await page.locator('input[type="file"]').setInputFiles({ name: "gbk.txt", mimeType: "text/plain", buffer: titled });
    await press(page, "GBK (Simplified Chinese)");
    await page.getByText("Steps checked: 12").waitFor();

    const otherWay = printed(right.map((line) => (line[1] === "delta" ? line.with(5, -line[5]) : line)));
    assert.match(await report(otherWay), /change the notation/);
    await press(page, "t − y");
    assert.match(await page.locator(".backprop-report[aria-busy=false]").innerText(), /are right/);
    await press(page, "y − t");

    const long = homework(given, 0.5, 300);
    const began = performance.now();
    assert.match(await report(printed(long)), /are right. Steps checked: 300/);
    const longMarking = performance.now() - began;
    // A change of notation begins the long marking again, and the short trace overtakes it.
    await press(page, "t − y");
    await press(page, "y − t");
    assert.match(await report(printed(right)), /Steps checked: 12/);
    await page.waitForTimeout(longMarking);
    assert.match(await page.locator(".backprop-report").innerText(), /Steps checked: 12/);

    await tapTry(page, "slip");
    await page.getByText("step 1, the δ of layer 1, neuron 1").waitFor();
  }));

test("the inspector's formulas hold for batches, other losses and wide layers, wherever a run stands", async () => {
  for (const [lesson, settings] of [
    ["xor", {}],
    ["playground", { classes: 3 }],
    ["generalisation", {}],
  ]) {
    await using(lesson, settings, async (page) => {
      if (lesson === "playground") await withElement(page, (element) => element.step());
      else await runToEnd(page);
      const before = await query(page, "weights");
      await press(page, "Every number of a step");
      await page.getByLabel("Sample of the batch").press("End");
      for (const phase of ["forward", "error", "backward", "update"]) {
        await goTo(page, phase);
        assert.ok((await checkedSheet(page)).length > 0);
        if (phase === "update") assert.match(await page.locator(".worksheet").innerText(), /gradients agree/);
        await page.locator(".keys-of-walk button").first().dispatchEvent("click");
        await drawn(page);
        await checkedSheet(page);
      }
      assert.deepEqual(await query(page, "weights"), before);
    });
  }
});
