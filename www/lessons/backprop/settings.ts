import { isLike, setting, type StageOf, training } from "#kit";
import { DIFFERENCES, OFFSETS } from "../../views/arithmetic/notation.ts";
import { drawnFor, EXAMPLES, type Exercise, isExercise, sizesOf } from "./exercise.ts";

export const MODES = ["watch", "practise", "program"] as const;
export const MOST_UPDATES = 200;
export const LONGEST_STUDENT = 60;

const marks = { exercise: "", right: [] as string[], shown: [] as string[] };

export const settings = {
  mode: setting.choice("watch", MODES),
  exercise: setting.data<Exercise>(EXAMPLES.small, isExercise),
  learningRate: training.learningRate(0.5),
  updates: setting.slider(1, 1, MOST_UPDATES),
  offset: setting.choice("bias", OFFSETS),
  difference: setting.choice("output-target", DIFFERENCES),
  student: setting.data<string>("", (value) => typeof value === "string" && value.length <= LONGEST_STUDENT),
  /** The results that the student got right, and those that they asked to be shown. */
  marks: setting.data(marks, (value) => isLike(value, { exercise: "", right: [""], shown: [""] })),
  traceSteps: setting.slider(3, 1, MOST_UPDATES),
};

export type BackpropStage = StageOf<typeof settings>;
export type BackpropSettings = BackpropStage["settings"];

/** In practice the network keeps its shape, and takes the student's own numbers. */
export const exerciseOf = ({ mode, exercise, student }: BackpropSettings): Exercise =>
  mode === "practise" ? { ...exercise, ...drawnFor(student, sizesOf(exercise)) } : exercise;
