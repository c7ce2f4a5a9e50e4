// One diverging scale, orange to blue, for data, weights and outputs; and little other colour.

const light = {
  paper: "#ffffff",
  well: "#f3f4f7",
  line: "#dcdfe6",
  ink: "#1a2130",
  muted: "#596275",
  accent: "#1b62d1",
  negative: "#ec7a12",
  positive: "#1f6fe5",
  /** Zero on the diverging scale. */
  neutral: "#f6f5f2",
  good: "#0b7a53",
  bad: "#b9302a",
  /** Told apart by the colour-blind too, and each has its own shape. */
  classes: [
    "#ec7a12",
    "#1f6fe5",
    "#12a07a",
    "#c553a8",
    "#b89b00",
    "#4aaed9",
    "#8c5a3c",
    "#6b55d6",
    "#d6404e",
    "#677186",
  ],
};

export type Palette = typeof light;

const dark: Palette = {
  paper: "#161b24",
  well: "#202734",
  line: "#364052",
  ink: "#eef1f6",
  muted: "#a6b0c2",
  accent: "#7db3ff",
  negative: "#ff9a3d",
  positive: "#4f9bff",
  neutral: "#1c222d",
  good: "#4fd1a0",
  bad: "#ff8f87",
  classes: [
    "#ff9a3d",
    "#4f9bff",
    "#2fc79c",
    "#e57fcb",
    "#e2c83c",
    "#7fd4f5",
    "#c08b69",
    "#9d8cf5",
    "#f5707c",
    "#9aa5ba",
  ],
};

export const darkPreference = () => matchMedia("(prefers-color-scheme: dark)");

export const paletteFor = (theme: string | null): Palette =>
  theme === "dark" || (theme !== "light" && darkPreference().matches) ? dark : light;

const palettes = new Map<string, Palette>([light, dark].map((palette) => [palette.paper, palette]));

/** The palette as CSS variables: `--ink`, `--class-0` and so on. */
export function paletteStyle({ classes, ...colours }: Palette): string {
  const named = [...Object.entries(colours), ...classes.map((colour, index) => [`class-${index}`, colour])];
  return `color-scheme:${colours.paper === dark.paper ? "dark" : "light"};${named.map(([name, colour]) => `--${name}:${colour}`).join(";")}`;
}

/** The palette of the lesson that `element` is part of. */
export const paletteOf = (element: Element): Palette =>
  palettes.get(element.closest<HTMLElement>(".slate")?.style.getPropertyValue("--paper") ?? "") ?? light;

export const classColour = (palette: Palette, index: number) => palette.classes[index % palette.classes.length];

export function channels(colour: string): number[] {
  const bits = parseInt(colour.slice(1, 7), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

/** `from` with `share` of `to` mixed in. */
export function mix(from: string, to: string, share: number): string {
  const [start, end, amount] = [channels(from), channels(to), Math.min(1, Math.max(0, share || 0))];
  const channel = (low: number, index: number) =>
    Math.round(low + (end[index] - low) * amount)
      .toString(16)
      .padStart(2, "0");
  return `#${start.map(channel).join("")}`;
}

/** The colour of a value from −1 to 1. */
export const diverging = (palette: Palette, value: number) =>
  mix(palette.neutral, value < 0 ? palette.negative : palette.positive, Math.abs(value));
