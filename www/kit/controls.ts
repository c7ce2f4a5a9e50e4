// Buttons, sliders and the boxes that figures stand in. Every target is at least 44 px.
import { html, nothing } from "lit/html.js";
import { live } from "lit/directives/live.js";
import { formatNumber, parseNumber } from "./format.ts";
import { icon, type IconName } from "./icons.ts";
import type { Content, Stage } from "./lesson.ts";
import { CLASS_SHAPES } from "./painter.ts";
import type { Control } from "./settings.ts";

interface Field<Value> {
  label: string;
  value: Value;
  onChange(value: Value): unknown;
}

export interface ButtonOptions {
  label: string;
  title?: string;
  icon?: IconName;
  /** Stands before the label, in place of an icon. */
  picture?: Content;
  /** Shows no label. */
  bare?: boolean;
  kind?: "quiet" | "strong" | "play";
  pressed?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  onClick(): unknown;
}

export const button = (options: ButtonOptions) =>
  html`<button
    class="control ${options.kind ?? ""} ${options.bare ? "bare" : ""}"
    aria-label=${options.label}
    title=${options.title ?? (options.bare ? options.label : nothing)}
    aria-pressed=${options.pressed ?? nothing}
    aria-expanded=${options.expanded ?? nothing}
    ?disabled=${options.disabled}
    @click=${() => options.onClick()}
  >
    ${options.icon ? icon(options.icon) : options.picture}${options.bare ? nothing : html`<span>${options.label}</span>`}
  </button>`;

const inputOf = (event: Event) => event.target as HTMLInputElement;

export const slider = ({
  label,
  value,
  min,
  max,
  step,
  text = formatNumber(value, 4),
  onChange,
}: Field<number> & { min: number; max: number; step: number; text?: string }) =>
  html`<label class="field slider">
    <span class="field-head"><span>${label}</span><b>${text}</b></span>
    <input
      type="range"
      aria-label=${label}
      aria-valuetext=${text}
      min=${min}
      max=${max}
      step=${step}
      .value=${live(String(value))}
      .style=${`--filled:${(100 * (value - min)) / (max - min)}%`}
      @input=${(event: Event) => onChange(inputOf(event).valueAsNumber)}
    />
  </label>`;

/** A slider over listed stops. A value between two stops shows as it is. */
export function scale({
  label,
  value,
  stops,
  show = (stop) => formatNumber(stop, 6),
  onChange,
}: Field<number> & { stops: readonly number[]; show?(stop: number): string }) {
  const place = stops.findIndex((stop) => stop >= value);
  const max = stops.length - 1;
  return slider({
    label,
    value: place < 0 ? max : place,
    min: 0,
    max,
    step: 1,
    text: show(value),
    onChange: (index) => onChange(stops[index]),
  });
}

export interface Option<Value> {
  value: Value;
  label: string;
  picture?: Content;
  bare?: boolean;
}

/** Buttons of which one is pressed. */
export const segments = <Value>({
  label,
  value,
  options,
  onChange,
}: Field<Value> & { options: readonly Option<Value>[] }) =>
  html`<div class="segments" role="group" aria-label=${label}>
    ${options.map((option) => button({ ...option, pressed: option.value === value, onClick: () => onChange(option.value) }))}
  </div>`;

/** A Chinese character is as wide as two letters. */
const textWidth = (text: string) => text.replace(/[^ -ӿ]/g, "mm").length;

/** A labelled choice: buttons where they fit, else a list. */
export function select<Value>(field: Field<Value> & { options: readonly Option<Value>[] }) {
  const { label, value, options, onChange } = field;
  const head = html`<span class="field-head">${label}</span>`;
  if (options.length <= 3 && textWidth(options.map((option) => option.label).join("")) <= 18 - 2 * options.length) {
    return html`<div class="field">${head}${segments(field)}</div>`;
  }
  return html`<label class="field">
    ${head}
    <select
      aria-label=${label}
      @change=${(event: Event) => onChange(options[(event.target as HTMLSelectElement).selectedIndex].value)}
    >
      ${options.map((option) => html`<option value=${String(option.value)} .selected=${live(option.value === value)}>${option.label}</option>`)}
    </select>
  </label>`;
}

