import { isOurs } from "./race.js";

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** Prints one workload. True if every contender did its work right, and the floor holds. */
export function report({ name, about, unit, floor, operations }, entries, peak) {
  const timed = entries.filter(({ absence, failure }) => !absence && !failure);
  const [rival] = timed.filter(({ name }) => !isOurs(name)).sort((a, b) => b.rate - a.rate);
  console.log(`\n${name}: ${about} (${unit} a second)`);
  for (const entry of entries) {
    const rate = timed.includes(entry) ? figure(entry.rate) : "-";
    const ratio = rival && timed.includes(entry) ? `${figure(entry.rate / rival.rate)}x` : "";
    const remark = entry.failure ? `FAILED: ${entry.failure}` : (entry.absence ?? entry.note ?? "");
    console.log(`  ${entry.name.padEnd(24)}${rate.padStart(13)}${ratio.padStart(10)}  ${remark}`);
  }
  const ours = timed.find(({ name }) => isOurs(name));
  if (operations && ours)
    console.log(`  Counting every product, zero or not: ${figure((100 * operations * ours.rate) / peak)}% of the peak`);
  const short = floor && rival && ours && ours.rate < floor * rival.rate;
  if (floor && rival && ours) console.log(`  ${short ? "BELOW" : "Holds"} the floor of ${floor}x ${rival.name}`);
  return !short && entries.every(({ failure }) => !failure);
}
