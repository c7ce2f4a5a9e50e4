// Every value of the first steps, one a line: what a program written as homework should print.
import { range } from "#kit";
import { Dataset } from "../../api/dataset.ts";
import { withFamilies } from "../../api/engine.ts";
import { Network } from "../../api/network.ts";
import type { Notation } from "../../views/arithmetic/notation.ts";
import { Route, type Stop } from "../../views/arithmetic/route.ts";
import { type Line, type TracedStep, Working } from "../../views/arithmetic/working.ts";
import { inSlices, type Work } from "../../views/in-slices.ts";
import { type Exercise, networkOf, sizesOf } from "./exercise.ts";

export const COLUMNS = ["step", "quantity", "layer", "neuron", "from", "value"];

export interface Task extends Notation {
  exercise: Exercise;
  learningRate: number;
}

/** Places count from 1, and are 0 where they do not apply. */
export interface Entry {
  quantity: string;
  layer: number;
  neuron: number;
  from: number;
  value: number;
  /** Where it is worked out, and how. A number that is given has neither. */
  stop?: Stop;
  line?: Line;
}

/** Gives each step of training in turn, until one overflows. */
export function* steps({ exercise, learningRate }: Task): Generator<() => TracedStep> {
  const network = new Network(networkOf(exercise, learningRate));
  const data = new Dataset({ inputs: exercise.inputs, targets: exercise.targets });
  try {
    while (network.step(data).stopped !== "diverged") yield () => network.inspect() as TracedStep;
  } finally {
    network.free();
    data.free();
  }
}

/** The starting weights, which a trace lists as step 0. */
export function startingEntries({ exercise, offset }: Task): Entry[] {
  return exercise.weights.flatMap(({ w, b }, layer) =>
    w.flatMap((row, unit) => {
      const place = { layer: layer + 1, neuron: unit + 1 };
      return [
        ...row.map((value, from) => ({ quantity: "weight", ...place, from: from + 1, value })),
        { quantity: offset, ...place, from: 0, value: offset === "bias" ? b[unit] : 0 - b[unit] },
      ];
    }),
  );
}

/** In the order in which they are worked out. */
export function entriesOf(step: TracedStep, notation: Notation): Entry[] {
  const [route, working] = [new Route(step.sizes), new Working(step, 0, notation)];
  const given = (quantity: string, values: number[]) =>
    values.map((value, unit) => ({ quantity, layer: 0, neuron: unit + 1, from: 0, value }));
  const worked = range(route.length).flatMap((index) => {
    const stop = route.at(index);
    const moved = stop.from === undefined ? notation.offset : "weight";
    const names: Record<string, string[]> = {
      forward: ["net", "output"],
      error: ["error"],
      backward: ["delta"],
      update: [`${moved}-change`, moved],
    };
    const place = { layer: stop.layer + 1, neuron: stop.unit + 1, from: (stop.from ?? -1) + 1 };
    return working
      .lines(stop)
      .map((line, nth) => ({ quantity: names[stop.phase][nth], ...place, value: line.value, stop, line }));
  });
  return [...given("input", step.inputs[0]), ...given("target", step.targets[0]), ...worked];
}

const rowsOf = (step: number, entries: Entry[]) =>
  entries.map(({ quantity, layer, neuron, from, value }) => [step, quantity, layer, neuron, from, value]);

export function dataTable({ exercise }: Task) {
  const sizes = sizesOf(exercise);
  const names = (letter: string, count: number) => range(count, 1).map((unit) => letter + unit);
  return [
    [...names("x", sizes[0]), ...names("t", sizes.at(-1)!)],
    ...exercise.inputs.map((inputs, row) => [...inputs, ...exercise.targets[row]]),
  ];
}

export const weightsTable = (task: Task) => [COLUMNS, ...rowsOf(0, startingEntries(task))];

type Table = (string | number)[][];

function* tracing(task: Task, count: number): Work<Table> {
  const table: Table = [COLUMNS];
  let number = 0;
  for (const inspect of steps(task)) {
    yield;
    table.push(...rowsOf(++number, entriesOf(inspect(), task)));
    if (number === count) break;
  }
  return table;
}

export const traceTable = (task: Task, count: number) =>
  withFamilies(async () => (await inSlices(tracing(task, count)))!);
