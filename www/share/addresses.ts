// Links and snippets, and whether other people could open them.

export type Attributes = Record<string, string | undefined>;

/** Who can reach an address. */
export type Reach = "anyone" | "network" | "computer" | "none";

const LEAST_HEIGHT = 400;

/** The folder that `typed` names, or undefined unless it is a web or file address. */
export function folderOf(typed: string | undefined): URL | undefined {
  try {
    const address = new URL(typed!.trim());
    if (!["http:", "https:", "file:"].includes(address.protocol)) return undefined;
    return new URL(/\/$|\.html?$/.test(address.pathname) ? "." : `${address.pathname}/`, address);
  } catch {
    return undefined;
  }
}

export function reachOf(folder: URL | undefined): Reach {
  if (!folder) return "none";
  if (folder.protocol === "file:" || /^(.*\.)?localhost$|^127\.|^0\.0\.0\.0$|^\[::1\]$/.test(folder.hostname))
    return "computer";
  return /^(10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\.\d|\.local$|^[^.]+$/.test(folder.hostname)
    ? "network"
    : "anyone";
}

export const escaped = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const present = (attributes: Attributes) =>
  Object.entries(attributes).filter((entry): entry is [string, string] => entry[1] !== undefined);

export function embedAddress(folder: URL, { state, ...attributes }: Attributes): string {
  return `${folder.href}embed.html?${new URLSearchParams(present(attributes)).toString().replace(/%2C/g, ",")}#${state}`;
}

/** The course page where it can show the lesson as asked, so that the reader can go on from there. */
export function linkAddress(folder: URL, attributes: Attributes, inCourse: boolean): string {
  const { lesson, state, hide, heading, autoplay } = attributes;
  const plain = inCourse && (hide ?? heading ?? autoplay) === undefined;
  return plain
    ? `${folder.href}index.html#${lesson}/${state}`
    : embedAddress(folder, { ...attributes, lang: undefined });
}

export function elementMarkup(attributes: Attributes, content = ""): string {
  const written = present(attributes).map(([name, value]) => (value ? ` ${name}="${escaped(value)}"` : ` ${name}`));
  return `<neuro-slate${written.join("")}>${content}</neuro-slate>`;
}

export const elementSnippet = (folder: URL, attributes: Attributes) =>
  `<script src="${escaped(folder.href)}neuroslate.js"></script>${elementMarkup(attributes)}`;

export const iframeSnippet = (folder: URL, attributes: Attributes, title: string, height: number) =>
  `<iframe src="${escaped(embedAddress(folder, attributes))}" title="${escaped(title)}" width="100%" height="${Math.max(LEAST_HEIGHT, Math.round(height))}" style="border:0" allow="fullscreen; clipboard-write" loading="lazy"></iframe>`;
