// Where the facts, rules and conclusions of a rule base stand in its diagram, in shares of its size.
import type { Rule } from "../../api/rules/types.ts";

export interface Place {
  column: number;
  /** From 0 at the top to 1. */
  y: number;
}

const mean = (values: number[]) => (values.length ? values.reduce((sum, value) => sum + value) / values.length : 0.5);

/** Spreads the members of one column evenly, in the order of where each would like to be. */
function spread<Key>(keys: Key[], wish: (key: Key) => number, column: number, places: Map<Key, Place>): void {
  const sorted = [...keys].sort((a, b) => wish(a) - wish(b));
  sorted.forEach((key, place) => places.set(key, { column, y: (place + 0.5) / keys.length }));
}

/** A name stands right of all that it follows from, and a rule just left of its conclusion. */
export function layOut(facts: string[], rules: Rule[]) {
  const columns = new Map(facts.map((name) => [name, 0]));
  const sourcesOf = (name: string) =>
    rules.filter(({ then }) => then.name === name).flatMap((rule) => rule.if.map((term) => term.name));
  const columnOf = (name: string): number => {
    if (!columns.has(name)) {
      // Marked first, so that a circle comes to an end.
      columns.set(name, 0);
      columns.set(name, 1 + Math.max(0, ...sourcesOf(name).map(columnOf)));
    }
    return columns.get(name)!;
  };
  const count = 1 + Math.max(1, ...rules.map(({ then }) => columnOf(then.name)));
  const [names, gates] = [new Map<string, Place>(), new Map<number, Place>()];
  const height = (sources: string[]) => mean(sources.flatMap((name) => names.get(name)?.y ?? []));
  let [mostNames, mostGates] = [1, 1];
  for (let column = 0; column < count; column++) {
    const here = [...columns.keys()].filter((name) => columns.get(name) === column);
    spread(here, (name) => (column ? height(sourcesOf(name)) : 0), column, names);
    mostNames = Math.max(mostNames, here.length);
  }
  for (let column = 1; column < count; column++) {
    const here = [...rules.keys()].filter((index) => Math.max(1, columns.get(rules[index].then.name)!) === column);
    const wish = (index: number) => height([rules[index].then.name]) + height(rules[index].if.map(({ name }) => name));
    spread(here, wish, column, gates);
    mostGates = Math.max(mostGates, here.length);
  }
  return { names, gates, count, mostNames, mostGates };
}
