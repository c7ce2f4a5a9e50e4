// From an element's attributes and children to a lesson and the state to open it in.
import firstLessonWords from "generated:first-lesson-words";
import { NeuroslateError } from "../api/errors.ts";
import type { AnyLesson } from "../kit/lesson.ts";
import { checkSettings } from "../kit/settings.ts";
import firstLesson from "../lessons/xor/lesson.ts";
import type * as HostTable from "../parts/host-table.ts";
import { readLink } from "./link.ts";
import { lessonIds, loadPart } from "./parts.ts";
import type { LessonState, Values } from "./state.ts";
import type { Words } from "./words.ts";

/** The lesson that the script carries, so that it shows with no second download. */
const FIRST_LESSON = "xor";
/** Not part of the course: a lecturer's own table and network. */
const OWN_DEMO = "demo";
export const TABLE_CHILDREN = ':scope > table, :scope > script[type="text/csv"]';

export interface LoadedLesson {
  id: string;
  lesson: AnyLesson;
  words: Words;
}

export interface Opening extends LoadedLesson {
  /** The lesson's defaults under the lecturer's settings and table. */
  defaults: Values;
  state: LessonState;
}

async function loadLesson(id: string): Promise<LoadedLesson> {
  if (id === FIRST_LESSON) return { id, lesson: firstLesson, words: firstLessonWords };
  if (id !== OWN_DEMO && !lessonIds.includes(id))
    throw new NeuroslateError("unknown-lesson", { value: id, allowed: lessonIds });
  const part = await loadPart<Omit<LoadedLesson, "id">>(`lesson-${id}`);
  return { id, lesson: part.lesson, words: part.words };
}

function parseSettings(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new NeuroslateError("settings-not-json", { value: text });
  }
}

/** The state, with all the lesson's settings, each of them checked. */
export function completed({ lesson, defaults }: Pick<Opening, "lesson" | "defaults">, state: LessonState): LessonState {
  checkSettings(lesson.settings, state.start ?? {});
  return { ...state, settings: { ...defaults, ...checkSettings(lesson.settings, state.settings) } };
}

/** `bare` leaves out the link, settings and table, for when one of them was refused. */
export async function readOpening(element: HTMLElement, bare: boolean): Promise<Opening> {
  const attribute = (name: string) => (bare ? undefined : element.getAttribute(name)?.trim() || undefined);
  const link = attribute("state");
  const linked = link === undefined ? undefined : readLink(link);
  const hasTable = !bare && (attribute("src") !== undefined || element.querySelector(TABLE_CHILDREN) !== null);
  let loaded = await loadLesson(
    linked?.lesson ?? (element.getAttribute("lesson")?.trim() || (hasTable ? OWN_DEMO : FIRST_LESSON)),
  );
  if (hasTable && !loaded.lesson.settings.table) loaded = await loadLesson(OWN_DEMO);

  const declared = loaded.lesson.settings;
  const defaults: Values = Object.fromEntries(Object.entries(declared).map(([name, { initial }]) => [name, initial]));
  if (hasTable)
    defaults.table = await (await loadPart<typeof HostTable>("host-table")).readHostTable(element, TABLE_CHILDREN);
  Object.assign(defaults, checkSettings(declared, parseSettings(attribute("settings") ?? "{}")));
  const opening = { ...loaded, defaults };
  return { ...opening, state: completed(opening, linked ?? { lesson: loaded.id, settings: {} }) };
}
