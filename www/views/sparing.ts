// A costly part of a figure, which spares the task that draws the rest.
import { type Content, defineView, isSameList, View } from "#kit";

interface SparingOptions {
  content(): Content;
  depends?: readonly unknown[];
}

class Sparing extends View<SparingOptions> {
  override standsApart = true;
  #depends?: readonly unknown[];

  override update(): void {
    const [before, { depends }] = [this.#depends, this.options];
    this.#depends = depends;
    if (!isSameList(before, depends)) super.update();
  }

  template() {
    return this.options.content();
  }
}

const sparingView = defineView(Sparing);

/** With `depends`, it is drawn again only when one of these changes. */
export const sparing = (content: () => Content, depends?: readonly unknown[]) => sparingView({ content, depends });
