// Every held-out case side by side, and what each method made of it.
import {
  arrowOf,
  canvas,
  classColour,
  followPointer,
  formatPercent,
  html,
  inParts,
  legend,
  panel,
  shareOf,
} from "#kit";
import { goToPlace, orderOf } from "./cases.ts";
import {
  answersOf,
  baselineOf,
  caseOf,
  classNames,
  type DiagnosisStage,
  heldOut,
  METHODS,
  scoresOf,
} from "./settings.ts";

/** Of a strip with the gap under it, in pixels. lesson.css has the same. */
const ROW = 40;
const LONG_JUMP = 20;
const CASES_AT_ONCE = 150;

export function stripsPanel(stage: DiagnosisStage) {
  const { t, palette } = stage;
  const [labels, order] = [heldOut(stage)?.labels, orderOf(stage)];
  const strips = [labels, ...METHODS.map((method) => answersOf(stage, method))];
  const place = Math.max(0, order.indexOf(caseOf(stage)));

  const draw = inParts(order, CASES_AT_ONCE, ({ context, width }, row, column) =>
    strips.forEach((answers, strip) => {
      if (answers?.[row] === undefined) return;
      // A mistake hangs below the band, so that it shows without colour too.
      const [top, depth] = answers[row] === labels![row] ? [5, 19] : [25, 10];
      context.fillStyle = classColour(palette, answers[row]);
      context.fillRect(
        Math.round((column * width) / order.length),
        strip * ROW + top,
        Math.ceil(width / order.length),
        depth,
      );
    }),
  );
  const point = (event: MouseEvent) =>
    goToPlace(stage, Math.floor(shareOf(event, event.currentTarget as Element)[0] * order.length));
  // A finger that sets off up or down is scrolling the page.
  const scrub = (down: PointerEvent) =>
    followPointer(down, (event) => Math.abs(event.x - down.x) > Math.abs(event.y - down.y) && point(event));
  const onKey = (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    if (arrow) goToPlace(stage, place + arrow[0] + LONG_JUMP * arrow[1]);
  };
  const score = (method: (typeof METHODS)[number]) =>
    html`<b>${t(`method.${method}`)}</b>
      <span>
        <b>${formatPercent(scoresOf(stage, method)?.accuracy)}</b>
        <span class="note"
          >${t("strips.train", { share: formatPercent(scoresOf(stage, method, "train")?.accuracy) })}</span
        >
      </span>`;
  const tools = html`<span class="note">${t("method.baseline")} <b>${formatPercent(baselineOf(stage))}</b></span>`;
  return panel(
    stage,
    { name: "cases", title: t("strips.title", { count: order.length }), tools },
    html`<div class="diagnosis-scores" data-picture>
      <div
        class="diagnosis-strips"
        role="slider"
        tabindex="0"
        aria-label=${t("case.choose")}
        aria-valuemin="1"
        aria-valuemax=${order.length}
        aria-valuenow=${place + 1}
        @pointerdown=${scrub}
        @click=${point}
        @keydown=${onKey}
      >
        ${canvas({ label: "", height: ROW * strips.length, depends: [order], draw })}
        <span .style=${`left:${(100 * (place + 0.5)) / (order.length || 1)}%`}></span>
      </div>
      <b>${t("method.truth")}</b><span></span> ${METHODS.map(score)}
    </div>`,
    legend(classNames(stage).map((label, kind) => ({ label, class: kind }))),
    html`<p class="note">${t("strips.note")}</p>`,
  );
}
