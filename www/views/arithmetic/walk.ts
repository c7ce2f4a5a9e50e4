// One step of backpropagation to walk through: the flowchart, the network, and the working of the present stop.
import { button, type Content, html, nothing, panel, type Stage, styled } from "#kit";
import { sparing } from "../sparing.ts";
import styles from "./arithmetic.css";
import { card, stopTitle } from "./card.ts";
import { path, type PathOptions } from "./path.ts";
import { PHASES } from "./route.ts";
import { slopePicture } from "./slope.ts";
import type { Line } from "./working.ts";

export interface WalkOptions extends Omit<PathOptions, "t"> {
  /** These may leave this step for its neighbours. Where one is absent, its button is off. */
  onBack?(): unknown;
  onNext?(): unknown;
  ask?(line: Line): Content;
  /** Stands under the working. */
  remark?: Content;
  /** Stands under the network. */
  below?: Content;
}

/** On a tablet, a network of more columns needs the whole width. */
const SIDE_BY_SIDE_COLUMNS = 4;

function flowchart<Settings>(stage: Stage<Settings>, { route, index, onGo }: WalkOptions) {
  const { t } = stage;
  if (stage.hides("flowchart", t("flow.title"))) return nothing;
  const here = PHASES.indexOf(route.at(index).phase);
  const box = (phase: (typeof PHASES)[number], place: number) =>
    html`<li class="${phase} ${place < here ? "past" : ""}">
      <button aria-current=${place === here ? "step" : nothing} @click=${() => onGo(route.startOf(phase))}>
        <span>${t(`flow.${phase}`)}</span><small>${t(`flow.${phase}.detail`)}</small>
      </button>
    </li>`;
  return html`<div class="flowchart" role="group" aria-label=${t("flow.title")}>
    <ol>
      ${PHASES.map(box)}
    </ol>
    <div class="loop"><span>${t("flow.again")}</span></div>
  </div>`;
}

export function walk<Settings>(stage: Stage<Settings>, options: WalkOptions) {
  const { t } = stage;
  const { working, route, index, onBack, onNext, ask, remark, below } = options;
  const [stop, isRunning] = [route.at(index), stage.state === "running"];
  const keys = html`<div class="row keys-of-walk">
    ${button({ label: t("working.back"), icon: "back", bare: true, disabled: !onBack, onClick: () => onBack?.() })}
    ${button({ label: t(stop.phase === "check" ? "working.next-update" : "working.next"), icon: "next", kind: "strong", disabled: !onNext, onClick: () => onNext?.() })}
  </div>`;
  const sheet = html`<div
    class="worksheet ${stop.phase}"
    role="group"
    aria-label=${t("working.title")}
    data-panel="working"
  >
    <div class="worksheet-head">
      <div class="caption" aria-live=${isRunning ? "off" : "polite"}>${stopTitle(t, working, stop)}</div>
      ${keys}
    </div>
    ${sparing(() => card(t, working, stop, ask))} ${remark}
    ${["forward", "backward"].includes(stop.phase) ? sparing(() => slopePicture(t, working, stop)) : nothing}
  </div>`;
  return styled(
    styles,
    html`<div class="arithmetic">
      ${flowchart(stage, options)}
      <div class="walk ${route.sizes.length > SIDE_BY_SIDE_COLUMNS ? "deep" : ""}">
        ${panel(stage, { name: "path", title: t("working.path") }, path({ t, ...options }), below)}
        ${stage.hides("working", t("working.title")) ? nothing : sheet}
      </div>
    </div>`,
  );
}
