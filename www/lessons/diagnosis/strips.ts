// Every held-out case side by side, and what each method made of it.
import {
  button,
  canvas,
  classColour,
  clamp,
  followPointer,
  formatPercent,
  html,
  legend,
  type Painter,
  panel,
  shareOf,
  slider,
} from "#kit";
import {
  answersOf,
  caseOf,
  classNames,
  type DiagnosisStage,
  heldOut,
  majorityOf,
  METHODS,
  scoresOf,
} from "./settings.ts";

/** The held-out rows, class by class. */
function orderOf(stage: DiagnosisStage): number[] {
  const labels = heldOut(stage)?.labels ?? [];
  return [...labels.keys()].sort((a, b) => labels[a] - labels[b]);
}

export function baselineOf(stage: DiagnosisStage): number | undefined {
  const [labels, majority] = [heldOut(stage)?.labels, majorityOf(stage)];
  return labels && majority !== undefined
    ? labels.filter((label) => label === majority).length / labels.length
    : undefined;
}

/** Moves on to the next case about which the methods differ, if there is one. */
export async function nextDisagreement(stage: DiagnosisStage): Promise<void> {
  const ask = (run: string) => stage.ask<{ classes: number[] }>("predict", { set: "test" }, run);
  const [answers, order] = [await Promise.all(METHODS.map(ask)), orderOf(stage)];
  const after = order.indexOf(caseOf(stage)) + 1;
  const differ = (row: number) => answers.some(({ classes }) => classes[row] !== answers[0].classes[row]);
  await stage.set({ case: [...order.slice(after), ...order].find(differ) ?? caseOf(stage) });
}

export function stripsPanel(stage: DiagnosisStage) {
  const { t, palette } = stage;
  const [labels, order, majority] = [heldOut(stage)?.labels ?? [], orderOf(stage), majorityOf(stage)];
  const [place, last] = [Math.max(0, order.indexOf(caseOf(stage))), Math.max(0, order.length - 1)];
  const choose = (to: number) => order.length && stage.set({ case: order[clamp(to, 0, last)] });

  const strip = (name: string, answers: readonly number[] | undefined, score?: unknown) => {
    const draw = ({ context, width, height }: Painter) => {
      const each = width / order.length;
      for (const [column, row] of order.entries()) {
        const answer = answers?.[row];
        if (answer === undefined) continue;
        // A mistake hangs below the band, so that it shows without colour too.
        const [top, depth] = name === "truth" ? [0, 1] : answer === labels[row] ? [0, 0.55] : [0.62, 0.38];
        const [from, to] = [Math.round(column * each), Math.round((column + 1) * each)];
        context.fillStyle = classColour(palette, answer);
        if (to > from || each > 0.25) context.fillRect(from, top * height, Math.max(1, to - from), depth * height);
      }
    };
    const picture = canvas({ label: "", height: name === "truth" ? 14 : 36, depends: [answers, labels], draw });
    return html`<div class="diagnosis-strip">
      <div><b>${t(`method.${name}`)}</b><span>${score}</span></div>
      ${picture}
    </div>`;
  };
  const methodStrip = (method: (typeof METHODS)[number]) => {
    const [answers, test, train] = [
      answersOf(stage, method),
      scoresOf(stage, method),
      scoresOf(stage, method, "train"),
    ];
    const score = html`<span class="note">${t("strips.train", { share: formatPercent(train?.accuracy) })}</span>
      <b data-score=${method}>${formatPercent(test?.accuracy)}</b>`;
    return strip(method, answers, score);
  };
  const scrub = (down: PointerEvent) => {
    const box = down.currentTarget as Element;
    const move = (event: PointerEvent) => choose(Math.floor(shareOf(event, box)[0] * order.length));
    followPointer(down, move);
    if (down.pointerType === "mouse") move(down);
  };
  const tap = (event: MouseEvent) =>
    choose(Math.floor(shareOf(event, event.currentTarget as Element)[0] * order.length));
  const baseline = majority === undefined ? undefined : labels.map(() => majority);
  return panel(
    stage,
    { name: "cases", title: t("strips.title", { count: order.length }) },
    html`<div
      class="diagnosis-strips"
      role="img"
      aria-label=${t("strips.label")}
      data-picture
      @pointerdown=${scrub}
      @click=${tap}
    >
      ${strip("truth", labels)} ${METHODS.map(methodStrip)}
      ${strip("baseline", baseline, html`<b>${formatPercent(baselineOf(stage))}</b>`)}
      <span class="diagnosis-cursor" .style=${`left:${(100 * (place + 0.5)) / (last + 1)}%`}></span>
    </div>`,
    legend(classNames(stage).map((label, kind) => ({ label, class: kind }))),
    html`<p class="note">${t("strips.note")}</p>
      <div class="diagnosis-chooser">
        ${slider({ label: t("case.choose"), value: place + 1, min: 1, max: Math.max(2, last + 1), step: 1, onChange: (to) => choose(to - 1) })}
        ${button({ label: t("case.previous"), icon: "back", bare: true, onClick: () => choose(place - 1) })}
        ${button({ label: t("case.next"), icon: "next", bare: true, onClick: () => choose(place + 1) })}
        ${button({ label: t("case.disagree"), onClick: () => nextDisagreement(stage) })}
      </div>`,
  );
}
