// Takes the front page's picture of each lesson named, or of all: its main figure, after a few seconds of play.
// Build first, and again afterwards.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawn, startSite, status, withElement } from "../tests/support/browser.js";
import { root } from "./commands.js";

const SIZE = [400, 260];
const SECONDS = 8;
/** Where the first figure is not the best one. */
const PANELS = { playground: "output", digits: "mistakes", structure: "network", xor: "relief" };
/** Square pictures that cropping would spoil. */
const WHOLE = ["hopfield", "tsp", "neuron", "logic", "hebb", "perceptron", "backprop", "som"];
/** Those whose best part is at the top, so that only the bottom is cropped. */
const FROM_TOP = ["xor", "gmdh", "genetic"];

/** Every language shares the picture, so it keeps numbers and one-letter symbols, and no word. */
function leaveOutWords(element) {
  const hasWord = (text) => /[a-z]{2}/i.test(text);
  for (const name of ["fillText", "strokeText"]) {
    const write = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (text, ...place) {
      if (!hasWord(text)) write.call(this, text, ...place);
    };
  }
  const texts = document.createTreeWalker(element.shadowRoot.querySelector(".figure"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (!hasWord(data)) continue;
    // Hidden and not removed, so that nothing moves. A picture beside the word stays.
    parentElement.style.visibility = "hidden";
    for (const picture of parentElement.querySelectorAll("canvas")) picture.style.visibility = "visible";
  }
  // This paints every canvas again.
  dispatchEvent(new Event("resize"));
}

/** Fills the card's width, cropping a square picture's top and bottom. A tall one is shown whole. */
async function fitted([png, [width, height], whole, fromTop]) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  const [toWidth, toHeight] = [width / image.width, height / image.height];
  const scale = whole ? 0.94 * Math.min(toWidth, toHeight) : toWidth / toHeight < 1.7 ? toWidth : toHeight;
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(
    image,
    (width - image.width * scale) / 2,
    fromTop ? 0 : (height - image.height * scale) / 2,
    image.width * scale,
    image.height * scale,
  );
  return canvas.toDataURL("image/webp", 0.8).split(",")[1];
}

const named = process.argv.slice(2);
const all = JSON.parse(readFileSync(join(root, "www/lessons/syllabus.json"))).flatMap(({ lessons }) => lessons);
const site = await startSite();
try {
  for (const lesson of named.length ? named : all) {
    const page = await site.openLesson(lesson, { theme: "light", autoplay: "" }, { width: 820, deviceScaleFactor: 2 });
    const deadline = Date.now() + SECONDS * 1000;
    while (Date.now() < deadline && (await status(page)).state === "running") await page.waitForTimeout(200);
    await withElement(page, (element) => element.pause());
    await drawn(page);
    await withElement(page, leaveOutWords);
    await drawn(page);
    const marked = page.locator(
      PANELS[lesson] ? `[data-panel=${PANELS[lesson]}] :is(.gallery, canvas)` : "[data-picture]",
    );
    const figure = (await marked.count())
      ? marked
      : page.locator(".figure :is(canvas, svg):not(button *, .swatch, .icon)");
    const png = (await figure.first().screenshot()).toString("base64");
    writeFileSync(
      join(root, `www/lessons/${lesson}/picture.webp`),
      Buffer.from(
        await page.evaluate(fitted, [png, SIZE, WHOLE.includes(lesson), FROM_TOP.includes(lesson)]),
        "base64",
      ),
    );
    await page.close();
  }
} finally {
  await site.close();
}
