// Running other programs. This file needs no installed package.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

// npm is a batch file on Windows, which only a shell can start.
const spawn = (program, words, options) =>
  spawnSync(program, words, { cwd: root, shell: program === "npm" && process.platform === "win32", ...options });

/** Shows the program's output on stderr, which leaves stdout to `npm pack --json`. Exits if it fails. */
export function run(program, words, options = {}) {
  const { status } = spawn(program, words, { stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) fail(`Failed: ${program} ${words.join(" ")}`);
}

/** What the program prints, or undefined if it is missing or fails. */
export function ask(program, words) {
  const { status, stdout } = spawn(program, words, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}
