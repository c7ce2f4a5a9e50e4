// The expert system: facts on the left, and certainty flowing through the rules to the conclusions.
import { canvas, formatFixed, formatNumber, html, type Painter, panel, type Point, slider } from "#kit";
import type { Consultation, TriedRule } from "../../api/rules/types.ts";
import { why } from "../../api/rules/why.ts";
import { setAndFinish } from "../../views/at-once.ts";
import { signedMeter } from "../../views/meter.ts";
import { nearVerdict } from "../../views/near-verdict.ts";
import { nameIn } from "../../views/rule.ts";
import { layOut, type Place } from "./chain.ts";
import { consultationOf, ruleList } from "./rule-list.ts";
import type { RulesStage } from "./settings.ts";
import { working } from "./working.ts";

const ROW_HEIGHT = 76;
const LEAST_COLUMN = 104;
const GATE_RADIUS = 12;

export const questionAsked = (stage: RulesStage) => stage.local("rules-why", { name: "" });

const strongest = ({ outputs }: Consultation) => [...outputs].sort((a, b) => b.value - a.value).at(0);

/** The conclusion asked about, and its chain of reasons. While rules are being tried, only the latest rule. */
function questioned(stage: RulesStage): { name?: string; chain: TriedRule[] } {
  const result = consultationOf(stage);
  const asked = questionAsked(stage).name;
  if (!result || stage.state !== "done") return { chain: result?.steps.slice(-1) ?? [] };
  const name = result.variables.some((variable) => variable.name === asked) ? asked : strongest(result)?.name;
  return { name, chain: name === undefined ? [] : why(result, name) };
}

function factSlider(stage: RulesStage, name: string) {
  const { facts, rules } = stage.settings;
  const value = facts.find((fact) => fact.name === name)?.value ?? 0;
  const limits = rules.flatMap((rule) =>
    rule.if.flatMap((term) => (term.name === name && term.test ? term.value! : [])),
  );
  const reach = 10 ** Math.floor(Math.log10(Math.max(...limits.map(Math.abs), 0) || 1));
  const beyond = (limit: number) => Math.ceil((1.5 * Math.max(0, limit)) / reach) * reach;
  const scale = limits.length
    ? { min: -beyond(-Math.min(...limits)), max: beyond(Math.max(...limits)) || reach, step: reach / 10 }
    : { min: -1, max: 1, step: 0.1 };
  const onChange = (value: number) =>
    setAndFinish(stage, { facts: facts.map((fact) => (fact.name === name ? { name, value } : fact)) });
  return slider({ label: nameIn(stage.t, name), value, ...scale, onChange });
}

