import { isOurs } from "./race.js";

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** Who was timed: our entries, and the fastest peer. */
function standings(entries) {
  const timed = entries.filter(({ absence, failure }) => !absence && !failure);
  const [rival] = timed.filter(({ name }) => !isOurs(name)).sort((a, b) => b.rate - a.rate);
  return { timed, rival, ours: timed.filter(({ name }) => isOurs(name)) };
}

/** Prints one workload. True if every contender did its work right, and the floor holds. */
export function report({ name, about, unit, floor }, entries) {
  const { timed, rival, ours } = standings(entries);
  console.log(`\n${name}: ${about} (${unit} a second)`);
  for (const entry of entries) {
    const rate = timed.includes(entry) ? figure(entry.rate) : "-";
    const ratio = rival && timed.includes(entry) ? `${figure(entry.rate / rival.rate)}×` : "";
    const remark = entry.failure ? `FAILED: ${entry.failure}` : (entry.absence ?? entry.note ?? "");
    console.log(`  ${entry.name.padEnd(24)}${rate.padStart(13)}${ratio.padStart(10)}  ${remark}`);
  }
  const short = floor && rival && ours[0]?.rate < floor * rival.rate;
  if (short) console.log(`  BELOW the floor of ${floor}× ${rival.name}`);
  return !short && entries.every(({ failure }) => !failure);
}

/** Prints every `[workload, entries]` as the table of docs/performance.md. */
export function summarise(results, peak) {
  const heads = ["Workload", "What", "Ours a second", "Fastest peer", "Ratio", "Floor", "Of peak"];
  const rows = results.map(([{ name, about, unit, floor, operations }, entries]) => {
    const { rival, ours } = standings(entries);
    const each = (show) => ours.map(({ rate }) => show(rate)).join(" / ");
    return [
      `\`${name}\``,
      about,
      `${each(figure)} ${unit}`,
      rival ? `${rival.name}, ${figure(rival.rate)}` : "",
      rival ? each((rate) => `${figure(rate / rival.rate)}×`) : "",
      floor ? `${floor}×` : "",
      operations && ours[0] ? `${Math.round((100 * operations * ours[0].rate) / peak)}%` : "",
    ];
  });
  console.log();
  for (const row of [heads, heads.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
}
