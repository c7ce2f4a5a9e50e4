// The working of one stop: its formulas, and beside an update the numerical gradient that checks it.
import { type Content, formatNumber, html, icon, nothing, range, tool, type Translator } from "#kit";
import { sparing } from "../sparing.ts";
import { offsetSign, symbols, typeset } from "./notation.ts";
import type { Stop } from "./route.ts";
import { DIGITS, type Line, operand, type TracedStep, type Working } from "./working.ts";

/** Two errors that differ by a nudge agree in their first few digits. */
const NUDGED_DIGITS = 10;
const MOST_LISTED = 12;

const answers = new WeakMap<TracedStep, Map<string, unknown>>();

/** One of the engine's tools, on the step's own weights and rows. A figure is drawn far more often than it changes. */
function weigh<Answer>(step: TracedStep, name: string, place: object = {}): Answer {
  const known = answers.get(step) ?? answers.set(step, new Map()).get(step)!;
  const key = name + JSON.stringify(place);
  if (!known.has(key)) {
    const { activations, loss, inputs, targets, layers } = step;
    const [weights, change] = [layers.map((layer) => layer.weights), layers.map((layer) => layer.change)];
    known.set(key, tool(name, { activations, loss, inputs, targets, weights, change, ...place }));
  }
  return known.get(key) as Answer;
}

/** With `result`, that stands in place of the value; `showsNumbers` false leaves only the formula. */
export function equation({ symbol, rule, numbers, value }: Omit<Line, "key">, result?: Content, showsNumbers = true) {
  const shown = formatNumber(value, DIGITS);
  const sides = [
    rule && html`<span class="side">${typeset(rule)}</span>`,
    numbers &&
      numbers !== operand(value) &&
      numbers !== shown &&
      showsNumbers &&
      html`<span class="side numbers">${typeset(numbers)}</span>`,
    result ?? html`<b class="side result">${shown}</b>`,
  ].filter(Boolean);
  return html`<div class="equation">
    <span class="subject">${typeset(symbol)}</span>${sides.map((side) => html`<span class="equals">=</span>${side}`)}
  </div>`;
}

function gradientCheck(t: Translator, working: Working, stop: Stop) {
  const { layer, unit, from } = stop;
  const analytic = working.gradientLine(stop);
  const box = (title: string, ...content: Content[]) =>
    html`<div>
      <div class="note">${title}</div>
      ${content}
    </div>`;
  const byRule = box(t("working.by-backprop"), equation(analytic));
  if (!working.isWholeBatch) return html`<div class="gradients">${byRule}</div>`;
  type Nudged = Record<"nudge" | "above" | "below" | "slope", number>;
  const { nudge, above, below, slope } = weigh<Nudged>(working.step, "numerical-gradient", { layer, unit, from });
  // Raising a threshold lowers the bias.
  const sign = from === undefined ? offsetSign(working.notation) : 1;
  const [first, second] = (sign > 0 ? [above, below] : [below, above]).map((error) => operand(error, NUDGED_DIGITS));
  const name = working.weight(layer, unit, from).rule[0];
  const numerical = {
    symbol: analytic.symbol,
    rule: `(E(${name} + h) − E(${name} − h)) / 2h`,
    numbers: `(${first} − ${second}) / ${2 * nudge}`,
    value: sign * slope + 0,
  };
  const agrees = Math.abs(numerical.value - analytic.value) <= 1e-3 * Math.abs(analytic.value) + 1e-7;
  return html`<div class="gradients">${byRule}${box(t("working.by-nudging", { nudge }), equation(numerical))}</div>
    <p class="agreement ${agrees ? "good" : "note"}">
      ${agrees ? icon("check") : nothing}${t(agrees ? "working.agree" : "working.differ")}
    </p>`;
}