function chainPanel(stage: RulesStage) {
  const { t, palette } = stage;
  const { facts, rules } = stage.shown;
  const [result, { name: asked, chain }] = [consultationOf(stage), questioned(stage)];
  const used = facts
    .map(({ name }) => name)
    .filter((name) => rules.some((rule) => [...rule.if, rule.then].some((term) => term.name === name)));
  const { names, gates, count, mostNames, mostGates } = layOut(used, rules);
  const height = Math.max(ROW_HEIGHT * mostNames, 2.5 * GATE_RADIUS * mostGates, 200);
  // In shares of the width: a box, and the gap between two columns.
  const box = (stage.width < 620 ? 0.78 : 0.56) / count;
  const gap = (1 - box * count) / (count - 1);
  const left = ({ column }: Place) => column * (box + gap);

  const draw = (painter: Painter) => {
    const link = ([fromX, fromY]: Point, [toX, toY]: Point, degree: number | undefined, strong: boolean) => {
      const [x, y, endX, endY] = [painter.x(fromX), painter.y(fromY), painter.x(toX), painter.y(toY)];
      const colour = degree ? (degree < 0 ? palette.negative : palette.positive) : palette.muted;
      const stroke = {
        colour,
        width: 1 + 6 * Math.abs(degree ?? 0),
        opacity: strong ? 0.9 : degree ? 0.25 : 0.5,
        dash: degree ? [] : [3, 4],
      };
      painter.path((context) => {
        context.moveTo(x, y);
        context.bezierCurveTo((x + endX) / 2, y, (x + endX) / 2, endY, endX, endY);
      }, stroke);
    };
    const triedOf = (index: number) => result?.steps.find((step) => step.rule === index);
    const centre = (gate: Place) => [left(gate) - gap / 2, gate.y];
    for (const [index, gate] of gates) {
      const [tried, to] = [triedOf(index), names.get(rules[index].then.name)!];
      const strong = chain.some((step) => step.rule === index);
      rules[index].if.forEach(({ name }, place) => {
        const from = names.get(name)!;
        link([left(from) + (from.column < gate.column ? box : 0), from.y], centre(gate), tried?.degrees[place], strong);
      });
      link(centre(gate), [left(to) + (to.column ? 0 : box), to.y], tried?.evidence, strong);
    }
    for (const [index, gate] of gates) {
      const fired = triedOf(index)?.outcome === "fired";
      painter.circle(centre(gate), GATE_RADIUS, {
        fill: palette.paper,
        colour: fired ? palette.ink : palette.muted,
        width: fired ? 2.5 : 1,
      });
      painter.text(centre(gate), String(index + 1), { bold: fired, colour: fired ? palette.ink : palette.muted });
    }
  };

  const node = ([name, place]: [string, Place]) => {
    const position = `left:${left(place) * 100}%;top:${place.y * 100}%;width:${box * 100}%`;
    if (!place.column)
      return html`<div class="rules-node fact" data-shows-values .style=${position}>${factSlider(stage, name)}</div>`;
    const degree = result?.variables.find((variable) => variable.name === name)?.degrees[0] ?? 0;
    const ask = () => {
      questionAsked(stage).name = name;
      if (stage.state !== "done") void stage.step(Infinity);
    };

    return html`<button class="rules-node" aria-pressed=${name === asked} .style=${position} @click=${ask}>
      <span>${nameIn(t, name)}</span> <b>${formatFixed(degree)}</b> ${signedMeter(degree)}
    </button>`;
  };
  return panel(
    stage,
    { name: "chain", title: t("chain.title") },
    html`<div class="scrolls">
        <div class="rules-chain" data-picture .style=${`min-width:${count * LEAST_COLUMN}px`}>
          ${canvas({ label: t("chain.label"), height, x: [0, 1], y: [1, 0], draw })} ${[...names].map(node)}
        </div>
      </div>
      <p class="note">${t("chain.note")}</p>`,
  );
}

function whyPanel(stage: RulesStage) {
  const { t } = stage;
  const { name, chain } = questioned(stage);
  const title = name === undefined ? t("working.title") : t("why.title", { name: nameIn(t, name) });
  const lines = chain.map((step) => working(t, step, false));
  const empty = html`<p class="note">${t(name === undefined ? "working.hint" : "why.none")}</p>`;
  return panel(
    stage,
    { name: "why", title },
    html`<div class="formula rules-why">${lines.length ? lines : empty}</div>`,
  );
}

export const expertFigure = (stage: RulesStage) =>
  html`<div class="rules-expert">
    <div class="stack">
      ${chainPanel(stage)} ${nearVerdict(stage, stage.state === "done" ? expertVerdict(stage) : "")}
    </div>
    ${whyPanel(stage)} ${ruleList(stage)}
  </div>`;

export function expertVerdict(stage: RulesStage) {
  const { t } = stage;
  const result = consultationOf(stage);
  if (!result) return undefined;
  const [best, count] = [
    strongest(result),
    (outcome: string) => result.steps.filter((step) => step.outcome === outcome).length,
  ];
  const fired = t("verdict.fired", { fired: count("fired"), rules: result.steps.length });
  const found =
    best && best.value > 0
      ? t("verdict.best", { name: nameIn(t, best.name), number: formatNumber(best.value, 2) })
      : t("verdict.none");
  return [fired, found, count("circular") ? t("verdict.circular") : ""].join(" ").trim();
}
