// A panel as a PNG. Its title, axes and legend are HTML, so they are drawn again here, each where it stands.
import { repaintAll, traceRounded } from "#kit";

const PIXEL_RATIO = 3;
const MARGIN = 16;
/** Phones refuse a canvas of more than about 16 million pixels. */
const MOST_PIXELS = 12e6;
/** A button that is not one of the kit's controls is a part of the drawing that can be tapped. */
const LEFT_OUT =
  "button.control, .field, .tabs, .handle, .node, select, label, progress, summary, .cursor, .unseen, .weight-editor, .spread > .note, [role=group].row, .rules-list .icon";
/** Controls that are also the names of a drawing's rows, columns or inputs. */
const KEPT = "th > button, .strip-row > button, [data-shows-values] :is(.field, .row, [aria-pressed=true])";
/** Pixels of an empty band that stay, where controls were left out. */
const WIDEST_GAP = 24;
const BRACKET_TIP = 6;
const SVG_STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "opacity",
  "font-family",
  "font-size",
  "font-weight",
  "font-style",
  "text-anchor",
  "dominant-baseline",
  "paint-order",
];

/** `bands` are the top and bottom of everything that has been drawn. */
type Context = CanvasRenderingContext2D & { bands: [number, number][] };

function roundedBox(box: DOMRect, style: CSSStyleDeclaration): Path2D {
  const path = new Path2D();
  traceRounded(path, box, Math.min(parseFloat(style.borderTopLeftRadius) || 0, box.width / 2, box.height / 2));
  return path;
}

/** With a `tip`, the upright borders turn in at both ends, as a matrix's brackets do. */
function drawBox(context: Context, box: DOMRect, style: CSSStyleDeclaration, tip = 0): void {
  const { left, top, right, bottom } = box;
  context.globalAlpha = Number(style.opacity);
  if (style.backgroundColor !== "rgba(0, 0, 0, 0)") {
    context.fillStyle = style.backgroundColor;
    context.fill(roundedBox(box, style));
    context.bands.push([top, bottom]);
  }
  const sides = {
    top: `M${left} ${top}H${right}`,
    bottom: `M${left} ${bottom}H${right}`,
    left: `M${left + tip} ${top}H${left}V${bottom}h${tip}`,
    right: `M${right - tip} ${top}H${right}V${bottom}h${-tip}`,
  };
  const isEven = new Set(Object.keys(sides).map((side) => style.getPropertyValue(`border-${side}-width`))).size === 1;
  for (const [side, path] of Object.entries(sides).slice(0, isEven ? 1 : 4)) {
    const border = (property: string) => style.getPropertyValue(`border-${side}-${property}`);
    if (!parseFloat(border("width"))) continue;
    Object.assign(context, { strokeStyle: border("color"), lineWidth: parseFloat(border("width")) });
    context.setLineDash(border("style") === "dashed" ? [4, 3] : []);
    context.stroke(isEven ? roundedBox(box, style) : new Path2D(path));
    context.bands.push([top, bottom]);
  }
  context.globalAlpha = 1;
}

function useFont(context: Context, style: CSSStyleDeclaration): void {
  const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  Object.assign(context, { font, fillStyle: style.color, textAlign: "center", textBaseline: "middle" });
}

/** Word by word, and Chinese character by character, which follows the page's own line breaks. */
function drawText(context: Context, text: Text, style: CSSStyleDeclaration): void {
  useFont(context, style);
  const range = document.createRange();
  for (const { 0: word, index } of text.data.matchAll(/[\w.,%]+|\S/gu)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const { left, top, width, height } = range.getBoundingClientRect();
    if (!width) continue;
    context.fillText(word, left + width / 2, top + height / 2 + 1, width + 1);
    context.bands.push([top, top + height]);
  }
}

