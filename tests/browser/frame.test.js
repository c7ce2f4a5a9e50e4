// Running a lesson: the transport, edits, determinism, and trouble.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose } from "../support/api.js";
import { Dataset, Network } from "neuroslate";
import "../support/api.js";
import {
  drawn,
  query,
  ready,
  runToEnd,
  setFlatOut,
  shareLink,
  startSite,
  status,
  untilDone,
  withElement,
} from "../support/browser.js";

const site = await startSite();
after(site.close);

const press = async (page, name) => {
  await page.getByRole("button", { name, exact: true }).click();
  await drawn(page);
};
const slide = async (page, name, value) => {
  await page.getByRole("slider", { name }).fill(String(value));
  await drawn(page);
};
const untilEpoch = (page, epoch) =>
  page.waitForFunction((epoch) => document.querySelector("neuro-slate").status.epoch === epoch, epoch);

function xorByApi(epochs) {
  const network = new Network({
    model: "bp",
    layers: [2, 2, 1],
    activations: ["tanh", "tanh"],
    start: "uniform",
    scaling: "none",
    seed: 9,
  });
  const data = new Dataset({
    inputs: [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ],
    targets: [[0], [1], [1], [0]],
  });
  network.train(data, { method: "gd", loss: "half-sse", learningRate: 0.2, batchSize: 4, shuffle: false, epochs });
  return network.weights;
}

test("the page gives the API's bits at any pace, after a reset and on rewinding", async () => {
  const page = await site.openLesson("xor", { settings: { seed: 9, epochs: 1500, goal: 0 } });
  assert.equal((await status(page)).state, "ready");
  for (let step = 0; step < 3; step++) await press(page, "Step");
  assert.deepEqual([(await status(page)).state, await query(page, "weights")], ["paused", xorByApi(3)]);
  await press(page, "Play");
  await untilDone(page);
  assert.deepEqual(await query(page, "weights"), xorByApi(1500));
  await slide(page, "Timeline", 777);
  await untilEpoch(page, 777);
  assert.deepEqual(await query(page, "weights"), xorByApi(777));
  await press(page, "Reset");
  assert.deepEqual([(await status(page)).state, await query(page, "weights")], ["ready", xorByApi(0)]);
  await runToEnd(page);
  assert.deepEqual(await query(page, "weights"), xorByApi(1500));
  await press(page, "New seed");
  assert.notDeepEqual(await query(page, "weights"), xorByApi(1500));
});

test("edits in mid-run replay to the same bits from a link, a rewind and a reload", async () => {
  const page = await site.openLesson("xor", { settings: { epochs: 400, goal: 0, mode: "pattern" } });
  for (let step = 0; step < 5; step++) await withElement(page, (element) => element.step());
  await page.getByRole("slider", { name: "Learning rate" }).press("ArrowLeft");
  await drawn(page);
  await withElement(page, (element) => element.step());
  await page.getByRole("button", { name: "Layer 1, neuron 2" }).press("Enter");
  await page.getByRole("button", { name: "Next weight" }).press("Enter");
  await drawn(page);
  await page.locator(".weight-editor input.number").fill("-1.25");
  await page.keyboard.press("Enter");
  await drawn(page);
  assert.equal((await query(page, "weights"))[0].w[1][0], -1.25);
  assert.deepEqual(
    (await query(page, "log")).map(({ step, name }) => [step, name]),
    [
      [5, "configure"],
      [6, "weight"],
    ],
  );
  await runToEnd(page);
  const weights = await query(page, "weights");

  await slide(page, "Timeline", 0);
  await runToEnd(page);
  assert.deepEqual(await query(page, "weights"), weights);
  const other = await site.newPage();
  await other.goto(await shareLink(page));
  await page.reload();
  for (const reopened of [other, page]) {
    await ready(reopened);
    await untilDone(reopened);
    assert.deepEqual(await query(reopened, "weights"), weights);
  }
});

test("a million epochs leave a bounded history, and fire progress and done", async () => {
  const page = await site.openLesson("xor", { settings: { epochs: 1e6, goal: 0 } });
  await setFlatOut(page);
  const events = await withElement(
    page,
    (element) =>
      new Promise((resolve) => {
        let progress = 0;
        element.addEventListener("progress", () => progress++);
        element.addEventListener("done", ({ detail }) => resolve({ progress, detail }));
        element.play();
      }),
  );
  assert.ok(events.progress > 0);
  assert.deepEqual([events.detail.state, events.detail.epoch], ["done", 1e6]);
  assert.ok((await query(page, "history")).epochs.length <= 512);
  await drawn(page);
  assert.match(await page.getByRole("status").innerText(), /1,000,000/);
});

