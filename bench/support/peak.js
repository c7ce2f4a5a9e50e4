import binaryen from "binaryen";
import { threadClock } from "./race.js";

/** Enough independent chains of x·c + c to keep every floating-point pipe full, and few enough for registers. */
const CHAINS = 12;
const TURNS = 1e7;
const REPEATS = 4;

function peakModule() {
  const chains = Array.from({ length: CHAINS }, (_, index) => `$chain${index}`);
  const turn = chains.map(
    (chain) => `(local.set ${chain} (f32x4.add (f32x4.mul (local.get ${chain}) (local.get $one)) (local.get $one)))`,
  );
  const module = binaryen.parseText(`(module (memory 1)
    (func (export "spin") (param $turns i32) (param $value f32) (local $one v128)
      ${chains.map((chain) => `(local ${chain} v128)`).join(" ")}
      (local.set $one (f32x4.splat (local.get $value)))
      ${chains.map((chain, index) => `(local.set ${chain} (v128.load (i32.const ${16 * index})))`).join(" ")}
      (loop $again ${turn.join(" ").repeat(REPEATS)}
        (br_if $again (local.tee $turns (i32.sub (local.get $turns) (i32.const 1)))))
      ${chains.map((chain, index) => `(v128.store (i32.const ${16 * index}) (local.get ${chain}))`).join(" ")}))`);
  module.setFeatures(binaryen.Features.SIMD128);
  return [...module.emitBinary()];
}

/** The most `f32` operations a second that one core does in simd128, with nothing to load or store. */
export async function measurePeak(page) {
  const threadSeconds = await threadClock(page);
  const loop = await page.evaluateHandle((bytes) => WebAssembly.instantiate(Uint8Array.from(bytes)), peakModule());
  let seconds = Infinity;
  for (let round = 0; round < 15; round++) {
    const before = await threadSeconds();
    await loop.evaluate(({ instance }, turns) => instance.exports.spin(turns, 1), TURNS);
    seconds = Math.min(seconds, (await threadSeconds()) - before);
  }
  return (TURNS * REPEATS * 2 * CHAINS * 4) / seconds;
}
