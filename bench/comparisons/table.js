// Reading a CSV file's bytes into numbers, beside Papa Parse.
/* global Papa */
import { listOf, loadBytes, loadScript, seeded } from "../support/load.js";

function measurements(rows, write) {
  const random = seeded(1);
  const line = (row) => `${listOf(19, () => write(random() * 100))},${["oak", "elm", "ash"][row % 3]}`;
  return new TextEncoder().encode([`${listOf(19, (column) => `x${column}`)},tree`, ...listOf(rows, line)].join("\r\n"));
}

/** `read` gives the number of rows and the first cell. */
function reading({ bytes, rows }, read) {
  let found;
  return {
    async run(count) {
      const files = Math.ceil(count / rows);
      for (let file = 0; file < files; file++) found = await read();
      return files * rows;
    },
    check() {
      const first = parseFloat(new TextDecoder().decode(bytes.subarray(0, 10_000)).split("\n")[1]);
      if (found[0] !== rows || found[1] !== first) throw new Error(`Read ${found}, not ${rows},${first}`);
      return `${rows} rows`;
    },
  };
}

const contenders = {
  async Neuroslate(job) {
    const whole = await Neuroslate.Dataset.read(job.bytes);
    const [[first]] = whole.inputs;
    whole.free();
    return reading(job, async () => {
      const data = await Neuroslate.Dataset.read(job.bytes);
      data.free();
      return [data.rows, first];
    });
  },

  // Without its header option, which makes an object of each row and is slower.
  async "Papa Parse"(job) {
    await loadScript("papaparse/papaparse.min.js");
    return reading(job, () => {
      const { data } = Papa.parse(new TextDecoder().decode(job.bytes), { dynamicTyping: true, skipEmptyLines: true });
      return [data.length - 1, data[1][0]];
    });
  },
};

const workload = (name, about, rows, bytes) => ({
  name,
  about,
  unit: "rows",
  floor: 2,
  contenders,
  prepare: async () => ({ rows, bytes: await bytes(rows) }),
});
const short = (rows) => measurements(rows, (value) => value.toFixed(3));

export default [
  workload("csv-10k", "10,000 × 20, three decimals", 10_000, short),
  workload("csv-100k", "100,000 × 20, three decimals", 100_000, short),
  workload("csv-long", "100,000 × 20, seventeen digits", 100_000, (rows) => measurements(rows, String)),
  workload("csv-mnist", "5000 × 785 pixels", 5000, () => loadBytes("mnist-5000.csv.gz")),
];
