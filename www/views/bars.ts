// Labelled horizontal bars, as for class scores.
import { clamp, html, styled } from "#kit";
import styles from "./bars.css";

export interface Bar {
  label: string;
  /** From 0 to 1. */
  share: number;
  /** The figure beside the bar. */
  text: string;
  colour?: string;
  strong?: boolean;
}

const bar = ({ label, share, text, colour = "var(--positive)", strong }: Bar) =>
  html`<div class=${strong ? "strong" : ""}>
    <span title=${label}>${label}</span>
    <span class="track"><span .style=${`width:${clamp(share || 0, 0, 1) * 100}%;background:${colour}`}></span></span>
    <span>${text}</span>
  </div>`;

export const bars = (entries: readonly Bar[]) => styled(styles, html`<div class="bars">${entries.map(bar)}</div>`);
