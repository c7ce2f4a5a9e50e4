// The Share panel's pictures of the figure.
import { button, download, html, nothing } from "#kit";
import type { Frame } from "../frame/frame.ts";
import { figurePicture } from "./figure-picture.ts";

export function pictures({ element, stage, opening }: Frame) {
  const { t } = stage;
  const state = stage.local<{ picture?: { canvas: HTMLCanvasElement; address: string; name: string; label: string } }>(
    "picture",
    {},
  );
  const whole = element.shadowRoot!.querySelector(".figure")!;
  const take = async (figure: Element, name: string, label: string) => {
    try {
      const canvas = await figurePicture(figure, stage.palette.paper);
      state.picture = { canvas, address: canvas.toDataURL(), name: `${opening.id}-${name}.png`, label };
    } catch (error) {
      stage.complain(error);
    }
  };
  const offer = (figure: Element, name: string, label: string) =>
    button({ label, pressed: state.picture?.label === label, onClick: () => take(figure, name, label) });
  const { picture } = state;
  const save = () => picture!.canvas.toBlob((blob) => blob && download(picture!.name, blob, "image/png"));
  return html`<div class="row">
      ${offer(whole, "figure", t("share.whole-figure"))}
      ${[...whole.querySelectorAll<HTMLElement>(".panel")].map((panel) => offer(panel, panel.dataset.panel!, panel.getAttribute("aria-label")!))}
    </div>
    ${
      picture
        ? html`<img class="share-picture" src=${picture.address} alt=${picture.label} />
            <div class="row">
              ${button({ label: t("share.save-png"), icon: "download", kind: "strong", onClick: save })}<span
                class="note"
                >${t("share.long-press")}</span
              >
            </div>`
        : nothing
    }`;
}
