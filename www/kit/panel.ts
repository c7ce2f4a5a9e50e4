// The titled box that each part of a figure stands in.
import { html, nothing } from "lit/html.js";
import type { Content, Stage } from "./lesson.ts";
import { defineView, View } from "./view.ts";

interface Heading {
  name: string;
  title: string;
  tools?: Content;
}

class Panel extends View<Heading & { content: Content[] }> {
  override standsApart = true;

  override update(): void {
    const { name, title } = this.options;
    if (this.dataset.panel !== name || this.getAttribute("aria-label") !== title) {
      this.classList.add("panel");
      this.dataset.panel = name;
      this.setAttribute("role", "group");
      this.setAttribute("aria-label", title);
    }
    super.update();
  }

  template() {
    const { title, tools, content } = this.options;
    return html`<div class="panel-head">
        <div class="caption">${title}</div>
        <div class="tools">${tools}</div>
      </div>
      ${content}`;
  }
}

const panelView = defineView(Panel);

/** A titled part of a figure. The lecturer can hide it by `name`, and save it as a picture. */
export const panel = <Settings>(stage: Stage<Settings>, heading: Heading, ...content: Content[]) =>
  stage.hides(heading.name, heading.title) ? nothing : panelView({ ...heading, content });