/** Outside the page, a drawing keeps only the styles that are written on it. */
async function svgImage(drawing: SVGSVGElement, { width, height }: DOMRect): Promise<HTMLImageElement> {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  [drawing, ...drawing.querySelectorAll("*")].forEach((original, index) => {
    const style = getComputedStyle(original);
    copies[index].removeAttribute("style");
    for (const name of SVG_STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
  });
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`,
  });
  await image.decode();
  return image;
}

async function drawElement(context: Context, element: Element): Promise<void> {
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden") return;
  if (element.matches(LEFT_OUT) && !element.matches(KEPT)) return;
  drawBox(context, box, style, element.matches(".brackets") ? BRACKET_TIP : 0);
  const backdrop = getComputedStyle(element, "::before");
  if (backdrop.content !== "none" && backdrop.position === "absolute") drawBox(context, box, backdrop);
  if (element instanceof HTMLInputElement && element.type === "text") {
    useFont(context, style);
    context.fillText(element.value, box.left + box.width / 2, box.top + box.height / 2);
  } else if (element instanceof HTMLCanvasElement || element instanceof SVGSVGElement) {
    if (!box.width || !box.height) return;
    context.bands.push([box.top, box.bottom]);
    context.drawImage(
      element instanceof SVGSVGElement ? await svgImage(element, box) : element,
      box.left,
      box.top,
      box.width,
      box.height,
    );
  } else {
    context.save();
    if (style.overflowX !== "visible")
      context.clip(new Path2D(`M${box.left} ${box.top}H${box.right}V${box.bottom}H${box.left}z`));
    for (const child of element.matches("details:not([open])") ? [] : element.childNodes) {
      if (child instanceof Element) await drawElement(context, child);
      else if (child instanceof Text) drawText(context, child, style);
    }
    context.restore();
  }
}

/** The same picture with its empty bands narrowed. `bands` and `margin` are in the canvas's pixels. */
function closeGaps(canvas: HTMLCanvasElement, bands: number[][], gap: number, margin: number): HTMLCanvasElement {
  const strips: number[][] = [];
  for (const [top, bottom] of bands.sort(([one], [other]) => one - other)) {
    const last = strips.at(-1);
    if (last && top - last[1] <= gap) last[1] = Math.max(last[1], bottom);
    else strips.push([top, bottom]);
  }
  if (!strips.length) return canvas;
  const cuts = strips
    .map(([top, bottom], place) => [
      Math.max(0, Math.round(top - (place ? gap / 2 : margin))),
      Math.min(canvas.height, Math.round(bottom + (place < strips.length - 1 ? gap / 2 : margin))),
    ])
    .filter(([top, bottom]) => bottom > top);
  const { width } = canvas;
  const height = cuts.reduce((sum, [top, bottom]) => sum + bottom - top, 0);
  const closed = Object.assign(document.createElement("canvas"), { width, height });
  let filled = 0;
  for (const [top, bottom] of cuts) {
    closed.getContext("2d")!.drawImage(canvas, 0, top, width, bottom - top, 0, filled, width, bottom - top);
    filled += bottom - top;
  }
  return closed;
}

export async function figurePicture(figure: Element, background: string): Promise<HTMLCanvasElement> {
  const { left, top, width, height } = figure.getBoundingClientRect();
  const [across, down] = [width + 2 * MARGIN, height + 2 * MARGIN];
  const ratio = Math.min(PIXEL_RATIO, Math.sqrt(MOST_PIXELS / (across * down)));
  const canvas = Object.assign(document.createElement("canvas"), { width: across * ratio, height: down * ratio });
  const context: Context = Object.assign(canvas.getContext("2d")!, { bands: [] });
  context.fillStyle = background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(ratio, ratio);
  context.translate(MARGIN - left, MARGIN - top);
  repaintAll(ratio);
  try {
    await drawElement(context, figure);
  } finally {
    repaintAll();
  }
  const bands = context.bands.map((band) => band.map((edge) => (edge - top + MARGIN) * ratio));
  return closeGaps(canvas, bands, WIDEST_GAP * ratio, MARGIN * ratio);
}