export const toggle = ({ label, value, onChange }: Field<boolean>) =>
  html`<label class="toggle">
    <input
      type="checkbox"
      role="switch"
      .checked=${live(value)}
      @change=${(event: Event) => onChange(inputOf(event).checked)}
    />
    <span>${label}</span>
  </label>`;

/** − value +. `text` stands between the buttons. */
export const stepper = ({
  value,
  min,
  max,
  text,
  less,
  more,
  onChange,
}: Omit<Field<number>, "label"> & { min: number; max: number; text: string; less: string; more: string }) =>
  html`<div class="stepper">
    ${button({ label: less, icon: "minus", bare: true, kind: "quiet", disabled: value <= min, onClick: () => onChange(value - 1) })}
    <span>${text}</span>
    ${button({ label: more, icon: "plus", bare: true, kind: "quiet", disabled: value >= max, onClick: () => onChange(value + 1) })}
  </div>`;

/** A number to type. What is not a number is marked, and changes nothing. */
export function numberBox({ label, value, digits = 4, onChange }: Field<number> & { digits?: number }) {
  const commit = (event: Event) => {
    const typed = parseNumber(inputOf(event).value);
    inputOf(event).setAttribute("aria-invalid", String(!Number.isFinite(typed)));
    if (Number.isFinite(typed)) onChange(typed);
  };
  // No `inputmode`: the number pads of phones have no minus.
  return html`<input
    class="number"
    type="text"
    autocomplete="off"
    aria-label=${label}
    .value=${formatNumber(value, digits).replace(/−/g, "-")}
    @change=${commit}
  />`;
}

/** Without `share`, it only shows that something is happening. */
export const progress = (label: string, share?: number) =>
  html`<label class="progress">${label}<progress value=${share || nothing}></progress></label>`;

export interface LegendEntry {
  label: string;
  /** Gives the class's colour and shape. */
  class?: number;
  colour?: string;
  line?: boolean;
  /** For a line: dashed. */
  hollow?: boolean;
}

export const swatch = ({
  class: kind = 1,
  colour = `var(--class-${kind % 10})`,
  line,
  hollow,
}: Omit<LegendEntry, "label">) =>
  html`<svg
    class="swatch ${line ? "line" : ""} ${hollow ? "hollow" : ""}"
    viewBox="-1.6 -1.6 3.2 3.2"
    aria-hidden="true"
    .style=${`color:${colour}`}
  >
    <path d=${line ? "M-1.6 0h3.2" : CLASS_SHAPES[kind % CLASS_SHAPES.length]} />
  </svg>`;

export const legend = (entries: readonly LegendEntry[]) =>
  html`<div class="legend">${entries.map((entry) => html`<span>${swatch(entry)}${entry.label}</span>`)}</div>`;

/** The control of a declared setting. Its words are `setting.<name>`, and `choice.<name>.<value>` or `choice.<value>`. */
export function control(stage: Stage, name: string, declared: Control): Content {
  const { t } = stage;
  const label = t(`setting.${name}`);
  if (stage.hides(name, label)) return nothing;
  const field = {
    label,
    value: stage.settings[name] as never,
    onChange: (value: unknown) => stage.set({ [name]: value }),
  };
  const wordFor = (value: string | number) => {
    if (t.has(`choice.${name}.${value}`)) return t(`choice.${name}.${value}`);
    return typeof value === "number" ? formatNumber(value, 6) : t(`choice.${value}`);
  };
  switch (declared.kind) {
    case "slider":
      return slider({ ...field, ...declared, text: wordFor(field.value) });
    case "scale":
      return scale({ ...field, stops: declared.stops, show: wordFor });
    case "choice":
      return select({ ...field, options: declared.allowed.map((value) => ({ value, label: wordFor(value) })) });
    case "flag":
      return toggle(field);
    case "none":
      return nothing;
  }
}