test("divergence stops the run with finite weights, and says when and what to try", async () => {
  const page = await site.openLesson("curve", { settings: { learningRate: 5 } });
  await runToEnd(page);
  assert.match(await page.locator(".trouble").innerText(), /diverged after \d+ epochs.*learning rate/s);
  assert.ok((await query(page, "weights")).flatMap(({ w, b }) => [...w.flat(), ...b]).every(Number.isFinite));
  assert.deepEqual(page.errors, []);
});

test("a run that is paused in full flight shows the numbers of its last step", async () => {
  const page = await site.openLesson("xor", { settings: { epochs: 1e9, goal: 0 } });
  await setFlatOut(page);
  for (let round = 0; round < 5; round++) {
    await withElement(page, (element) => element.play());
    await drawn(page);
    await withElement(page, (element) => element.pause());
    const [{ layers }, weights] = [await query(page, "inspect"), await query(page, "weights")];
    const after = layers.map(({ weights, change }) => weights.b.map((bias, unit) => bias + change.b[unit]));
    assertClose(
      after,
      weights.map(({ b }) => b),
      1e-12,
    );
  }
  await page.context().close();
});

test("a trap starts the demo that caused it again, and another goes on from where it was", async () => {
  site.pages["/pair.html"] = `<script src="neuroslate.js"></script>
    <neuro-slate lang="en" settings='{"hiddenUnits":3}'></neuro-slate><neuro-slate lang="en"></neuro-slate>`;
  const page = await site.newPage({ height: 2400 });
  await page.goto(`${site.address}/pair.html`);
  const [first, second] = await page.locator("neuro-slate").all();
  await ready(page);
  const weights = await second.evaluate((element) => element.step().then(() => element.query("weights")));
  await drawn(page);
  // The bindings make each of the engine's answers with this.
  await page.workers()[0].evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await first.evaluate((element) => element.query("status").catch(() => {}));
  await first.getByText("was started again").waitFor();
  assert.deepEqual(await second.evaluate((element) => element.query("weights")), weights);
  assert.equal(await second.getByRole("alert").count(), 0);
  assert.equal((await query(page, "weights"))[0].b.length, 3);
  await page.context().close();
});

test("a dead worker is replaced, and the demos go on with their settings", async () => {
  site.pages["/two.html"] = `<script>
      window.workers = [];
      window.Worker = class extends Worker { constructor(...given) { super(...given); workers.push(this); } };
    </script><script src="neuroslate.js"></script>
    <neuro-slate lang="en" settings='{"hiddenUnits":3}'></neuro-slate><neuro-slate lang="en"></neuro-slate>`;
  const page = await site.newPage({ height: 2000 });
  await page.goto(`${site.address}/two.html`);
  await page.evaluate(() => Promise.all([...document.querySelectorAll("neuro-slate")].map((element) => element.ready)));
  assert.equal(await page.evaluate(() => window.workers.length), 1);
  await page.workers()[0].evaluate(
    () =>
      void setTimeout(() => {
        throw new Error("gone");
      }),
  );
  await page.getByText("was started again").first().waitFor();
  await withElement(page, (element) => element.play());
  await untilDone(page);
  assert.equal((await query(page, "weights"))[0].b.length, 3);
});

test("a file of data goes to a worker once, and again to the one that replaces it", async () => {
  site.pages["/faces.html"] = `<script>
      window.large = 0;
      window.Worker = class extends Worker {
        postMessage(message) { large += JSON.stringify(message).length > 2e5; super.postMessage(message); }
      };
    </script><script src="neuroslate.js"></script><neuro-slate lang="en" lesson="faces"></neuro-slate>`;
  const page = await site.newPage();
  await page.goto(`${site.address}/faces.html`);
  await ready(page);
  const scores = await query(page, "evaluate", { set: "test" });
  const assertStartsAgain = async (sendings) => {
    await withElement(page, async (element) => (await element.step(), element.reset()));
    assert.deepEqual(await query(page, "evaluate", { set: "test" }), scores);
    assert.equal(await page.evaluate(() => window.large), sendings);
  };
  await assertStartsAgain(1);
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("gone"))));
  await page.getByText("was started again").waitFor();
  await assertStartsAgain(2);
  await page.context().close();
});

