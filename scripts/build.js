// Builds the package into lib/ and the site into dist/.
// --quick skips optimising and splitting the engine, the engine without SIMD and the type declarations.
import { setUp } from "./setup.js";

setUp();
const quick = process.argv.includes("--quick");
// These need the packages that were just installed.
const { buildEngine } = await import("./build/engine.js");
const { buildLibrary } = await import("./build/library.js");
const { buildSite } = await import("./build/site.js");

const engine = await buildEngine({ quick });
await buildLibrary({ engine, quick });
await buildSite({ engine, quick });
