// Two copies of the plant chase one set-point: one under the network, and one under a PID.
import {
  button,
  formatFixed,
  formatNumber,
  html,
  legend,
  type Painter,
  panel,
  plane,
  type Range,
  type Stroke,
} from "#kit";
import type { ControlInspection, ControlTrace } from "../../api/models/temporal.ts";
import { bars } from "../../views/bars.ts";
import { working } from "../../views/working.ts";
import type { ControlStage } from "./settings.ts";
import { learningLines, rangeAround } from "./shared.ts";
import { wiringPanel } from "./wiring.ts";

export const SAMPLES = 300;
export const CHANGE_AT = 110;
/** The plant runs at least this many samples past the student's last touch. */
const AFTERMATH = 100;
/** The room for the grip, to the right of the newest sample. */
const AHEAD = 24;

const last = (values: readonly number[]) => values[values.length - 1];

/** Acts on the plant, and keeps it running. */
async function intervene(stage: ControlStage, name: string, details: object) {
  // The edit goes first, so that the moves of a drag keep their order.
  await stage.edit(name, details, { replaces: name === "hold" });
  const { epoch, epochLimit } = stage.status()!;
  if (epochLimit - epoch < AFTERMATH) await stage.edit("configure", { epochs: epoch + 2 * AFTERMATH });
  if (stage.state === "paused" || stage.state === "ready") await stage.play();
}

function trace(painter: Painter, state: ControlInspection, name: ControlTrace, stroke: Stroke) {
  const first = state.time - state[name].length + 1;
  painter.line(
    state[name].map((value, index) => [first + index, value]),
    stroke,
  );
}

function trackingPanel(stage: ControlStage, state: ControlInspection | undefined, y: Range) {
  const { t, palette } = stage;
  const { time = 0, reach = 2, span = [-1, 1], held } = state ?? {};
  const shown = stage.width < 620 ? SAMPLES / 2 : SAMPLES;
  const end = Math.max(shown, time);
  const x: Range = [end - shown, end + AHEAD];
  const target = held ?? last(state?.setPoint ?? []) ?? 0;
  function draw(painter: Painter) {
    if (!state) return;
    const first = time - state.gain.length;
    state.gain.forEach((gain, index) => {
      const isChanged = gain !== 1 || state.load[index] !== 0;
      painter.context.fillStyle = palette.well;
      if (isChanged)
        painter.context.fillRect(painter.x(first + index), 0, painter.x(1) - painter.x(0) + 1, painter.height);
    });
    trace(painter, state, "setPoint", { colour: palette.muted, width: 8, opacity: 0.3 });
    painter.line(
      [
        [time, target],
        [x[1], target],
      ],
      { colour: palette.muted, width: 1.5, dash: [2, 5] },
    );
    trace(painter, state, "pid", { colour: palette.negative, dash: [6, 3], flat: true });
  }
  function drawNetwork(painter: Painter) {
    if (!state) return;
    trace(painter, state, "network", { colour: palette.positive, width: 2.5 });
    if (time > CHANGE_AT && (last(state.gain) !== 1 || last(state.load) !== 0)) {
      painter.text([Math.max(x[0], CHANGE_AT), y[1]], t("track.changed"), {
        align: "left",
        colour: palette.muted,
        size: 12,
        offset: [6, 12],
      });
    }
  }
  function drawInputs(painter: Painter) {
    if (!state) return;
    trace(painter, state, "pidInput", { colour: palette.negative, width: 1.5, dash: [6, 3], flat: true });
    trace(painter, state, "networkInput", { colour: palette.positive, width: 1.5 });
  }
  const hold = (value: number | null) => intervene(stage, "hold", { value });
  const grip = {
    at: [end + AHEAD / 2, target],
    label: t("track.set-point"),
    grip: true,
    onMove: ([, to]: readonly number[]) => hold(to),
  };
  const tools = html`${button({ label: t("track.kick"), onClick: () => intervene(stage, "kick", { size: (span[1] - span[0]) / 3 }) })}
  ${button({ label: t("track.programme"), kind: "quiet", disabled: held == null, onClick: () => hold(null) })}`;
  const isWide = stage.width > 900;
  return panel(
    stage,
    { name: "tracking", title: t("track.title"), tools },
    plane({
      label: t("track.label"),
      x,
      y,
      aspect: isWide ? 1.9 : 1.25,
      axes: [undefined, t("axis.output")],
      draw,
      layers: [{ draw: drawNetwork }],
      handles: [grip],
      onTap: ([, to]) => hold(to),
    }),
    legend([
      { label: t("track.set-point"), colour: palette.muted, line: true },
      { label: t("name.network"), colour: palette.positive, line: true },
      {
        label: `PID (${state?.pidGains.map((gain) => formatFixed(gain)).join(", ") ?? ""})`,
        colour: palette.negative,
        line: true,
        hollow: true,
      },
    ]),
    plane({
      label: t("axis.input"),
      x,
      y: [-1.1 * reach, 1.1 * reach],
      aspect: isWide ? 6 : 4,
      axes: [t("axis.time"), t("axis.input")],
      draw: drawInputs,
    }),
  );
}

