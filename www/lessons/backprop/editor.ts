// The exercise as a textbook prints it, with every number open to typing.
import { formatNumber, html, nothing, numberBox, panel, same, select, stepper } from "#kit";
import { withFamilies } from "../../api/engine.ts";
import { offsetSign } from "../../views/arithmetic/notation.ts";
import { matrix } from "../../views/matrix.ts";
import { inTurns, sparing } from "../../views/sparing.ts";
import {
  ACTIVATIONS,
  EXAMPLES,
  type Exercise,
  MOST_LAYERS,
  MOST_SAMPLES,
  MOST_UNITS,
  resized,
  sizesOf,
} from "./exercise.ts";
import { type BackpropSettings, type BackpropStage, exerciseOf } from "./settings.ts";

/** Shows any number just as it was typed. */
const DIGITS = 12;
const LAYER_MARKS = "¹²³⁴";

const longest = (rows: number[][]) => Math.max(4, ...rows.flat().map((value) => formatNumber(value, DIGITS).length));

/** The run starts again with the new numbers, and comes back to the same stop. */
async function changeInPlace(stage: BackpropStage, changes: Partial<BackpropSettings>) {
  const { epoch } = stage.status()!;
  if (await stage.set(changes)) await stage.seek(epoch);
}

export async function startAfresh(stage: BackpropStage, changes: Partial<BackpropSettings>) {
  if (await stage.set({ updates: 1, ...changes })) await stage.reset();
}

const rateBox = (stage: BackpropStage) =>
  stage.hides("learningRate", stage.t("setting.learningRate"))
    ? nothing
    : html`<label class="field">
        <span class="field-head">${stage.t("setting.learningRate")} η</span>
        ${numberBox({
          label: stage.t("setting.learningRate"),
          value: stage.settings.learningRate,
          digits: DIGITS,
          onChange: (learningRate) => changeInPlace(stage, { learningRate }),
        })}
      </label>`;

function examplePicker(stage: BackpropStage) {
  const { t } = stage;
  const examples: [string, Exercise][] = Object.entries(EXAMPLES);
  const name = examples.find(([, example]) => same(example, stage.settings.exercise))?.[0] ?? "own";
  const names = [...Object.keys(EXAMPLES), ...(name === "own" ? [name] : [])];
  return select({
    label: t("exercise.example"),
    value: name,
    options: names.map((value) => ({ value, label: t(`example.${value}`) })),
    onChange: (chosen) =>
      startAfresh(stage, {
        exercise: EXAMPLES[chosen as keyof typeof EXAMPLES],
        learningRate: chosen === "curve" ? 0.05 : 0.5,
      }),
  });
}

export function exercisePanel(stage: BackpropStage) {
  const { t, settings } = stage;
  const exercise = exerciseOf(settings);
  const [sizes, isOpen, sign] = [sizesOf(exercise), settings.mode !== "practise", offsetSign(settings)];
  const edit = (change: (copy: Exercise) => unknown) => {
    const copy = structuredClone(stage.settings.exercise);
    change(copy);
    return changeInPlace(stage, { exercise: copy });
  };
  const numbers = (
    name: string,
    rows: number[][],
    write: (copy: Exercise, row: number, column: number, value: number) => unknown,
  ) =>
    html`<div
      class="scrolls ${rows.length > MOST_UNITS ? "backprop-tall" : ""}"
      .style=${`--longest:${longest(rows)}ch`}
    >
      ${matrix({
        name,
        rows,
        digits: DIGITS,
        onChange: isOpen ? (row, column, value) => edit((copy) => write(copy, row, column, value)) : undefined,
      })}
    </div>`;
  const count = (what: string, value: number, max: number, onChange: (value: number) => unknown, layer?: number) =>
    isOpen
      ? stepper({
          value,
          min: 1,
          max,
          text: t(`exercise.${what}`, { count: value }),
          less: t(`exercise.${what}.less`, { layer }),
          more: t(`exercise.${what}.more`, { layer }),
          onChange,
        })
      : nothing;
  const resize = async (next: number[]) =>
    startAfresh(stage, { exercise: await withFamilies(() => resized(exercise, next)) });
  const resizeColumn = (column: number) => (size: number) =>
    resize(sizes.map((old, place) => (place === column ? size : old)));
  const resample = (rows: number) => {
    const fit = (list: number[][]) => [...list, [...list.at(-1)!]].slice(0, rows);
    return startAfresh(stage, {
      exercise: { ...exercise, inputs: fit(exercise.inputs), targets: fit(exercise.targets) },
    });
  };
  const deepen = (depth: number) => resize([...[...sizes.slice(0, -1), 2].slice(0, depth), sizes.at(-1)!]);

  const samples = () =>
    html`<div class="backprop-block">
      <div class="row">
        <b>${t("exercise.data")}</b>
        ${count("samples", exercise.inputs.length, MOST_SAMPLES, resample)}
        ${count("inputs", sizes[0], MOST_UNITS, resizeColumn(0))}
      </div>
      <div class="backprop-matrices">
        ${numbers("x", exercise.inputs, (copy, row, column, value) => (copy.inputs[row][column] = value))}
        ${numbers("t", exercise.targets, (copy, row, column, value) => (copy.targets[row][column] = value))}
      </div>
    </div>`;
  const layers = exercise.weights.map(({ w, b }, layer) => () => {
    const mark = `⁽${LAYER_MARKS[layer]}⁾`;
    const activation = select({
      label: t("exercise.activation", { layer: layer + 1 }),
      value: exercise.activations[layer],
      options: ACTIVATIONS.map((value) => ({ value, label: t(`choice.${value}`) })),
      onChange: (name) => edit((copy) => (copy.activations[layer] = name)),
    });
    return html`<div class="backprop-block">
      <div class="row">
        <b>${t("working.layer", { layer: layer + 1 })}</b>
        ${count("neurons", sizes[layer + 1], MOST_UNITS, resizeColumn(layer + 1), layer + 1)}
        ${isOpen ? activation : t(`choice.${exercise.activations[layer]}`)}
      </div>
      <div class="backprop-matrices">
        ${sparing(() => numbers(`w${mark}`, w, (copy, unit, from, value) => (copy.weights[layer].w[unit][from] = value)))}
        ${numbers(
          `${sign > 0 ? "b" : "θ"}${mark}`,
          b.map((bias) => [sign * bias + 0]),
          (copy, unit, _, value) => (copy.weights[layer].b[unit] = sign * value + 0),
        )}
      </div>
    </div>`;
  });
  return panel(
    stage,
    {
      name: "exercise",
      title: t(isOpen ? "exercise.title" : "exercise.given"),
      tools: count("layers", exercise.weights.length, MOST_LAYERS, deepen),
    },
    inTurns(
      { items: [samples, ...layers], step: 1, depends: [settings, t.language] },
      (blocks) => html`<div class="backprop-exercise">${blocks}</div>`,
    ),
    html`<p class="note">${t("exercise.key")}</p>`,
  );
}

export const exerciseControls = (stage: BackpropStage) =>
  html`<div class="controls">
    ${stage.hides("examples", stage.t("exercise.example")) ? nothing : examplePicker(stage)} ${rateBox(stage)}
    ${stage.control("offset")} ${stage.control("difference")}
  </div>`;
