// When views are drawn. A slow device does a frame's work in several tasks, so that taps never wait long.
import { isHurried, isInUse, isSlow, noteFrame } from "./strain.ts";

/** Queued together, so that the browser does not paint the page between them. */
const TASKS_AT_ONCE = 6;
/** Milliseconds after which the rest of those wait. At 100, Chromium paints whatever state the page is in. */
const TURN = 30;
/** Milliseconds after which a task begins no further canvas, and no view that stands apart. */
const SLICE = 2;
/** Pixels. A larger canvas ends its task: drawn in software, it gets its pixels then, which takes longer than the drawing. */
const LARGE_CANVAS = 200 * 200;
/** Milliseconds. After input the browser cuts in between tasks, so quick markup keeps its layout with it. */
const MARKUP_SLICE = 12;
/** Milliseconds into a frame at which the canvases that are left wait for the next. */
const BUDGET = 24;
/** The same while the page must keep up with a finger. */
const HURRIED_BUDGET = 1;
/** In its first paintings at a size, a canvas is fresh: the browser makes it a new buffer each time, all in the task that shows them. */
const FRESH_PAINTINGS = 3;
/** Small ones. A large one is the last of its frame. */
const FRESH_AT_ONCE = 2;
/** Milliseconds. The browser gives up the spare buffers of a canvas that has rested this long, so it is fresh again. */
const BUFFER_LIFE = 5000;

export interface Drawable extends HTMLElement {
  width: number;
  fitsMarkup: boolean;
  standsApart: boolean;
  layOut(): void;
  paint?(): Steps | void;
  wantsPainting(): boolean;
}

/** A job that can be left at each `yield`, if its task has by then taken that many milliseconds. */
export type Steps = Generator<number, void>;

type Action = () => Steps | void;

const actions = new Set<Action>();
const stale = new Set<Drawable>();
/** In the order that they have waited. */
const unpainted = new Set<Drawable>();
const measured = new Map<HTMLCanvasElement, ReturnType<typeof measure>>();
const paintings = new WeakMap<Drawable, { width: number; count: number; latest: number }>();
let isScheduled = false;
/** The frame under way has yet to finish its markup. */
let awaitsMarkup = false;

/** `scale` is that of a slide show or the presentation view. */
const measure = (canvas: HTMLCanvasElement) => ({
  width: canvas.clientWidth,
  height: canvas.clientHeight,
  scale: canvas.getBoundingClientRect().width / canvas.offsetWidth || 1,
  fontFamily: getComputedStyle(canvas).fontFamily,
});

export const sizeOf = (canvas: HTMLCanvasElement) => measured.get(canvas) ?? measure(canvas);

/** One view's fault must not leave the others undrawn. */
function* guarded(draw: Action): Steps {
  try {
    yield* draw() ?? [];
  } catch (error) {
    console.error(error);
  }
}

/** Brings the layout forward from the task in which the browser also paints. */
const layOutPage = () => document.documentElement.offsetHeight;
/** A hit test does the same for the step between layout and paint. */
const placeLayers = () => document.elementFromPoint(0, 0);

/** Reading a size after any change lays the page out, so the readings and the changes each come together. */
function* layOutStale(isSpread = false): Steps {
  // A view's markup may hold further views, which make the next round.
  while (stale.size) {
    let due = [...stale].filter((view) => !(isSpread && view.standsApart));
    if (!due.length) {
      layOutPage();
      yield SLICE;
      due = [...stale].slice(0, 1);
    }
    for (const view of due) stale.delete(view);
    const round = due.filter((view) => view.isConnected);
    for (const view of round) if (view.paint || view.fitsMarkup) view.width ||= view.clientWidth;
    for (const view of round) yield* guarded(() => view.layOut());
    for (const view of round) if (view.paint) unpainted.add(view);
    yield MARKUP_SLICE;
  }
}

/** The view that an overlay belongs to. */
const pictureOf = (view: Element) => (view.matches(".overlay") && view.parentElement!.closest(".view")) || view;

/** How often it has been painted since it was last fresh. */
function paintingsOf(view: Drawable): number {
  const { width, count = 0, latest = 0 } = paintings.get(view) ?? {};
  return width === view.width && performance.now() - latest < BUFFER_LIFE ? count : 0;
}

