// The energy as ground, and the state as a ball that rolls down it.
import { formatNumber, padded, type Painter, plane } from "#kit";
import { inspection, storedPatterns } from "./figure.ts";
import { chosenOf, type HopfieldStage, UNITS } from "./settings.ts";

const BALL = 9;

export function energy(stage: HopfieldStage) {
  const { t, palette, shown } = stage;
  const [now, stored] = [inspection(stage), storedPatterns(stage)];
  const { traceSteps = [], traceEnergies = [] } = now ?? {};
  const steps = Math.max(stage.status()!.steps, traceSteps.at(-1) ?? 0);
  const span = Math.max(steps, shown.update === "synchronous" ? 4 : 2 * UNITS);
  const [x, y] = [padded([0, span], 0.05), padded([...traceEnergies, ...(stored?.energies ?? [])], 0.16)];
  const chosen = chosenOf(shown);
  const level = shown.drawn ? undefined : stored?.energies[chosen];

  const draw = (painter: Painter) => {
    if (!now) return;
    // A staircase: the energy holds until the next unit flips.
    const stairs = traceEnergies.flatMap((height, index) => [
      [index ? traceSteps[index] : x[0], height],
      [traceSteps[index + 1] ?? x[1], height],
    ]);
    painter.line([[x[0], y[0]], ...stairs, [x[1], y[0]]], { fill: palette.positive, width: 0, opacity: 0.16 });
    painter.line([...stairs.slice(0, -1), [steps, now.energy]], { colour: palette.positive, width: 2.5 });
    stairs.forEach((point, index) => {
      if (index && point[1] > stairs[index - 1][1] + 1e-9)
        painter.line([stairs[index - 1], point], { colour: palette.bad, width: 3 });
    });
    if (level !== undefined) {
      const colour = palette.good;
      painter.curve([level, level], { colour, width: 1.5, dash: [4, 5] });
      painter.text([0, level], t("energy.pattern", { number: chosen + 1 }), {
        colour,
        align: "left",
        offset: [0, -11],
      });
    }
    painter.path((path) => path.arc(painter.x(steps), painter.y(now.energy) - BALL - 1, BALL, 0, 2 * Math.PI), {
      fill: palette.ink,
      colour: palette.paper,
    });
  };
  const label = t("energy.label", { energy: formatNumber(now?.energy) });
  return plane({ label, x, y, aspect: stage.width >= 900 ? 2 : 1.3, axes: [t("energy.updates")], draw });
}
