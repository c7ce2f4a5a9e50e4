// A costly part of a figure, which spares the frame that draws the rest.
import { type Content, defineView, View } from "#kit";

export interface SparingOptions {
  content(): Content;
  /** Where given, it is drawn again only when one of these changes. */
  depends?: readonly unknown[];
  /** It is drawn in a task of its own, and so may be a frame late. */
  canWait?: boolean;
}

class Sparing extends View<SparingOptions> {
  #depends?: readonly unknown[];
  #timer?: ReturnType<typeof setTimeout>;

  override update(): void {
    const [before, { depends, canWait }] = [this.#depends, this.options];
    this.#depends = depends;
    if (before && depends?.every((part, place) => part === before[place])) return;
    clearTimeout(this.#timer);
    if (canWait) this.#timer = setTimeout(() => super.update());
    else super.update();
  }

  template() {
    return this.options.content();
  }
}

export const sparing = defineView(Sparing);

/** Markup that is costly only to lay out. */
export const apart = (content: Content) => sparing({ content: () => content, canWait: true });
