// The latest mistakes as a strip of film: the point that was wrong, and the line before and after it.
import { canvas, formatCount, html, type Painter, panel, range } from "#kit";
import type { WeightTrail } from "../../api/models/linear.ts";
import { clip, shade, square } from "../../views/half-plane.ts";
import { shownAt, SPAN } from "./places.ts";
import type { PerceptronStage } from "./settings.ts";

function drawMistake(painter: Painter, points: number[][], after: number[], before?: number[]): void {
  const { muted, bad } = painter.palette;
  const line = { w: after.slice(0, 2), b: after[2] };
  for (const fires of [false, true]) shade(painter, clip(square(SPAN), line, fires), fires, 1.2);
  if (before) painter.boundary(before.slice(0, 2), before[2], { colour: muted, width: 1, dash: [3, 3] });
  painter.boundary(line.w, line.b);
  for (const point of points) painter.mark(shownAt(point), { class: point[2], size: 3.5 });
  if (!before) return;
  // The change is a multiple of (x, 1), which gives the point away.
  const change = after.map((weight, place) => weight - before[place]);
  painter.circle(shownAt([change[0] / change[2], change[1] / change[2]]), 7.5, { colour: bad });
}

export function mistakesPanel(stage: PerceptronStage) {
  const { t } = stage;
  const { points } = stage.shown;
  const { updates = [], weights = [] } = stage.probe<WeightTrail>("trail") ?? {};
  const count = stage.width < 620 ? 4 : stage.width < 1000 ? 8 : 11;
  const frame = (place: number) => {
    const [mistake, after] = [updates[place], weights[place]];
    // A long trail is thinned, and then the entry before is not the mistake before.
    const before = updates[place - 1] === mistake - 1 ? weights[place - 1] : undefined;
    const picture = canvas({
      label: "",
      x: SPAN,
      y: SPAN,
      depends: [points, String(after), String(before)],
      draw: (painter) => after && drawMistake(painter, points, after, before),
    });
    return html`<div>${picture}<span class="note">${after && `k = ${formatCount(mistake)}`}</span></div>`;
  };
  return panel(
    stage,
    { name: "mistakes", title: t("mistakes.title") },
    html`<div class="perceptron-film" role="img" aria-label=${t("mistakes.label")}>
      ${range(count, Math.max(1, updates.length - count)).map(frame)}
    </div>`,
  );
}
