// A costly part of a figure, which spares the task that draws the rest.
import { type Content, defineView, isSameList, noChange, View } from "#kit";

interface Turns {
  /** Each makes the markup of one item. */
  items: readonly (() => Content)[];
  /** Items that one task may make or renew. */
  step: number;
  /** Where given, it is drawn again only when one of these changes. */
  depends?: readonly unknown[];
}

type Around = (items: Content[]) => Content;

class Sparing extends View<Turns & { around: Around }> {
  override standsApart = true;
  #depends?: readonly unknown[];
  #next = 0;

  override update(): void {
    const [before, { depends }] = [this.#depends, this.options];
    this.#depends = depends;
    if (isSameList(before, depends)) return;
    this.#next = 0;
    super.update();
  }

  template() {
    const { items, step, around } = this.options;
    const [from, to] = [this.#next, this.#next + step];
    const content = around(items.map((make, index) => (index >= from && index < to ? make() : noChange)));
    this.#next = to < items.length ? to : 0;
    if (this.#next) super.update();
    return content;
  }
}

const sparingView = defineView(Sparing);

/** For many items, whose markup is made and renewed a few at a time. `around` gives what they stand in. */
export const inTurns = (turns: Turns, around: Around = (items) => items) => sparingView({ ...turns, around });

export const sparing = (content: () => Content, depends?: Turns["depends"]) =>
  inTurns({ items: [content], step: 1, depends });
