// Where the outputs of tanh neurons lie. At either end the slope is nearly zero, and a neuron hardly learns.
import { formatPercent, html, panel, type Range, type Stage, type Surface } from "#kit";

const BINS = 20;
/** Beyond this, the slope of tanh is under a fiftieth of its best. */
const SATURATED = 0.99;

/** Over the hidden neurons of a network with one input, as that runs through `x`. */
export function saturationOf<Settings>(stage: Stage<Settings>, x: Range) {
  const hidden = stage.probe<Surface>("surface", { x, size: 40, layers: true })?.layers?.slice(1, -1) ?? [];
  // The first and last bins hold only the saturated outputs.
  const counts = new Array<number>(BINS + 2).fill(0);
  for (const outputs of hidden.flat())
    for (const output of outputs)
      counts[Math.abs(output) > SATURATED ? (output < 0 ? 0 : BINS + 1) : 1 + Math.floor(((output + 1) / 2) * BINS)]++;
  return { counts, share: (counts[0] + counts[BINS + 1]) / counts.reduce((sum, count) => sum + count) };
}

export function saturationPanel<Settings>(stage: Stage<Settings>, { counts, share }: ReturnType<typeof saturationOf>) {
  const { t, palette } = stage;
  const text = t("saturation.share", { share: formatPercent(share, 0) });
  const tallest = Math.max(...counts, 1);
  const bars = (isSaturated: boolean) =>
    counts
      .map((count, bin) =>
        (bin === 0 || bin > BINS) === isSaturated
          ? `M${bin + 0.5} 50v${-Math.max(1, Math.round((50 * count) / tallest))}`
          : "",
      )
      .join("");
  return panel(
    stage,
    {
      name: "saturation",
      title: t("saturation.title"),
      tools: html`<span class=${share > 0.8 ? "bad" : "note"}>${text}</span>`,
    },
    html`<svg
        role="img"
        aria-label="${t("saturation.title")}: ${text}"
        width="100%"
        height="50"
        viewBox="0 0 ${counts.length} 50"
        preserveAspectRatio="none"
        stroke-width="0.85"
      >
        <path d=${bars(false)} stroke=${palette.positive} />
        <path d=${bars(true)} stroke=${palette.bad} />
      </svg>
      <div class="row spread note" aria-hidden="true"><span>−1</span><span>0</span><span>1</span></div>`,
  );
}
