// A panel as a PNG. Its title, axes and legend are HTML, so they are drawn again here, each where it stands.
import { repaintAll } from "#kit";

const PIXEL_RATIO = 3;
const MARGIN = 16;
/** Phones refuse a canvas of more than about 16 million pixels. */
const MOST_PIXELS = 12e6;
/** A button that is not one of the kit's controls is a part of the drawing that can be tapped. */
const LEFT_OUT =
  "button.control, .handle, .node, select, label, progress, summary, .cursor, .unseen, .weight-editor, .spread > .note, [role=group].row";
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

type Context = CanvasRenderingContext2D;

function drawBox(
  context: Context,
  { left, top, right, bottom, width, height }: DOMRect,
  style: CSSStyleDeclaration,
): void {
  context.globalAlpha = Number(style.opacity);
  context.fillStyle = style.backgroundColor;
  context.fillRect(left, top, width, height);
  const sides = {
    top: [left, top, right, top],
    bottom: [left, bottom, right, bottom],
    left: [left, top, left, bottom],
    right: [right, top, right, bottom],
  };
  for (const [side, [x0, y0, x1, y1]] of Object.entries(sides)) {
    const border = (property: string) => style.getPropertyValue(`border-${side}-${property}`);
    if (!parseFloat(border("width"))) continue;
    Object.assign(context, { strokeStyle: border("color"), lineWidth: parseFloat(border("width")) });
    context.setLineDash(border("style") === "dashed" ? [4, 3] : []);
    context.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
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
    if (width) context.fillText(word, left + width / 2, top + height / 2 + 1, width + 1);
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
  if (element.matches(LEFT_OUT) || style.display === "none" || style.visibility === "hidden") return;
  drawBox(context, box, style);
  const backdrop = getComputedStyle(element, "::before");
  if (backdrop.content !== "none" && backdrop.position === "absolute") drawBox(context, box, backdrop);
  if (element instanceof HTMLInputElement && element.type === "text") {
    useFont(context, style);
    context.fillText(element.value, box.left + box.width / 2, box.top + box.height / 2);
  } else if (element instanceof HTMLCanvasElement || element instanceof SVGSVGElement) {
    if (!box.width || !box.height) return;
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

export async function figurePicture(figure: Element, background: string): Promise<HTMLCanvasElement> {
  const { left, top, width, height } = figure.getBoundingClientRect();
  const [across, down] = [width + 2 * MARGIN, height + 2 * MARGIN];
  const ratio = Math.min(PIXEL_RATIO, Math.sqrt(MOST_PIXELS / (across * down)));
  const canvas = Object.assign(document.createElement("canvas"), { width: across * ratio, height: down * ratio });
  const context = canvas.getContext("2d")!;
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
  return canvas;
}
