// Where the outputs of tanh neurons lie. At either end the slope is nearly zero, and a neuron hardly learns.
import { canvas, formatPercent, html, type Painter, panel, type Range, type Stage, type Surface } from "#kit";

const BINS = 20;
/** Beyond this, the slope of tanh is under a fiftieth of its best. */
const SATURATED = 0.99;

/** Over the hidden neurons of a network with one input, as that runs through `x`. */
export function saturationOf<Settings>(stage: Stage<Settings>, x: Range) {
  const hidden = stage.probe<Surface>("surface", { x, size: 40, layers: true })?.layers?.slice(1, -1) ?? [];
  const outputs = hidden.flat().flatMap((values) => [...values]);
  return { outputs, share: outputs.filter((output) => Math.abs(output) > SATURATED).length / outputs.length };
}

export function saturationPanel<Settings>(stage: Stage<Settings>, { outputs, share }: ReturnType<typeof saturationOf>) {
  const { t } = stage;
  const text = t("saturation.share", { share: formatPercent(share, 0) });
  const draw = (painter: Painter) => {
    const { palette, width, height } = painter;
    // The first and last bars hold only the saturated outputs.
    const counts = new Array<number>(BINS + 2).fill(0);
    for (const output of outputs)
      counts[Math.abs(output) > SATURATED ? (output < 0 ? 0 : BINS + 1) : 1 + Math.floor(((output + 1) / 2) * BINS)]++;
    const [tallest, pitch, floor] = [Math.max(...counts, 1), width / counts.length, height - 18];
    counts.forEach((count, bin) => {
      const fill = bin === 0 || bin > BINS ? palette.bad : palette.positive;
      const tall = Math.max(1, (count / tallest) * floor);
      painter.path((context) => context.rect(bin * pitch + 1, floor - tall, pitch - 2, tall), { fill, width: 0 });
    });
    ["−1", "0", "1"].forEach((tick, place) =>
      painter.text([pitch / 2 + ((width - pitch) * place) / 2, height - 7], tick, { colour: palette.muted, size: 12 }),
    );
  };
  return panel(
    stage,
    {
      name: "saturation",
      title: t("saturation.title"),
      tools: html`<span class=${share > 0.8 ? "bad" : "note"}>${text}</span>`,
    },
    canvas({ label: `${t("saturation.title")}: ${text}`, height: 70, draw }),
  );
}
