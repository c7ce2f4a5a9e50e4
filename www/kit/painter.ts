// Drawing on a canvas in the figure's own coordinates. Widths and sizes are in CSS pixels.
import { clamp } from "./format.ts";
import { classColour, type Palette } from "./palette.ts";
import { contours, type Field, fieldImage, lead, type Point, type Range } from "./pictures.ts";
import { sharpContext } from "./view.ts";

export interface Stroke {
  colour?: string;
  width?: number;
  dash?: number[];
  opacity?: number;
  /** Flat ends are far quicker to draw, where there are hundreds of dashes or short pieces. */
  flat?: boolean;
  /** Closes the line, and fills it. */
  fill?: string | CanvasGradient;
}

export interface Mark {
  /** Gives both the colour and the shape. */
  class?: number;
  colour?: string;
  /** The radius. */
  size?: number;
  /** As for a test point. */
  hollow?: boolean;
  opacity?: number;
}

/** Square, circle, triangle, diamond and inverted triangle, as SVG paths of radius about 1. */
export const CLASS_SHAPES = [
  "M-.88-.88h1.76v1.76h-1.76z",
  "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0z",
  "M0-1.3 1.2.85H-1.2z",
  "M0-1.25 1.25 0 0 1.25-1.25 0z",
  "M0 1.3 1.2-.85H-1.2z",
];
const FIELD_STRENGTH = 0.5;
/** Pixels past the edge at which a wild coordinate is cut off. */
const FAR = 1e5;

let shapes: Path2D[] | undefined;

export type Box = Pick<DOMRect, "left" | "top" | "width" | "height">;

/** `roundRect` is newer than the oldest tablets that we run on. */
export function traceRounded(path: CanvasPath, { left, top, width, height }: Box, radius: number): void {
  const [right, bottom] = [left + width, top + height];
  path.moveTo(left + width / 2, top);
  path.arcTo(right, top, right, bottom, radius);
  path.arcTo(right, bottom, left, bottom, radius);
  path.arcTo(left, bottom, left, top, radius);
  path.arcTo(left, top, right, top, radius);
  path.closePath();
}

export class Painter {
  readonly context: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  readonly fontFamily: string;

  /** Without ranges, coordinates are pixels from the top left. `shown` is the canvas whose size it takes. */
  constructor(
    canvas: HTMLCanvasElement,
    readonly palette: Palette,
    private readonly xRange?: Range,
    private readonly yRange?: Range,
    readonly shown = canvas,
  ) {
    ({
      context: this.context,
      width: this.width,
      height: this.height,
      fontFamily: this.fontFamily,
    } = sharpContext(canvas, shown));
  }

  x(value: number): number {
    const [from, to] = this.xRange ?? [0, this.width];
    return clamp(((value - from) / (to - from)) * this.width, -FAR, FAR);
  }

  y(value: number): number {
    const [from, to] = this.yRange ?? [this.height, 0];
    return clamp(((to - value) / (to - from)) * this.height, -FAR, FAR);
  }

  /** Strokes whatever `trace` adds to the path, in pixels. */
  path(
    trace: (context: CanvasRenderingContext2D) => void,
    { colour, width = 2, dash = [], opacity = 1, flat, fill }: Stroke = {},
  ): void {
    const { context } = this;
    context.beginPath();
    trace(context);
    context.strokeStyle = colour ?? this.palette.ink;
    context.lineWidth = width;
    context.globalAlpha = opacity;
    if (dash.length) context.setLineDash(dash);
    if (fill) {
      context.fillStyle = fill;
      context.closePath();
      context.fill();
    }
    if (flat) context.lineCap = "butt";
    if (width) context.stroke();
    if (flat) context.lineCap = "round";
    if (dash.length) context.setLineDash([]);
    context.globalAlpha = 1;
  }

  line(points: readonly Point[], stroke?: Stroke): void {
    this.path((context) => points.forEach(([x, y]) => context.lineTo(this.x(x), this.y(y))), stroke);
  }

  /** Values evenly spaced from the left edge to the right. */
  curve(values: ArrayLike<number>, stroke?: Stroke): void {
    this.path((context) => {
      for (let index = 0; index < values.length; index++)
        context.lineTo((index / (values.length - 1)) * this.width, this.y(values[index]));
    }, stroke);
  }

