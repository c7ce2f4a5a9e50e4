// Long work on the page's thread, in tasks short enough for taps and drawing to come between.
import { wait } from "../api/wait.ts";

/** Milliseconds. */
const SLICE = 5;

/** Work that can be left at each `yield`. */
export type Work<Result> = Generator<void, Result>;

/** Gives undefined, and ends the work, once it is no longer wanted. */
export async function inSlices<Result>(work: Work<Result>, isWanted = () => true): Promise<Result | undefined> {
  while (true) {
    await wait();
    if (!isWanted()) return work.return(undefined as Result).value as undefined;
    const began = performance.now();
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() - began < SLICE);
  }
}
