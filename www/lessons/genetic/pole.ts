// A trial of the fittest neuron: a pole on a cart, as a film and as the trace that it leaves.
import { button, clamp, formatFixed, html, type Painter, panel, plane, type Point } from "#kit";
import { box } from "../../views/marks.ts";
import type { GeneticStage } from "./settings.ts";

interface Trial {
  tick: number;
  /** The cart's place, the pole's angle and the push. */
  states: number[][];
}

const TRACK_END = 2.4;
const POLE = 1.5;
const FURTHEST_LEAN = 0.5;
const TICKS_A_GHOST = 5;
const FULL_SECONDS = 10;

const tipOf = ([place, angle]: Point) => [place + POLE * Math.sin(angle), POLE * Math.cos(angle)];

function drawCart(painter: Painter, state: Point, fell: boolean): void {
  const { ink, positive, negative, bad, paper } = painter.palette;
  const [place, , push = 0] = state;
  painter.line(box(place - 0.3, place + 0.3, -0.22, 0), { fill: ink });
  for (const side of [-0.18, 0.18])
    painter.circle([place + side, -0.24], painter.x(0.07) - painter.x(0), { fill: paper });
  painter.line([[place, 0], tipOf(state)], { colour: fell ? bad : positive, width: 7 });
  painter.arrow([place, -0.48], [place + push / 10, -0.48], { colour: negative, width: 3 });
}

const filmOf = (stage: GeneticStage) => stage.local("film", { began: -Infinity });

export const watchTrial = (stage: GeneticStage) => (filmOf(stage).began = performance.now());

export function polePanel(stage: GeneticStage) {
  const { t, palette } = stage;
  const start = stage.local("start", { place: -1.2, angle: -0.2 });
  const film = filmOf(stage);
  const trial = stage.probe<Trial>("trial", { ...start }, { run: "pole" });
  const { tick = 1, states = [] } = trial ?? {};
  const frame = Math.floor((performance.now() - film.began) / 1000 / tick);
  const isShowing = frame < states.length;
  const [seconds, first] = [Math.min(frame, states.length) * tick, [start.place, start.angle]];
  const fell = !isShowing && seconds < FULL_SECONDS - tick / 2;
  if (isShowing) requestAnimationFrame(() => stage.redraw());

  const draw = (painter: Painter) => {
    const ends = [-TRACK_END - 0.3, TRACK_END + 0.3];
    painter.line(
      [
        [ends[0], -0.1],
        [ends[0], -0.32],
        [ends[1], -0.32],
        [ends[1], -0.1],
      ],
      { colour: palette.muted },
    );
    const past = states.slice(0, Math.min(frame, states.length));
    past.forEach(
      (state, index) =>
        index % TICKS_A_GHOST ||
        painter.line([[state[0], 0], tipOf(state)], { colour: palette.positive, opacity: 0.16 }),
    );
    painter.line([[first[0], 0], tipOf(first)], { colour: palette.muted, dash: [3, 5] });
    drawCart(painter, past.at(-1) ?? first, fell);
    painter.text([0, 2.05], t(fell ? "pole.fell" : "pole.up", { seconds: formatFixed(seconds, 1) }), {
      size: 16,
      bold: true,
      colour: fell ? palette.bad : palette.good,
    });
  };
  const watch = () => watchTrial(stage);
  const handles = [
    {
      at: tipOf(first),
      label: t("pole.lean"),
      onMove: ([x]: Point) => (start.angle = Math.asin(clamp((x - start.place) / POLE, -FURTHEST_LEAN, FURTHEST_LEAN))),
    },
    { at: [start.place, 0], label: t("pole.place"), onMove: ([x]: Point) => (start.place = clamp(x, -2, 2)) },
  ].map((handle) => ({ ...handle, grip: true, onDrop: watch }));
  const tools = button({
    label: t(isShowing ? "pole.skip" : "pole.watch"),
    icon: isShowing ? "step" : "play",
    kind: "quiet",
    onClick: () => (isShowing ? (film.began = -Infinity) : watch()),
  });
  return panel(
    stage,
    { name: "arena", title: t("pole.title"), tools },
    plane({ label: t("pole.label"), x: [-3, 3], y: [-0.8, 2.4], aspect: 6 / 3.2, axes: false, draw, handles }),
    html`<p class="note">${t("pole.note")}</p>`,
  );
}
