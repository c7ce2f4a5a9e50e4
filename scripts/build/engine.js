// Compiles the engine to wasm, with and without SIMD, and writes its bindings to build/engine.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { ask, root, run } from "../commands.js";

const TARGET = "wasm32-unknown-unknown";
const OPTIMISE = ["-O2", "--strip-debug", "--strip-producers"];

/** Deflated before it becomes base64: compressing base64 afterwards would recover much less. */
export const pack = (bytes, level = 9) => deflateRawSync(bytes, { level, memLevel: 9 }).toString("base64");

function compile({ simd, quick }) {
  const profile = quick ? "quick" : "release";
  const { target_directory } = JSON.parse(ask("cargo", ["metadata", "--format-version=1", "--no-deps"]));
  const targetFolder = simd ? target_directory : join(target_directory, "plain");
  // Panic messages would otherwise ship the builder's own folder names.
  const flags = [`--remap-path-prefix=${join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry")}=`];
  if (!simd) flags.push("-Ctarget-feature=-simd128");
  run("cargo", [
    ...["build", "--locked", "--package=neuroslate-web", `--profile=${profile}`, `--target=${TARGET}`],
    ...["--target-dir", targetFolder, "--config", `target.${TARGET}.rustflags=${JSON.stringify(flags)}`],
    ...(quick ? ["--quiet"] : []),
  ]);

  const compiled = join(targetFolder, TARGET, profile, "neuroslate_web.wasm");
  const folder = join(root, "build", simd ? "engine" : "plain-engine");
  const [wasm, stamp] = [join(folder, "engine_bg.wasm"), join(folder, "stamp")];
  const hash = createHash("sha256").update(readFileSync(compiled)).update(OPTIMISE.join()).digest("hex");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
    run("cargo", ["run", "--quiet", "--locked", "--package=neuroslate-bindgen", "--", compiled, folder]);
    if (!quick) run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", wasm, ...OPTIMISE, "-o", wasm]);
    writeFileSync(stamp, hash);
  }
  return pack(readFileSync(wasm), quick ? 1 : 9);
}

export function buildEngine({ quick }) {
  const simd = compile({ simd: true, quick });
  return { simd, plain: quick ? simd : compile({ simd: false, quick }) };
}
