// A costly part of a figure, which spares the task that draws the rest.
import { type Content, defineView, isSameList, View } from "#kit";

interface Growth {
  count: number;
  /** Items that one task may add. */
  step: number;
  /** Where given, it is drawn again only when one of these changes. */
  depends?: readonly unknown[];
}

class Sparing extends View<Growth & { content(shown: number): Content }> {
  override standsApart = true;
  #depends?: readonly unknown[];
  #shown = 0;

  override update(): void {
    const [before, { depends }] = [this.#depends, this.options];
    this.#depends = depends;
    if (!isSameList(before, depends)) super.update();
  }

  template() {
    const { count, step, content } = this.options;
    this.#shown = Math.min(count, this.#shown + step);
    if (this.#shown < count) super.update();
    return content(this.#shown);
  }
}

const sparingView = defineView(Sparing);

/** For many items, whose markup is made a few at a time. `content` draws the first `shown` of them. */
export const growing = (growth: Growth, content: (shown: number) => Content) => sparingView({ ...growth, content });

export const sparing = (content: () => Content, depends?: Growth["depends"]) =>
  growing({ count: 1, step: 1, depends }, content);