function responsePanel(stage: ControlStage, state: ControlInspection | undefined, y: Range) {
  const { t, palette } = stage;
  const reach = state?.reach ?? 2;
  function draw(painter: Painter) {
    if (!state?.response || !state.learning) return;
    const [target, input] = [last(state.setPoint), last(state.networkInput)];
    painter.line(
      [
        [-reach, target],
        [reach, target],
      ],
      { colour: palette.muted, width: 8, opacity: 0.3 },
    );
    painter.curve(state.response.plant, { width: 1.5, dash: [4, 4] });
    painter.curve(state.response.network, { colour: palette.positive, width: 2.5 });
    painter.arrow([input, state.learning.predicted], [input, y[0]], { colour: palette.positive, width: 1.5 });
    painter.mark([input, state.learning.predicted], { colour: palette.positive, size: 6 });
  }
  const lines = state?.learning && [
    {
      says: t("rule.choose"),
      sum: html`r = ${formatFixed(last(state.setPoint), 3)} ⇒ <b>u = ${formatFixed(last(state.networkInput), 3)}</b>`,
    },
    ...learningLines(stage, state.learning),
  ];
  return panel(
    stage,
    { name: "rule", title: t("response.title") },
    plane({ label: t("response.label"), x: [-reach, reach], y, aspect: stage.width > 900 ? 2.4 : 1.8, draw }),
    legend([
      { label: t("response.network"), colour: palette.positive, line: true },
      { label: t("response.plant"), colour: palette.ink, line: true, hollow: true },
    ]),
    working(lines ?? undefined, t("rule.waiting"), 4),
  );
}

export function trackFigure(stage: ControlStage) {
  const { t, palette } = stage;
  const state = stage.probe<ControlInspection>("inspect", undefined, { run: "control" });
  const [low, high] = state?.span ?? [-1, 1];
  const y = rangeAround([low - 0.08 * (high - low), high + 0.08 * (high - low)]);
  const errors = stage.status()?.measures.slice(0, 2) ?? [];
  const worst = Math.max(1e-9, ...errors.map((error) => error ?? 0));
  const scores = errors.map((error, index) => ({
    label: index ? "PID" : t("name.network"),
    share: (error ?? 0) / worst,
    text: formatNumber(error, 2),
    colour: index ? palette.negative : palette.positive,
  }));
  return html`<div class="columns wide-first">
    <div class="stack">
      ${trackingPanel(stage, state, y)} ${panel(stage, { name: "errors", title: t("track.error") }, bars(scores))}
    </div>
    <div class="stack">${wiringPanel(stage, state?.learning)} ${responsePanel(stage, state, y)}</div>
  </div>`;
}
