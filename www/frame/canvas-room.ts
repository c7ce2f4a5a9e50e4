// Canvases are most of a demo's memory, and a tablet limits their total. In long notes, the demos that have
// been off screen longest give theirs up, and are painted again when they return.
import { drawNow } from "../kit/drawing.ts";
import { View } from "../kit/view.ts";

const MOST_KEPT_UNSEEN = 6;

/** In the order that they left the screen. */
const unseen = new Set<HTMLElement>();

function release(slate: HTMLElement): void {
  if (slate.classList.contains("released")) return;
  slate.classList.add("released");
  for (const canvas of slate.querySelectorAll<HTMLCanvasElement>(".view canvas")) canvas.width = canvas.height = 1;
}

/** For a demo that is on screen, or has left the page. */
export function noteSeen(slate: HTMLElement): void {
  unseen.delete(slate);
  if (!slate.classList.contains("released")) return;
  slate.classList.remove("released");
  for (const view of slate.querySelectorAll(".view")) if (view instanceof View && view.paint) view.update();
}

export function noteUnseen(slate: HTMLElement): void {
  [...unseen.add(slate)].slice(0, -MOST_KEPT_UNSEEN).forEach(release);
}

addEventListener("beforeprint", () => {
  unseen.forEach(noteSeen);
  drawNow();
});
