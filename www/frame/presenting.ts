// The presentation view: the figure alone, laid out at one width and enlarged to fill the screen.
import { repaintAll } from "../kit/view.ts";

const LAYOUT_WIDTH = 1120;

let current: { element: HTMLElement; leave(): void } | undefined;

export const isPresenting = (element: HTMLElement) => current?.element === element;

export function togglePresenting(element: HTMLElement, redraw: () => void): void {
  const wasPresenting = isPresenting(element);
  current?.leave();
  if (wasPresenting) return;

  const slate = element.shadowRoot!.querySelector<HTMLElement>(".slate")!;
  const sheet = slate.querySelector<HTMLElement>(".sheet")!;
  const stop = new AbortController();
  const size = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (stop.signal.aborted) return;
      sheet.style.width = `${Math.min(LAYOUT_WIDTH, slate.clientWidth)}px`;
      // On an upright phone the figure is taller than the screen, and scrolls instead of shrinking.
      const fit = Math.min(slate.clientWidth / sheet.offsetWidth, slate.clientHeight / sheet.offsetHeight);
      sheet.style.transform = `scale(${slate.clientWidth < slate.clientHeight ? Math.max(fit, 1) : Math.max(fit, 0.6)})`;
      repaintAll();
    }),
  );
  const leave = () => {
    stop.abort();
    size.disconnect();
    slate.classList.remove("presenting");
    sheet.style.cssText = "";
    current = undefined;
    if (document.fullscreenElement) void document.exitFullscreen();
    repaintAll();
    redraw();
  };
  current = { element, leave };
  slate.classList.add("presenting");
  for (const box of [slate, sheet]) size.observe(box);
  slate.addEventListener("keydown", ({ key }) => key === "Escape" && leave(), { signal: stop.signal });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), { signal: stop.signal });
  // Where full screen is not allowed, as on an iPhone, the view still covers the window.
  slate.requestFullscreen?.().catch(() => {});
  redraw();
}
