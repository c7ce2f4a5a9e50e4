import {
  canvas,
  formatCount,
  formatNumber,
  html,
  legend,
  mix,
  type Painter,
  panel,
  plane,
  type Range,
  type Rows,
  type Surface,
} from "#kit";
import type { Experiment } from "../../views/experiment/findings.ts";
import { type FitSettings, type FitStage, planOf, readings, VALIDATION_ROWS, weightCount } from "./settings.ts";

export const X_RANGE: Range = [190, 810];
const LINE = { x: X_RANGE, size: 240 };
/** Samples for each weight, as the course advises. */
const ENOUGH = [5, 10];
const TEST_ROWS = 300;

const pointsOf = (rows?: Rows) => rows?.inputs.map(([x], row) => [x, rows.targets![row][0]]) ?? [];

export function fitPanel(stage: FitStage) {
  const { t, palette } = stage;
  const rows = (set: string, run?: string) => stage.probe<Rows>("rows", { set }, { run, refresh: "edit" });
  const sets = [rows("train"), rows("validation"), rows("test", "early")];
  const [train, validation, law] = sets.map(pointsOf);
  const [fit, earlyFit] = ["main", "early"].map((run) => stage.probe<Surface>("surface", LINE, { run })?.outputs[0]);
  const showsEarly = !stage.shown.stopEarly && stage.status("early")?.stopped === "validation";
  // Many points would bury the curve, and the curve would hide a few.
  const isCrowded = train.length > 60;
  const drawTrain = (painter: Painter) =>
    train.forEach((point) => painter.mark(point, { colour: palette.positive, size: isCrowded ? 3 : 6.5 }));
  const drawReadings = (painter: Painter) => {
    for (const point of validation)
      painter.mark(point, { class: 3, colour: palette.negative, size: 3, hollow: true, opacity: 0.6 });
    painter.line(law, { colour: palette.muted, width: 1.5, dash: [2, 5] });
  };
  const drawFit = (painter: Painter) => {
    if (fit && law.length) {
      const fitted = Array.from(fit, (y, place) => [
        X_RANGE[0] + ((X_RANGE[1] - X_RANGE[0]) * place) / (fit.length - 1),
        y,
      ]);
      const overLaw = fitted.filter(([x]) => x >= law[0][0] && x <= law.at(-1)![0]);
      painter.line([...law, ...overLaw.reverse()], { fill: palette.bad, width: 0, opacity: 0.18 });
    }
    if (showsEarly && earlyFit) painter.curve(earlyFit, { colour: palette.good, width: 2.5, dash: [9, 6] });
    if (fit) painter.curve(fit, { width: 3 });
  };
  const layers = [{ depends: sets, draw: drawTrain }, { draw: drawFit }];
  return panel(
    stage,
    { name: "fit", title: t("fit.title") },
    plane({
      label: t("fit.label"),
      x: X_RANGE,
      y: [-1.7, 1.7],
      aspect: stage.width > 900 ? 1.7 : stage.width < 620 ? 1.2 : 1.06,
      axes: [t("fit.x")],
      depends: sets,
      draw: drawReadings,
      layers: isCrowded ? layers : layers.reverse(),
    }),
    legend([
      { label: t("set.train"), colour: palette.positive },
      { label: t("set.validation"), class: 3, colour: palette.negative, hollow: true },
      { label: t("fit.network"), colour: palette.ink, line: true },
      { label: t("fit.law"), colour: palette.muted, line: true, hollow: true },
      { label: t("fit.miss"), class: 0, colour: mix(palette.paper, palette.bad, 0.25) },
      ...(stage.shown.stopEarly ? [] : [{ label: t("fit.early"), colour: palette.good, line: true, hollow: true }]),
    ]),
  );
}

export function rulePanel(stage: FitStage) {
  const { t, settings } = stage;
  const [weights, { samples }] = [weightCount(settings), settings];
  const ratio = samples / weights;
  const text = t("rule.count", { samples: formatCount(samples), weights, ratio: formatNumber(ratio, 2) });
  const draw = (painter: Painter) => {
    const { palette } = painter;
    const at = (value: number, height = 0) => [Math.min(1.6, Math.max(-1.3, Math.log10(value))), height];
    painter.line([at(0.01), at(100)], { colour: palette.line, width: 8 });
    painter.line(
      ENOUGH.map((end) => at(end)),
      { colour: palette.good, width: 8 },
    );
    for (const tick of [0.1, 1, ...ENOUGH])
      painter.text(at(tick, -0.72), String(tick), { colour: palette.muted, size: 12 });
    painter.mark(at(ratio, 0.15), { class: 4, colour: ratio < ENOUGH[0] ? palette.bad : palette.ink, size: 9 });
  };
  return panel(
    stage,
    { name: "rule", title: t("rule.title"), tools: html`<span class="note">${text}</span>` },
    canvas({ label: text, height: 44, x: [-1.42, 1.72], y: [-1.1, 0.9], draw }),
  );
}

/** Each seed draws its own readings and its own starting weights, and is scored on readings that it never saw. */
export function sweepOf(stage: FitStage): Experiment {
  const { t, shown } = stage;
  const { sweep } = shown;
  const values = {
    samples: [0.25, 0.5, 1, 2, ...ENOUGH].map((ratio) => Math.max(2, Math.round(ratio * weightCount(shown)))),
    hiddenUnits: [1, 2, 3, 5, 10, 20],
    decay: [0, 0.0001, 0.001, 0.003, 0.01, 0.1],
    noise: [0.02, 0.05, 0.1, 0.25, 0.5],
  }[sweep];
  const cells = [...new Set(values)].map((value) => {
    const plan = (seed: number) => {
      const own: FitSettings = { ...shown, [sweep]: value, seed };
      const validation = own.stopEarly ? readings(own, "validation", VALIDATION_ROWS) : undefined;
      return { ...planOf(own), validation, test: readings(own, "test", TEST_ROWS) };
    };
    const ratio = formatNumber(value / weightCount(shown), 2);
    return {
      labels: [sweep === "samples" ? t("sweep.ratio", { samples: value, ratio }) : String(value)],
      plan,
      current: shown[sweep] === value,
      onPick: () => stage.set({ [sweep]: value }),
    };
  });
  return { factors: [t(`setting.${sweep}`)], cells, seeds: shown.seeds };
}
