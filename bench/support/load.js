// What comparisons need to bring libraries and data into the page.

/** Runs a peer's classic script, named by its path under node_modules. */
export function loadScript(path) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `/bench/node_modules/${path}` });
    script.onload = resolve;
    script.onerror = () => reject(new Error(`Cannot load ${path}`));
    document.head.append(script);
  });
}

/** The bytes of a file in data/, unpacked if need be. */
export async function loadBytes(name) {
  const { body } = await fetch(`/data/${name}`);
  const stream = name.endsWith(".gz") ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The rows of a file in data/, as numbers and without the header. */
export async function loadRows(name) {
  const [, ...lines] = new TextDecoder()
    .decode(await loadBytes(name))
    .trim()
    .split("\n");
  return lines.map((line) => line.split(",").map(Number));
}

/** A function that draws uniformly from (−1, 1), the same on every run. */
export function seeded(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    return seed / 2 ** 31;
  };
}

export const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));
