// Living in someone else's page.
import { withNextFrame } from "../kit/drawing.ts";
import { darkPreference } from "../kit/palette.ts";
import { lateWords } from "./words.ts";

interface Reactions {
  /** The page's language or the system's theme has changed. */
  restyle(): void;
  resize(width: number): void;
  show(visible: boolean): void;
  /** The page may be about to go. */
  leave(): void;
}

/** Milliseconds. No event tells when a slide fades in or out. */
const POLL_TIME = 250;

/** A slide show keeps the next slide in place at its full size, and only makes it transparent. */
const isConcealed = (element: HTMLElement) =>
  element.closest("[hidden]") !== null ||
  element.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) === false;

const heights = new WeakMap<HTMLElement, number>();

/** New panels are filled one by one. A page that was shorter meanwhile would lose its scroll position. */
export function keepRoomForNewPanels(slate: HTMLElement): void {
  if (!slate.querySelector(".panel:empty")) return;
  // A change of the slate's own min-height would switch the browser's scroll anchoring off.
  const prop = document.createElement("div");
  prop.style.cssText = `float:left;height:${heights.get(slate) ?? 0}px`;
  slate.prepend(prop);
  withNextFrame(() => prop.remove());
}

/** Gives the function that stops watching. */
export function watchSurroundings(element: HTMLElement, slate: HTMLElement, react: Reactions): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal };
  darkPreference().addEventListener("change", react.restyle, options);
  lateWords.addEventListener("change", react.restyle, options);
  addEventListener("pagehide", react.leave, options);
  document.addEventListener("visibilitychange", react.leave, options);
  const language = new MutationObserver(react.restyle);
  language.observe(document.documentElement, { attributeFilter: ["lang"] });
  const size = new ResizeObserver(([{ contentRect }]) => {
    heights.set(slate, contentRect.height);
    if (contentRect.width) react.resize(contentRect.width);
  });
  size.observe(slate);
  let poll: ReturnType<typeof setInterval> | undefined;
  const visibility = new IntersectionObserver((entries) => {
    const { isIntersecting } = entries[entries.length - 1];
    const report = () => react.show(isIntersecting && !isConcealed(element));
    clearInterval(poll);
    if (isIntersecting) poll = setInterval(report, POLL_TIME);
    report();
  });
  visibility.observe(element);
  return () => {
    stop.abort();
    clearInterval(poll);
    for (const observer of [language, size, visibility]) observer.disconnect();
  };
}

const FIELDS = "input, select, textarea";

/** Keys and drags that a control uses must not also turn the host's slide. All others pass. */
export function keepEventsInside(slate: HTMLElement): void {
  const from = (event: Event, selector: string) => event.target instanceof Element && event.target.closest(selector);
  for (const type of ["keydown", "keypress"] as const) {
    slate.addEventListener(type, (event) => {
      const presses = [" ", "Enter"].includes(event.key) && from(event, "button, summary");
      if (event.defaultPrevented || presses || from(event, FIELDS)) event.stopPropagation();
    });
  }
  for (const type of ["pointerdown", "pointermove", "touchstart", "touchmove"]) {
    slate.addEventListener(type, (event) => from(event, `${FIELDS}, .holds-touch`) && event.stopPropagation(), {
      passive: true,
    });
  }
}
