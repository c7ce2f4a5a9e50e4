// Living in someone else's page.
import { darkPreference } from "../kit/palette.ts";

interface Reactions {
  /** The page's language or the system's theme has changed. */
  restyle(): void;
  resize(width: number): void;
  show(visible: boolean): void;
  /** The page may be about to go. */
  leave(): void;
}

/** Gives the function that stops watching. */
export function watchSurroundings(element: HTMLElement, slate: HTMLElement, react: Reactions): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal };
  darkPreference().addEventListener("change", react.restyle, options);
  addEventListener("pagehide", react.leave, options);
  document.addEventListener("visibilitychange", react.leave, options);
  const language = new MutationObserver(react.restyle);
  language.observe(document.documentElement, { attributeFilter: ["lang"] });
  const size = new ResizeObserver(([{ contentRect }]) => contentRect.width && react.resize(contentRect.width));
  size.observe(slate);
  // Width alone would not do: a hidden slide can still report its full size.
  const visibility = new IntersectionObserver((entries) => react.show(entries[entries.length - 1].isIntersecting));
  visibility.observe(element);
  return () => {
    stop.abort();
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
