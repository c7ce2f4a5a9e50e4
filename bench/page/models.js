// From Play to the end of a run on a student's table, against the same training through the API.
import { setFlatOut, withElement } from "../../tests/support/browser.js";
import { copyToApi, madeUpTable, openWith, smoothness } from "./gauges.js";

const RUNS = [
  ...["bp", "svm", "lvq", "fuzzy", "rules"].map((model) => [model, { model }, true]),
  ...["adaline", "gmdh", "cmac", "elman"].map((model) => [model, { model }, false]),
  ...["conjugate-gradient", "levenberg-marquardt"].map((method) => [method, { method }, false]),
];

async function timeRun(site, settings) {
  const page = await openWith(site, "own-data", { ...settings, earlyStop: "never" });
  await setFlatOut(page);
  await withElement(page, (element) => element.reset());
  const copy = await page.locator("neuro-slate").evaluateHandle(copyToApi);
  const throughApi = await copy.evaluate(({ data, load }) => {
    const time = (network) => {
      const began = performance.now();
      network.train(data);
      return performance.now() - began;
    };
    return Math.min(time(load()), time(load()));
  });
  let onPage;
  const { longest } = await smoothness(page, async () => {
    onPage = await withElement(page, async (element) => {
      const began = performance.now();
      await new Promise((resolve) => (element.addEventListener("done", resolve), element.play()));
      return performance.now() - began;
    });
  });
  await page.context().close();
  return { "API ms": Number(throughApi.toPrecision(2)), "page ms": Math.round(onPage), "long task": longest };
}

export async function timeModels(site) {
  console.log("A table of seven inputs in own-data");
  const rows = {};
  for (const [name, settings, labelled] of RUNS) {
    for (const count of [150, 1500])
      rows[`${name}, ${count} rows`] = await timeRun(site, { ...settings, table: madeUpTable(count, labelled) });
  }
  console.table(rows);
}