function listed(count: number, symbol: (unit: number) => string, text: (unit: number) => string) {
  const entry = (unit: number) => html`<span>${typeset(symbol(unit))} = <b>${text(unit)}</b></span>`;
  return html`<div class="listed">
    ${range(Math.min(count, MOST_LISTED)).map(entry)}${count > MOST_LISTED ? "…" : nothing}
  </div>`;
}

function sample({ step, row }: Working) {
  const values = (symbol: (unit: number) => string, list: number[]) =>
    listed(list.length, symbol, (unit) => formatNumber(list[unit], DIGITS));
  return [values(symbols.input, step.inputs[row]), values(symbols.target, step.targets[row])];
}

function effect(t: Translator, { step, row, lastLayer, isWholeBatch, known }: Working) {
  if (!known("error")) return nothing;
  const after = weigh<{ error: number; outputs: number[][] }>(step, "after-step");
  const moved = (before: number, now: number) => `${formatNumber(before, DIGITS)} → ${formatNumber(now, DIGITS)}`;
  const outputs = listed(
    step.sizes[lastLayer + 1],
    (unit) => symbols.output(lastLayer, unit),
    (unit) => moved(step.layers[lastLayer].output[row][unit], after.outputs[row][unit]),
  );
  if (!isWholeBatch) return outputs;
  const trend = after.error < step.error ? "fell" : after.error === step.error ? "same" : "rose";
  return html`${outputs}${listed(
      1,
      () => "E",
      () => moved(step.error, after.error),
    )}
    <p class=${trend === "fell" ? "good" : "bad"}>${t(`working.${trend}`)}</p>`;
}

export function stopTitle(
  t: Translator,
  { step, row, notation }: Working,
  { phase, layer, unit, from }: Stop,
): Content {
  const weight = phase === "update" ? typeset(` ${symbols.weight(notation, layer, unit, from)}`) : nothing;
  return html`${t(`working.title.${phase}`, { layer: layer + 1, unit: unit + 1, sample: step.rows[row] + 1 })}${weight}`;
}

function explanation(t: Translator, { step, lastLayer, batchRows, notation }: Working, { phase, layer, from }: Stop) {
  if (phase === "backward" && layer < lastLayer) return t("working.why.hidden-delta");
  if (phase === "backward") return t(`working.why.${step.loss === "cross-entropy" ? "cancelled" : "output"}-delta`);
  if (batchRows > 1 && (phase === "error" || phase === "update"))
    return t(`working.why.batch-${phase}`, { count: batchRows, error: formatNumber(step.error, DIGITS) });
  return t(`working.why.${phase === "update" && from === undefined ? notation.offset : phase}`);
}

/** `ask` draws the first line whose result is not known yet; those after it wait. */
export function card(t: Translator, working: Working, stop: Stop, ask?: (line: Line) => Content) {
  const lines = working.lines(stop);
  const open = lines.findIndex(({ key }) => !working.known(key));
  const method = t.has(`choice.${working.step.method}`) ? t(`choice.${working.step.method}`) : working.step.method;
  const solved = (open < 0 ? lines : lines.slice(0, open)).map(
    (line) =>
      html`<div>${equation(line)}${line.note ? html`<p class="note">${t(line.note, { method })}</p>` : nothing}</div>`,
  );
  const isCut = [...lines, ...(stop.phase === "update" ? [working.gradientLine(stop)] : [])].some(({ numbers }) =>
    numbers.includes("["),
  );
  const check = () => html`<div class="stack">${gradientCheck(t, working, stop)}</div>`;
  return html`<div class="stack">
    <p class="why">${explanation(t, working, stop)}</p>
    <div class="equations">
      ${stop.phase === "sample" ? sample(working) : stop.phase === "check" ? effect(t, working) : solved}
      ${open < 0 ? nothing : ask?.(lines[open])}
    </div>
    ${stop.phase === "update" && open < 0 ? sparing(check) : nothing}
    ${isCut ? html`<p class="note">${t("working.cut")}</p>` : nothing}
  </div>`;
}
