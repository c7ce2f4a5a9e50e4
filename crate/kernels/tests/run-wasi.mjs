// Cargo's runner for tests that are built for wasm32-wasip1.
/* global WebAssembly */
import { readFile } from "node:fs/promises";
import process from "node:process";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
// A failed test aborts the module, so its message must not be held back until the end.
const wasi = new WASI({ version: "preview1", args: [...args, "--nocapture"] });
const { instance } = await WebAssembly.instantiate(await readFile(args[0]), wasi.getImportObject());
process.exitCode = wasi.start(instance);
