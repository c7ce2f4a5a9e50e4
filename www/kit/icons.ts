import { html } from "lit/html.js";

const paths = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M7.5 5.5h2.5v13H7.5zM14 5.5h2.5v13H14z",
  step: "M6 6.5v11l8.5-5.5zM18 6v12",
  reset: "M4.5 12a7.5 7.5 0 1 0 2.3-5.4L4.5 9M4.5 4.5V9H9",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1",
  share: "M12 15V4M8 7.5 12 4l4 3.5M5 12v7h14v-7",
  present: "M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  back: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  pin: "M9 4h6l-1 6 3 4H7l3-4zM12 14v6",
  brush: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  erase: "M9 19l-5-5L14 4l6 6-9 9zM9 9l6 6M9 19h11",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  download: "M12 4v11M8 11.5l4 3.5 4-3.5M5 19h14",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  check: "M5 12.5l4.5 4.5L19 7.5",
};

export type IconName = keyof typeof paths;

const SOLID: IconName[] = ["play", "pause", "step"];

export const icon = (name: IconName) =>
  html`<svg class="icon ${SOLID.includes(name) ? "solid" : ""}" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${paths[name]} />
  </svg>`;