/** Once out of time it paints only what is in use, the picture that has waited longest, and the rest of any that it began. */
function* paintWhile(hasTime: () => boolean, freshLeft = Infinity): Steps {
  measured.clear();
  for (const view of unpainted) if (!view.wantsPainting()) unpainted.delete(view);
  const begun = new Set([...unpainted].slice(0, 1).map(pictureOf));
  const isFresh = (view: Drawable) => paintingsOf(view) < FRESH_PAINTINGS;
  const hasTurn = (view: Drawable) =>
    (freshLeft > 0 || !isFresh(view)) && (begun.has(pictureOf(view)) || hasTime() || isInUse(pictureOf(view)));
  const due = [...unpainted].filter(hasTurn);
  for (const own of due.flatMap((view) => view.querySelector("canvas") ?? [])) measured.set(own, measure(own));
  yield SLICE;
  for (const view of due) {
    if (!hasTurn(view) || !unpainted.delete(view) || !view.wantsPainting()) continue;
    begun.add(pictureOf(view));
    const wasFresh = isFresh(view);
    paintings.set(view, { width: view.width, count: paintingsOf(view) + 1, latest: performance.now() });
    yield* guarded(() => view.paint!());
    const { width = 0, height = 0 } = view.querySelector("canvas") ?? {};
    const isLarge = width * height > LARGE_CANVAS;
    if (wasFresh) freshLeft -= isLarge ? FRESH_AT_ONCE : 1;
    yield isLarge ? 0 : SLICE;
  }
  measured.clear();
  layOutPage();
}

function finish(steps: Steps): void {
  while (!steps.next().done);
}

/** Each turn of tasks ends with the page ready to paint, so the browser's own task has only that to do. */
function finishInTasks(steps: Steps): void {
  let [isDone, deadline] = [false, Infinity];
  const work = () => {
    const began = performance.now();
    deadline = Math.min(deadline, began + TURN);
    if (isDone || began > deadline) return;
    let step = steps.next();
    while (!step.done && performance.now() - began < step.value) step = steps.next();
    isDone = !!step.done;
  };
  const goOn = () => isDone || finishInTasks(steps);
  for (const task of [...Array(TASKS_AT_ONCE).fill(work), layOutPage, placeLayers, goOn]) setTimeout(task);
}

/** Finishes every view that is due. */
export function drawNow(): void {
  finish(layOutStale());
  finish(paintWhile(() => true));
}

function* drawFrame(isSpread: boolean): Steps {
  const [began, due] = [performance.now(), [...actions]];
  const spent = () => performance.now() - began;
  actions.clear();
  awaitsMarkup = true;
  for (const action of due) yield* guarded(action);
  yield MARKUP_SLICE;
  yield* layOutStale(isSpread);
  awaitsMarkup = false;
  layOutPage();
  yield SLICE;
  const budget = isHurried() ? HURRIED_BUDGET : BUDGET;
  yield* paintWhile(() => spent() < budget, isSpread ? FRESH_AT_ONCE : Infinity);
  noteFrame(spent());
  isScheduled = false;
  schedule();
}

function schedule(): void {
  if (isScheduled || !(actions.size || unpainted.size)) return;
  isScheduled = true;
  requestAnimationFrame(() => (isSlow() ? finishInTasks(drawFrame(true)) : finish(drawFrame(false))));
}

/** Does `action` once, with the next frame's drawing. */
export function withNextFrame(action: Action): void {
  actions.add(action);
  schedule();
}

/** Does `action` once the next frame's markup is in the page, however many tasks that takes. */
export const afterNextFrame = (action: Action) => withNextFrame(() => withNextFrame(action));

function layOutBetweenFrames(): void {
  if (awaitsMarkup || !stale.size) return;
  finish(layOutStale());
  layOutPage();
  schedule();
}

/** Renews the view's markup once the present drawing of its lesson is done, and its canvases with a frame. */
export function markStale(view: Drawable): void {
  if (!stale.size) queueMicrotask(layOutBetweenFrames);
  stale.add(view);
}
