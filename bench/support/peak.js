import binaryen from "binaryen";

/** Enough independent chains of each kind to keep every floating-point pipe full, and few enough for registers. */
const CHAINS = 6;
const TURNS = 2e6;
const REPEATS = 4;

function peakModule() {
  const chains = Array.from({ length: 2 * CHAINS }, (_, index) => `$chain${index}`);
  const turn = chains.map(
    (chain, index) => `(local.set ${chain} (f32x4.${index % 2 ? "add" : "mul"} (local.get ${chain}) (local.get $one)))`,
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
  const seconds = await page.evaluate(
    async ([bytes, turns]) => {
      const { instance } = await WebAssembly.instantiate(Uint8Array.from(bytes));
      const times = [];
      for (let round = 0; round < 100; round++) {
        // The pause lets the optimising compiler finish.
        await new Promise((resolve) => setTimeout(resolve));
        const start = performance.now();
        instance.exports.spin(turns, 1);
        times.push(performance.now() - start);
      }
      return Math.min(...times) / 1000;
    },
    [peakModule(), TURNS],
  );
  return (TURNS * REPEATS * 2 * CHAINS * 4) / seconds;
}
