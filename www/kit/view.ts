// Views are custom elements inside the lesson's own shadow root. Each is a function of its options.
import { html, render } from "lit/html.js";
import { Directive, directive } from "lit/directive.js";
import { missingFamily } from "../api/engine.ts";
import { drawNow, markStale, sizeOf, type Steps, withNextFrame } from "./drawing.ts";
import { type Palette, paletteOf } from "./palette.ts";
import { hold } from "./strain.ts";

const sheets = new Map<string, CSSStyleSheet>();
const adopted = new WeakMap<ShadowRoot, Set<string>>();
const measuredViews = new Set<View<unknown>>();
let leastPixelRatio = 1;
let viewCount = 0;

/** Adopted sheets pass a content security policy that forbids inline styles. */
export function adopt(root: ShadowRoot, ...styles: string[]): void {
  const known = adopted.get(root) ?? adopted.set(root, new Set([""])).get(root)!;
  for (const text of styles.filter((text) => !known.has(text))) {
    known.add(text);
    if (!root.adoptedStyleSheets) {
      root.append(Object.assign(document.createElement("style"), { textContent: text }));
      continue;
    }
    if (!sheets.has(text)) sheets.set(text, new CSSStyleSheet()).get(text)!.replaceSync(text);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheets.get(text)!];
  }
}

/** Paints every canvas again, at `pixelRatio` at least. */
export function repaintAll(pixelRatio = 1): void {
  leastPixelRatio = pixelRatio;
  for (const view of measuredViews) markStale(view);
  drawNow();
}

// Zooming, and a slide show's scaling, change a canvas's pixels without changing its layout.
addEventListener("resize", () => requestAnimationFrame(() => repaintAll()));

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const view = target as View<unknown>;
    if (view.width === contentRect.width) continue;
    view.width = contentRect.width;
    // A view's height may follow its width, which an observer must not change while it reports.
    withNextFrame(() => view.update());
  }
});

const sights = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => (target as View<unknown>).see(isIntersecting)),
  { rootMargin: "100px" },
);

/** The event by which a view asks the frame for the family of a tool that its template called. */
export const FAMILY_REQUEST = "family-request";

export interface FamilyRequest {
  family: string;
  retry(): void;
}

export abstract class View<Options> extends HTMLElement {
  options!: Options;
  /** In CSS pixels; 0 until laid out. */
  width = 0;
  /** For a view that paints nothing, and yet needs its width before it is first shown. */
  fitsMarkup = false;
  /** For costly markup: on a slow device it is laid out after the rest, in a task of its own. */
  standsApart = false;
  palette!: Palette;
  /** A style sheet that this kind of view needs. */
  styles = "";
  #inSight = true;
  #unpainted = false;

  abstract template(): unknown;

  /** Draws on the template's canvases, once the view has a width. */
  paint?(): Steps | void;

  connectedCallback(): void {
    adopt(this.getRootNode() as ShadowRoot, this.styles);
    this.classList.add("view");
    this.update();
    if (!this.paint && !this.fitsMarkup) return;
    measuredViews.add(this);
    sizes.observe(this);
    sights.observe(this);
  }

  disconnectedCallback(): void {
    measuredViews.delete(this);
    sizes.unobserve(this);
    sights.unobserve(this);
  }

  see(inSight: boolean): void {
    this.#inSight = inSight;
    if (this.#unpainted && inSight) this.update();
  }

  /** Draws again, once the present drawing of the lesson is done. */
  update(): void {
    markStale(this);
  }

  layOut(): void {
    this.palette = paletteOf(this);
    try {
      render(this.template(), this);
    } catch (thrown) {
      const family = missingFamily(thrown);
      if (!family) throw thrown;
      const detail: FamilyRequest = { family, retry: () => markStale(this) };
      this.dispatchEvent(new CustomEvent(FAMILY_REQUEST, { detail, bubbles: true }));
    }
  }

  /** While a run goes on, what is scrolled out of sight waits. */
  wantsPainting(): boolean {
    this.#unpainted = !this.#inSight && this.closest(".running") !== null;
    return this.isConnected && this.width > 0 && !this.#unpainted && !this.closest(".released");
  }
}

/** For what a view depends on. A list that is missing is like no other. */
export const isSameList = (before?: readonly unknown[], now?: readonly unknown[]) =>
  !!before && before.length === now?.length && before.every((part, place) => part === now[place]);

/** Gives the function that puts this view in a template. */
export function defineView<Options>(kind: new () => View<Options>): (options: Options) => unknown {
  // Numbered, because a view that two parts both carry is two classes.
  customElements.define(`neuro-slate-view-${++viewCount}`, kind);
  const place = directive(
    class extends Directive {
      readonly #view = new kind();

      render(options: Options) {
        this.#view.options = options;
        this.#view.update();
        return this.#view;
      }
    },
  );
  return (options) => html`${place(options)}`;
}

/** A canvas's size in CSS pixels, and how many of its own pixels make one of those sharp. */
export function pixelsOf(canvas: HTMLCanvasElement) {
  const size = sizeOf(canvas);
  return { ...size, ratio: Math.min(4, Math.max(leastPixelRatio, devicePixelRatio * size.scale)) };
}

/** A cleared context that draws in CSS pixels, and is sharp at any pixel ratio or scale. `shown` gives its size. */
export function sharpContext(canvas: HTMLCanvasElement, shown = canvas) {
  const { width, height, ratio, fontFamily } = pixelsOf(shown);
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d")!;
  context.resetTransform();
  context.clearRect(0, 0, across, down);
  context.scale(ratio, ratio);
  context.lineJoin = context.lineCap = "round";
  return { context, width, height, ratio, fontFamily };
}

/** Where a pointer is within `box`, from 0 to 1 each way. */
export function shareOf(event: MouseEvent, box: Element): [number, number] {
  const { left, top, width, height } = box.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

/** Follows the pointer that just went down until it is lifted. */
export function followPointer(down: PointerEvent, onMove: (event: PointerEvent) => void, onEnd?: () => void): void {
  const [target, stop] = [down.currentTarget as HTMLElement, new AbortController()];
  const listen = (type: "pointermove" | "lostpointercapture", action: (event: PointerEvent) => void) =>
    target.addEventListener(type, (event) => event.pointerId === down.pointerId && action(event), {
      signal: stop.signal,
    });
  target.setPointerCapture(down.pointerId);
  hold(target);
  listen("pointermove", onMove);
  listen("lostpointercapture", () => {
    stop.abort();
    hold();
    onEnd?.();
  });
}

/** `[right, up]` for an arrow key, which it then keeps from the page. */
export function arrowOf(event: KeyboardEvent): [number, number] | undefined {
  const arrows: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  if (arrows[event.key]) event.preventDefault();
  return arrows[event.key];
}

class Styled extends View<{ styles: string; content: unknown }> {
  template() {
    adopt(this.getRootNode() as ShadowRoot, this.options.styles);
    return this.options.content;
  }
}

const styledView = defineView(Styled);

/** Plain markup that brings a style sheet of its own. */
export const styled = (styles: string, content: unknown) => styledView({ styles, content });