  /** The whole line on which `w · point + b` is zero. */
  boundary([across, up]: Point, bias: number, stroke?: Stroke): void {
    const steep = Math.abs(across) > Math.abs(up);
    const ends = (steep ? this.yRange : this.xRange) ?? [];
    if (across || up)
      this.line(
        ends.map((end) => (steep ? [-(up * end + bias) / across, end] : [end, -(across * end + bias) / up])),
        stroke,
      );
  }

  arrow(from: Point, to: Point, stroke: Stroke = {}): void {
    const [x, y] = [this.x(to[0]), this.y(to[1])];
    const [across, down] = [x - this.x(from[0]), y - this.y(from[1])];
    const [angle, barb] = [Math.atan2(down, across), Math.min(Math.hypot(across, down), 6 + 2 * (stroke.width ?? 2))];
    this.line([from, to], stroke);
    const head = (context: CanvasRenderingContext2D) =>
      [-0.45, 0, 0.45].forEach((turn) =>
        context.lineTo(x - (turn && barb * Math.cos(angle + turn)), y - (turn && barb * Math.sin(angle + turn))),
      );
    this.path(head, { ...stroke, dash: [] });
  }

  circle([x, y]: Point, radius: number, stroke?: Stroke): void {
    this.path((context) => context.arc(this.x(x), this.y(y), Math.max(0, radius), 0, 2 * Math.PI), stroke);
  }

  mark(
    [x, y]: Point,
    { class: kind = 1, colour = classColour(this.palette, kind), size = 5, hollow, opacity = 1 }: Mark = {},
  ): void {
    const { context, palette } = this;
    const shape = (shapes ??= CLASS_SHAPES.map((path) => new Path2D(path)))[kind % CLASS_SHAPES.length];
    context.save();
    context.translate(this.x(x), this.y(y));
    context.scale(size, size);
    context.globalAlpha = opacity;
    context.fillStyle = hollow ? palette.paper : colour;
    context.strokeStyle = hollow ? colour : palette.paper;
    context.lineWidth = clamp(size / 4, hollow ? 1.5 : 1, 2) / size;
    context.fill(shape);
    context.stroke(shape);
    context.restore();
  }

  /** With a halo, so that it can be read over anything. `offset` is in pixels. */
  text(
    [x, y]: Point,
    text: string,
    { colour = this.palette.ink, align = "center" as CanvasTextAlign, size = 13, bold = false, offset = [0, 0] } = {},
  ): void {
    const { context } = this;
    const font = `${bold ? 700 : 500} ${size}px ${this.fontFamily}`;
    Object.assign(context, {
      font,
      textAlign: align,
      textBaseline: "middle",
      fillStyle: colour,
      strokeStyle: this.palette.paper,
      lineWidth: 3,
    });
    context.strokeText(text, this.x(x) + offset[0], this.y(y) + offset[1]);
    context.fillText(text, this.x(x) + offset[0], this.y(y) + offset[1]);
  }

  /** Fills the canvas. */
  field(field: Field, strength = FIELD_STRENGTH): void {
    this.context.drawImage(fieldImage(field, this.palette, strength), 0, 0, this.width, this.height);
  }

  /** Where a grid of `size` cells across, filling the canvas, crosses `level`, or each of several that rise. */
  contour(values: ArrayLike<number>, size: number, level: number | number[], stroke?: Stroke): void {
    const [ends, { width, height }] = [contours(values, size, [level].flat()), this];
    const trace = (context: CanvasRenderingContext2D) => {
      for (let at = 0; at < ends.length; at += 4) {
        context.moveTo(ends[at] * width, ends[at + 1] * height);
        context.lineTo(ends[at + 2] * width, ends[at + 3] * height);
      }
    };
    this.path(trace, { ...stroke, flat: true });
  }

  /** The borders between a field's classes. */
  borders(
    { size, outputs = [], range: [low, high] = [-1, 1] }: Field,
    stroke: Stroke = { width: 1.5, opacity: 0.55 },
  ): void {
    if (outputs.length === 1) return this.contour(outputs[0], size, (low + high) / 2, stroke);
    outputs.slice(1).forEach((values, index) =>
      this.contour(
        new Float32Array(values.length).map((_, cell) => lead(outputs, index + 1, cell)),
        size,
        0,
        stroke,
      ),
    );
  }
}
