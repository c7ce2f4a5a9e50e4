// How well the page keeps up with its drawing, and with the user's finger.

/** Milliseconds. After a frame that took longer, the device counts as slow. */
const COSTLY = 5;
/** The share of a costly frame that is still remembered at the next. */
const MEMORY = 0.98;
/** Milliseconds. A longer frame counts as this, so that a single stall is soon forgotten. */
const LONGEST_FRAME = 48;
/** Milliseconds. While frames take longer than this on average, the page needs a core to itself. */
const STRAINED = 16;
/** Milliseconds after a scroll, and after a move of a drag, in which the next is expected. */
const [SCROLL_GAP, DRAG_GAP] = [100, 250];

/** A device counts as slow until it has shown otherwise. */
let worstCost = 2 * COSTLY;
let usualCost = 0;
let held: Element | undefined;
let [scrolledAt, draggedAt] = [-Infinity, -Infinity];

addEventListener("scroll", () => (scrolledAt = performance.now()), { capture: true, passive: true });
addEventListener("pointermove", ({ buttons }) => buttons && (draggedAt = performance.now()), true);

export function noteFrame(milliseconds: number): void {
  const cost = Math.min(milliseconds, LONGEST_FRAME);
  worstCost = Math.max(cost, worstCost * MEMORY);
  usualCost += (cost - usualCost) / 4;
}

/** In milliseconds. */
export const usualFrameCost = () => usualCost;

export const isSlow = () => worstCost > COSTLY;

/** Names what a finger is dragging, or nothing. */
export const hold = (element?: Element) => void (held = element);

/** Under a finger, or being worked by the keyboard. */
export const isInUse = (picture: Element) =>
  held?.isConnected ? picture.contains(held) : picture.matches(":focus-within");

/** Whether the page must keep up with a finger, and has no time to spare. */
export const isHurried = () => performance.now() - scrolledAt < SCROLL_GAP || (!!held?.isConnected && isSlow());

/** While drawing falls behind, other work should leave it one core, and all of them under a moving finger. */
export const coresNeeded = () => (usualCost <= STRAINED ? 0 : performance.now() - draggedAt < DRAG_GAP ? Infinity : 1);
