// Compiles the engine to wasm, with and without SIMD, and writes its bindings to build/engine.
import zopfli from "@gfx/zopfli";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { ask, fail, root, run } from "../commands.js";

const TARGET = "wasm32-unknown-unknown";

/** Deflated before it becomes base64: compressing base64 afterwards would recover much less. */
export const pack = (bytes, level = 9) => deflateRawSync(bytes, { level, memLevel: 9 }).toString("base64");

/** Shrinks the files in place. Inlining is left to the compiler, since more of it only compresses worse. */
async function optimise(files, simd) {
  const { default: binaryen } = await import("binaryen");
  const {
    MutableGlobals,
    NontrappingFPToInt,
    BulkMemory,
    BulkMemoryOpt,
    SignExt,
    ReferenceTypes,
    Multivalue,
    CallIndirectOverlong,
    SIMD128,
  } = binaryen.Features;
  const features =
    MutableGlobals |
    NontrappingFPToInt |
    BulkMemory |
    BulkMemoryOpt |
    SignExt |
    ReferenceTypes |
    Multivalue |
    CallIndirectOverlong;
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(1);
  binaryen.setOneCallerInlineMaxSize(20);
  for (const file of files) {
    const module = binaryen.readBinary(readFileSync(file));
    module.setFeatures(features | (simd ? SIMD128 : 0));
    module.optimize();
    module.runPasses(["strip-debug", "strip-producers", "strip-target-features"]);
    if (!module.validate()) fail(`${file} uses a wasm feature that older tablets lack.`);
    writeFileSync(file, module.emitBinary());
    module.dispose();
  }
}

async function compile({ simd, quick }) {
  const profile = quick ? "quick" : "release";
  const { target_directory } = JSON.parse(ask("cargo", ["metadata", "--format-version=1", "--no-deps"]));
  const targetFolder = simd ? target_directory : join(target_directory, "plain");
  // Panic messages would otherwise ship the builder's own folder names.
  const flags = [`--remap-path-prefix=${join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry")}=`];
  // The linker's record of what refers to what is how the engine is cut into families.
  if (simd && !quick) flags.push("-Clink-arg=--emit-relocs");
  if (!simd) flags.push("-Ctarget-feature=-simd128");
  run("cargo", [
    ...["build", "--locked", "--package=neuroslate-web", `--profile=${profile}`, `--target=${TARGET}`],
    ...["--target-dir", targetFolder, "--config", `target.${TARGET}.rustflags=${JSON.stringify(flags)}`],
    ...(quick ? ["--quiet"] : []),
  ]);

  const compiled = join(targetFolder, TARGET, profile, "neuroslate_web.wasm");
  const folder = join(root, "build", simd ? "engine" : "plain-engine");
  const stamp = join(folder, "stamp");
  const inputs = [
    compiled,
    "scripts/build/engine.js",
    ...readdirSync(join(root, "crate/bindgen/src")).map((name) => `crate/bindgen/src/${name}`),
  ].map((file) => readFileSync(resolve(root, file)));
  const hash = createHash("sha256").update(Buffer.concat(inputs)).digest("hex");
  const splitInto = simd && !quick ? [join(folder, "split")] : [];
  const splitFiles = () => splitInto.flatMap((place) => readdirSync(place).map((name) => join(place, name)));
  const whole = join(folder, "engine_bg.wasm");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
    rmSync(folder, { recursive: true, force: true });
    run("cargo", ["run", "--quiet", "--locked", "--package=neuroslate-bindgen", "--", compiled, folder, ...splitInto]);
    if (!quick) await optimise([whole, ...splitFiles()], simd);
    writeFileSync(stamp, hash);
  }
  // Zopfli is slow, and worth it for what every first lesson downloads: it saves a twentieth.
  const tightly = async (file) =>
    Buffer.from(await zopfli.deflateAsync(readFileSync(file), { numiterations: 10 })).toString("base64");
  const split = {};
  for (const file of splitFiles()) split[basename(file, ".wasm")] = await tightly(file);
  return { whole: pack(readFileSync(whole), quick ? 1 : 9), split };
}

/** `whole` and `plain` are complete engines; `core` and `families` are the first, in pieces. */
export async function buildEngine({ quick }) {
  const { whole, split } = await compile({ simd: true, quick });
  const { core = whole, ...families } = split;
  return { whole, core, families, plain: quick ? whole : (await compile({ simd: false, quick })).whole };
}
