// The Share panel.
import { copyable, downloads, html, nothing, same, segments, styled, toggle } from "#kit";
import type { Frame } from "../frame/frame.ts";
import { lessonIds, publicAddress, scriptFolder } from "../frame/parts.ts";
import type { LessonState } from "../frame/state.ts";
import { type Attributes, elementSnippet, folderOf, iframeSnippet, linkAddress, reachOf } from "../share/addresses.ts";
import { pictures } from "../share/pictures.ts";
import { LONGEST_QR, qrCode } from "../share/qr.ts";
import styles from "../share/share.css";
import { singleFile } from "../share/single-file.ts";
import { writeLink } from "../share/write-link.ts";

/** Browsers take longer links, but mail, chat and course systems cut them. */
const LONGEST_LINK = 16_000;
const LONGEST_SNIPPET = 300_000;
/** A state this large cannot fit a snippet, so it is not packed until the file is asked for. */
const LARGEST_PACKED_AT_ONCE = 3_000_000;
/** A default this long is left out. Shorter ones stay, so that a later change of default cannot alter the link. */
const LONGEST_DEFAULT = 200;
const TABS = ["link", "embed", "file", "picture"] as const;

interface Choices {
  tab: (typeof TABS)[number];
  address: string;
  hidden: string[];
  atThisStep: boolean;
  autoplay: boolean;
  largeCode: boolean;
  packed: { state?: LessonState; text?: string };
}

function currentState({ stage, opening }: Frame, { atThisStep }: Choices): LessonState {
  const { settings, start, runs = {} } = stage.session.saved;
  const needed = ([name, value]: [string, unknown]) =>
    !same(value, opening.lesson.settings[name].initial) || JSON.stringify(value).length <= LONGEST_DEFAULT;
  const moved = Object.entries(runs).map(([name, { edits, steps }]) => [
    name,
    atThisStep ? { edits, steps } : { edits, steps: 0 },
  ]);
  return {
    lesson: opening.id,
    settings: Object.fromEntries(Object.entries(settings).filter(needed)),
    start,
    runs: Object.fromEntries(moved),
  };
}

/** Undefined where the state is far too large. */
function packedState(frame: Frame, choices: Choices): string | undefined {
  const [state, { packed }] = [currentState(frame, choices), choices];
  if (!same(state, packed.state)) {
    packed.state = state;
    packed.text = JSON.stringify(state).length <= LARGEST_PACKED_AT_ONCE ? writeLink(state) : undefined;
  }
  return packed.text;
}

function options({ stage }: Frame, choices: Choices) {
  const { t } = stage;
  const hide = (name: string, hidden: boolean) =>
    (choices.hidden = [...choices.hidden.filter((other) => other !== name), ...(hidden ? [name] : [])]);
  return html`<div class="row share-switches">
      ${toggle({ label: t("share.at-this-step"), value: choices.atThisStep, onChange: (on) => (choices.atThisStep = on) })}
      ${toggle({ label: t("share.autoplay"), value: choices.autoplay, onChange: (on) => (choices.autoplay = on) })}
    </div>
    <details class="fold">
      <summary>${t("share.hide", { count: choices.hidden.length })}</summary>
      <div class="controls">
        ${[...stage.hideable].map(([name, label]) => toggle({ label, value: choices.hidden.includes(name), onChange: (on) => hide(name, on) }))}
      </div>
    </details>`;
}

function address({ stage }: Frame, choices: Choices) {
  const { t } = stage;
  const reach = reachOf(folderOf(choices.address));
  const field = html`<label class="field">
    <span class="field-head">${t("share.address")}</span>
    <input
      type="text"
      inputmode="url"
      .value=${choices.address}
      @change=${({ target }: Event) => (choices.address = (target as HTMLInputElement).value)}
    />
  </label>`;
  return reach === "anyone" && choices.address === (publicAddress || scriptFolder)
    ? nothing
    : html`${reach === "anyone" ? nothing : html`<p class="trouble">${t(`share.reach.${reach}`)}</p>`}${field}`;
}

export function sharePanel(frame: Frame) {
  const { element, stage, opening } = frame;
  const { t } = stage;
  const choices = stage.local<Choices>("share", {
    tab: "link",
    address: publicAddress || scriptFolder || "",
    hidden:
      element
        .getAttribute("hide")
        ?.split(/[\s,]+/)
        .filter(Boolean) ?? [],
    atThisStep: true,
    autoplay: false,
    largeCode: false,
    packed: {},
  });
  const heading = element.getAttribute("heading") ?? undefined;
  const title = heading ?? t("title");
  const attributes = (state?: string): Attributes => ({
    lesson: opening.id,
    lang: t.language,
    heading,
    hide: choices.hidden.join() || undefined,
    autoplay: choices.autoplay ? "" : undefined,
    state,
  });
  const paragraphs = () =>
    [...element.childNodes]
      .filter((child) => !["TABLE", "SCRIPT", "#comment"].includes(child.nodeName))
      .map((child) => child.textContent!.trim())
      .filter(Boolean);
  const file = () =>
    downloads(stage, [
      {
        label: t("share.save-file"),
        name: `${opening.id}.html`,
        type: "text/html",
        content: () => singleFile(attributes(writeLink(currentState(frame, choices))), title, paragraphs()),
      },
    ]);
  const tooLarge = (what: string) =>
    html`<p class="trouble">${t(`share.too-large.${what}`)}</p>
      ${file()}`;
  const labelled = (key: string, text: string) =>
    html`<div class="field"><span class="field-head">${t(key)}</span>${copyable(stage, t(key), text, 3)}</div>`;

  const folder = folderOf(choices.address);
  const link = () => {
    const state = packedState(frame, choices);
    const text = folder && state && linkAddress(folder, attributes(state), lessonIds.includes(opening.id));
    if (!text || text.length > LONGEST_LINK) return folder ? tooLarge("link") : file();
    if (text.length > LONGEST_QR) return [labelled("share.link", text), tooLarge("code")];
    return html`<div class="share-link">
      ${labelled("share.link", text)}
      <button
        class="share-code ${choices.largeCode ? "large" : ""}"
        title=${t("share.enlarge")}
        @click=${() => (choices.largeCode = !choices.largeCode)}
      >
        ${qrCode(text, t("share.code"))}
      </button>
    </div>`;
  };
  const embed = () => {
    const state = packedState(frame, choices);
    if (!folder || !state || state.length > LONGEST_SNIPPET) return folder ? tooLarge("snippet") : file();
    const height = element.offsetHeight - (element.shadowRoot!.querySelector<HTMLElement>(".share")?.offsetHeight ?? 0);
    return [
      labelled("share.element", elementSnippet(folder, attributes(state))),
      labelled("share.iframe", iframeSnippet(folder, attributes(state), title, Math.round(height / 50) * 50)),
    ];
  };
  const content = {
    link: () => [address(frame, choices), link(), options(frame, choices)],
    embed: () => [address(frame, choices), embed(), options(frame, choices)],
    file: () => [html`<p>${t("share.file-note")}</p>`, file(), options(frame, choices)],
    picture: () => pictures(frame),
  }[choices.tab]();
  const tabs = TABS.map((value) => ({ value, label: t(`share.tab.${value}`) }));
  return styled(
    styles,
    html`<div class="share stack" role="group" aria-label=${t("frame.share")}>
      ${segments({ label: t("frame.share"), value: choices.tab, options: tabs, onChange: (tab) => (choices.tab = tab) })}
      ${content}
    </div>`,
  );
}
