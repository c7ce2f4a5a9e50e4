// Sets up, builds, and runs every test: Rust, the kernels in wasm, the API, and the site in real browsers.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { chromiumPath, firefoxPath, NO_CHROMIUM, webkitDriverPath } from "./browsers.js";
import { fail, root, run } from "./commands.js";
import { ensureRustTarget, setUp } from "./setup.js";

if (!chromiumPath()) fail(NO_CHROMIUM);
setUp();
ensureRustTarget("wasm32-wasip1");

const shown = { stdio: ["ignore", "inherit", "inherit"] };
const testsIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".test.js"))
    .map((name) => join(folder, name));

run(process.execPath, ["scripts/build.js"]);
run("cargo", ["test", "--locked", "--package=neuroslate-engine", "--package=neuroslate-kernels"], shown);
run("cargo", ["test", "--locked", "--package=neuroslate-kernels", "--target=wasm32-wasip1"], shown);
run(
  process.execPath,
  ["--test", "--test-reporter=spec", ...["tests/api", "tests/browser", "tests/project"].flatMap(testsIn)],
  shown,
);

if (!firefoxPath()) console.log("Not tested: Firefox. Install firefox-esr, or set NEUROSLATE_FIREFOX.");
if (!webkitDriverPath())
  console.log("Not tested: WebKit. Install webkit2gtk-driver and xvfb, or set NEUROSLATE_WEBKIT_DRIVER.");