const REFUSALS = [
  ["an unknown lesson", "lesson=<img src=x>", /no lesson "<img src=x>".*xor/],
  ["settings that are not JSON", "settings={rate:1}", /must be JSON/],
  ["an unknown setting", 'settings={"rate":1}', /"rate".*learningRate/],
  ["a setting out of range", 'settings={"hiddenUnits":1e9}', /hiddenUnits.*from 1 to 6/],
  ["a setting that the engine refuses", 'settings={"learningRate":-1}', /learningRate/],
  ["a cut-off link", "#1.5k.1abc.q1bKSS0u", /cut off/],
  ["a table that is not there", "src=nowhere.csv", /nowhere\.csv/],
];
for (const [what, parameters, message] of REFUSALS) {
  test(`${what} gets a message in place`, async () => {
    const page = await site.newPage();
    await page.goto(`${site.address}/embed.html?lang=en&${parameters}`);
    await ready(page);
    assert.equal((await status(page)).state, "error");
    assert.match(await page.getByRole("alert").innerText(), message);
    assert.equal(await page.locator("img").count(), 0);
    await page.context().close();
  });
}

test("a failed download says to copy the whole folder, and can be tried again", async () => {
  site.pages["/parts/lesson-curve.js"] = { status: 404, body: "" };
  const page = await site.openLesson("curve", { lang: "zh-CN" });
  assert.match(await page.getByRole("alert").innerText(), /整个 Neuroslate 文件夹/);
  delete site.pages["/parts/lesson-curve.js"];
  await press(page, "重试");
  await ready(page);
  assert.equal((await status(page)).state, "ready");
});

test("a view that calls a tool gets its family, or says that it is missing", async () => {
  const page = await site.openLesson("xor");
  site.pages["/parts/engine-lab.js"] = { status: 404, body: "" };
  const addView = (element) => {
    const { defineView, render, tool, View } = Neuroslate.parts.require("kit/index");
    class Spread extends View {
      template = () => `has ${typeof tool("spread", { values: [1, 2, 3], failures: 0 })}`;
    }
    render(
      defineView(Spread)({}),
      element.shadowRoot.querySelector(".figure").appendChild(document.createElement("p")),
    );
  };
  await withElement(page, addView);
  assert.match(await page.getByRole("alert").innerText(), /engine-lab/);
  delete site.pages["/parts/engine-lab.js"];
  await press(page, "Reset");
  await withElement(page, addView);
  await page.getByText("has object").waitFor();
  await page.context().close();
});

test("controls that come and go inside the closed fold are freed", async () => {
  const page = await site.openLesson("cmac");
  const session = await page.context().newCDPSession(page);
  const tapUnseen = (element, name) => {
    element.shadowRoot.querySelector(`[data-try=${name}]`).click();
    // Reading a style is what starts a transition in a closed fold.
    for (const input of element.shadowRoot.querySelectorAll(".more input")) void getComputedStyle(input).color;
  };
  const nodesAfter = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      for (const name of ["sweep", "table", "surface"]) {
        await withElement(page, tapUnseen, name);
        await drawn(page);
      }
    }
    await withElement(page, (element) => element.reset());
    // A chart's numbers come with its painting, which may have to wait its turn.
    for (let turn = 0; turn < 3; turn++) await drawn(page);
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Memory.getDOMCounters")).nodes;
  };
  assert.equal(await nodesAfter(2), await nodesAfter(3));
  await page.context().close();
});

test("a browser without wasm gets a message", async () => {
  const page = await site.newPage();
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(`${site.address}/embed.html?lang=en`);
  assert.match(await page.getByRole("alert").innerText(), /no WebAssembly/);
});

test("a question that follows a change of settings goes to the new main run", async () => {
  const page = await site.openLesson("lvq");
  const { classes } = await withElement(page, (element) => {
    const sliders = [...element.shadowRoot.querySelectorAll(".slider")];
    const input = sliders.find(({ textContent }) => /Classes/.test(textContent)).querySelector("input");
    input.value = input.max;
    input.dispatchEvent(new Event("input"));
    return element.query("rows");
  });
  assert.equal(classes.length, 5);
  await page.context().close();
});
