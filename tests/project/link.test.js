import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { bundling, generated } from "../../scripts/build/bundle.js";
import { root } from "../../scripts/commands.js";
import { range, seededRandom } from "../support/api.js";

const contents = ["frame/link", "share/write-link", "share/addresses"]
  .map((name) => `export * from "./www/${name}.ts";`)
  .join("");
const bundled = await build({
  ...bundling,
  stdin: { contents, resolveDir: root },
  format: "esm",
  write: false,
  plugins: [generated({ "api-words": {} })],
});
const { readLink, writeLink, folderOf, reachOf, elementSnippet } = await import(
  `data:text/javascript,${encodeURIComponent(bundled.outputFiles[0].text)}`
);

const random = seededRandom(1);
const below = (count) => Math.floor(random() * count);
const someState = () => ({
  lesson: "curve",
  settings: {
    name: "温度 </script> \u{1F600}",
    points: range(below(40)).map(() => [random(), (random() - 0.5) * 10 ** (below(600) - 300)]),
  },
  runs: { main: { edits: [], steps: below(1e9) } },
});

test("any state comes back from its link exactly", () => {
  for (const state of range(200).map(someState)) {
    const link = writeLink(state);
    assert.match(link, /^1\.[\w.-]+$/);
    assert.deepEqual(readLink(link), state);
  }
});

test("a cut or edited link is refused, or still gives the same state", () => {
  for (const state of range(3000).map(someState)) {
    const link = writeLink(state);
    const [place, character] = [below(link.length), "aZ09-_.% é"[below(10)]];
    const damaged = [link.slice(0, place), link.slice(0, place) + character + link.slice(place + below(2))][below(2)];
    let opened;
    try {
      opened = readLink(damaged);
    } catch (error) {
      assert.match(error.code, /^(damaged|newer)-link$/);
      continue;
    }
    assert.deepEqual(opened, state);
  }
});

test("a newer link, and one of the wrong shape, are told apart", () => {
  assert.throws(() => readLink(`2${writeLink(someState()).slice(1)}`), { code: "newer-link" });
  for (const state of [null, [], { lesson: 1, settings: {} }, { lesson: "xor", settings: {}, runs: { main: {} } }]) {
    assert.throws(() => readLink(writeLink(state)), { code: "damaged-link" });
  }
});

test("an address is judged by who can reach it", () => {
  const reaches = {
    computer: ["http://localhost:8080/", "http://127.0.0.1/", "http://[::1]/", "file:///course/index.html"],
    network: ["http://192.168.1.5:8080", "http://lab-pc/", "http://mac.local/"],
    anyone: ["https://example.org/course", "https://10.example.org/"],
    none: ["", "example.org", "javascript:alert(1)"],
  };
  for (const [reach, addresses] of Object.entries(reaches)) {
    for (const address of addresses) assert.equal(reachOf(folderOf(address)), reach, address);
  }
  assert.equal(folderOf("https://example.org/course/index.html#xor").href, "https://example.org/course/");
});

test("text in a snippet stays text", () => {
  assert.doesNotMatch(elementSnippet(folderOf("https://example.org"), { heading: '"><img src=x>' }), /<img/);
});
