// The sequence as a tape: a column for each moment, and a row for the input, each context unit and each answer.
import {
  button,
  clamp,
  diverging,
  html,
  type Painter,
  panel,
  plane,
  type Point,
  range,
  stepper,
  subscript,
  tool,
} from "#kit";
import type { Moments } from "../../api/models/temporal.ts";
import type { ElmanStage } from "./settings.ts";

const NARROW = 620;
const NARROW_MOMENTS = 10;
const HEADING = 25;

export type Tape = ReturnType<typeof readTape>;

export function readTape(stage: ElmanStage) {
  const { task, delay, model, hiddenUnits, wiped } = stage.shown;
  const name = task === "latch" ? "pulses" : "bits";
  const inputs = stage.shown[name].slice(0, stage.width < NARROW ? NARROW_MOMENTS : undefined);
  const contextUnits = model === "elman" ? hiddenUnits : 1;
  const rows = inputs.map((input) => [input]);
  const contexts = range(wiped + 1).map((time) => (time === wiped ? Array<number>(contextUnits).fill(0) : null));
  const found = stage.probe<Moments>("moments", { inputs: rows, contexts });
  const fits =
    found?.outputs.length === rows.length &&
    found.context[0].length === contextUnits &&
    found.hidden[0].length === hiddenUnits;
  const chosen = stage.local("chosen", { time: 5, unit: 0 });
  return {
    name,
    inputs,
    contextUnits,
    targets: tool<number[]>("sequence", { task, delay, inputs }),
    moments: fits ? found : undefined,
    plain: stage.probe<{ outputs: number[][] }>("predict", { inputs: rows }, { run: "plain" })?.outputs,
    chosen,
    time: Math.min(chosen.time, inputs.length - 1),
    unit: Math.min(chosen.unit, hiddenUnits - 1),
  } as const;
}

/** The first input stays as it is, since every training sequence opens with it. */
function flip(stage: ElmanStage, { name }: Tape, time: number) {
  const next = (input: number) => (name === "bits" ? -input : ((input + 2) % 3) - 1);
  if (time > 0)
    void stage.set({ [name]: stage.settings[name].map((input, at) => (at === time ? next(input) : input)) });
}

interface Band {
  title: string;
  /** `[row][moment]`. */
  rows: (number | undefined)[][];
  rowHeight: number;
  /** Whether each sign is checked against the target. */
  judged?: boolean;
}

function drawBand(painter: Painter, { title, rows, rowHeight, judged }: Band, top: number, targets: number[]) {
  const { palette, context } = painter;
  const width = painter.width / targets.length;
  const at = (time: number, down: number): Point => [time, -down];
  painter.text(at(0, top + HEADING / 2 + 1), title, { align: "left", colour: palette.muted, offset: [6, 0] });
  rows.forEach((values, row) =>
    values.forEach((value, time) => {
      if (value === undefined) return;
      const down = top + HEADING + row * rowHeight;
      const [y, height] = [painter.y(-down), painter.y(-rowHeight) - painter.y(0)];
      context.fillStyle = diverging(palette, value);
      context.fillRect(time * width + 1.5, y + 0.5, width - 3, height - 1);
      const centre = at(time + 0.5, down + rowHeight / 2);
      if (judged && value * targets[time] <= 0) {
        painter.circle(centre, 9, { fill: palette.paper, width: 0 });
        painter.text(centre, "×", { colour: palette.bad, size: 18, bold: true });
      } else if (rows.length === 1) {
        const ink = Math.abs(value) > 0.6 ? palette.paper : palette.ink;
        const [x, middle] = [painter.x(centre[0]), painter.y(centre[1])];
        const sign = () => {
          if (value === 0) return;
          context.moveTo(x - 5, middle);
          context.lineTo(x + 5, middle);
          if (value < 0) return;
          context.moveTo(x, middle - 5);
          context.lineTo(x, middle + 5);
        };
        painter.path(sign, { colour: ink });
      }
    }),
  );
}

export function tapePanel(stage: ElmanStage, tape: Tape) {
  const { t, palette } = stage;
  const { inputs, targets, moments, plain, contextUnits, chosen, time } = tape;
  const { model, task, delay, wiped } = stage.shown;
  const column = (rows: number[][] | undefined, unit = 0) => inputs.map((_, at) => rows?.[at]?.[unit]);
  const contextTitle = contextUnits > 1 ? `${subscript("c", 1)}…${subscript("c", contextUnits)}` : "c";
  const bands: Band[] = [
    { title: t("tape.input"), rows: [inputs], rowHeight: 44 },
    {
      title: t(`tape.context.${model}`, { units: contextTitle }),
      rows: range(contextUnits).map((unit) => column(moments?.context, unit)),
      rowHeight: 72 / contextUnits,
    },
    { title: t(`tape.target.${task}`, { delay }), rows: [targets], rowHeight: 26 },
    {
      title: t("tape.own", { model: t(`choice.model.${model}`) }),
      rows: [column(moments?.outputs)],
      rowHeight: 26,
      judged: true,
    },
    { title: t("score.plain"), rows: [column(plain)], rowHeight: 26, judged: true },
  ];
  const tops = bands.reduce(
    (tops, band) => [...tops, tops[tops.length - 1] + HEADING + band.rows.length * band.rowHeight],
    [0],
  );
  const height = tops[bands.length] + 5;

  function draw(painter: Painter) {
    bands.forEach((band, index) => drawBand(painter, band, tops[index], targets));
    const frame = (moment: number, band: number, dash?: number[]) => {
      const [top, bottom] = [-tops[band] - HEADING, -tops[band + 1]];
      const corners = [
        [moment, top],
        [moment + 1, top],
        [moment + 1, bottom],
        [moment, bottom],
        [moment, top],
      ];
      painter.line(corners, { colour: palette.ink, width: 2.5, dash });
    };
    bands.forEach((_, band) => frame(time, band));
    if (task === "echo" && time >= delay) frame(time - delay, 0, [3, 6]);
    if (wiped) painter.text([wiped + 0.5, -tops[1] - HEADING - 36], "0", { bold: true, size: 18 });
  }
  function onTap([across, up]: Point) {
    chosen.time = clamp(Math.floor(across), 0, inputs.length - 1);
    if (-up < tops[1]) flip(stage, tape, chosen.time);
  }
  const wrong = (rows?: number[][]) => targets.filter((target, at) => !(target * (rows?.[at]?.[0] ?? 0) > 0)).length;
  const label = t("tape.label", { count: inputs.length, own: wrong(moments?.outputs), plain: wrong(plain) });
  const tools = html`${stepper({
    value: time,
    min: 0,
    max: inputs.length - 1,
    text: `t = ${time + 1}`,
    less: t("tape.earlier"),
    more: t("tape.later"),
    onChange: (to) => (chosen.time = to),
  })}
  ${button({ label: t("tape.flip"), kind: "quiet", disabled: time === 0, onClick: () => flip(stage, tape, time) })}
  ${button({
    label: t("tape.wipe"),
    kind: "quiet",
    disabled: time === 0,
    pressed: time > 0 && wiped === time,
    onClick: () => stage.set({ wiped: wiped === time ? 0 : time }),
  })}`;
  return panel(
    stage,
    { name: "tape", title: t("tape.title"), tools },
    plane({
      label,
      x: [0, inputs.length],
      y: [-height, 0],
      aspect: Math.max(240, stage.width - 40) / height,
      axes: false,
      draw,
      onTap,
    }),
  );
}
