// The page's side of the benchmark. A file in comparisons/ exports a list of workloads by default:
//
//   {
//     name: "iris-som",              // what the command line calls it
//     about: "10×10 map, 150 rows",
//     unit: "samples",               // what `run` counts
//     floor: 2,                      // optional: the least ratio of our first entry to the fastest peer
//     operations: 1200,              // optional: additions and multiplications in one unit
//     prepare: async () => job,      // optional: data that all contenders share
//     contenders: {
//       // Ours have names that start with "Neuroslate". Returning a string says why one cannot take part.
//       Neuroslate: async (job) => ({
//         run: (count) => done,      // does about `count` units, and returns how many it did; may be async
//         check: () => "error 0.02", // after the timing: throws if the work was not done right
//       }),
//     },
//   }

import * as Neuroslate from "../../lib/index.js";

globalThis.Neuroslate = Neuroslate;

const workloadsIn = async (file) => (await import(`../comparisons/${file}.js`)).default;
const entries = {};
let workload, job;

globalThis.bench = {
  list: async (file) =>
    (await workloadsIn(file)).map(({ name, about, unit, floor, operations, contenders }) => {
      return { name, about, unit, floor, operations, contenders: Object.keys(contenders) };
    }),

  async open(file, name) {
    await Neuroslate.init();
    workload = (await workloadsIn(file)).find((workload) => workload.name === name);
    job = await workload.prepare?.();
  },

  async enter(name) {
    entries[name] = await workload.contenders[name](job);
    return typeof entries[name] === "string" ? entries[name] : undefined;
  },

  async run(name, count) {
    const start = performance.now();
    const done = await entries[name].run(count);
    return { done, seconds: (performance.now() - start) / 1000 };
  },

  check: (name) => entries[name].check(),
};
