// index.html. `#xor` is a lesson, and `#xor/…` a lesson in the state that a link carries.
import course from "generated:course";
import { darkPreference, html, paletteFor, paletteStyle, render } from "#kit";
import { type Language, LANGUAGES, translator } from "../frame/words.ts";
import { keepOffline } from "./install.ts";
import { frontPage, isLesson, lessonPage } from "./pages.ts";
import { prefer, preferences } from "./preferences.ts";

const LANGUAGE_NAMES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };

const root = document.getElementById("course")!;
let frontScroll = 0;

function route(): { lesson: string; state?: string } {
  const asked = location.href.includes("#") ? null : new URLSearchParams(location.search).get("lesson");
  const [, lesson, state] = /^#?\/?([^/]*)\/?(.+)?$/.exec(asked ?? location.hash) ?? [];
  return { lesson: lesson ?? "", state };
}

function draw(): void {
  const { language } = preferences;
  const t = translator(language, course.words);
  const palette = paletteFor(preferences.theme);
  const theme = palette === paletteFor("dark") ? "dark" : "light";
  const { lesson, state } = route();
  const change = (action: () => void) => {
    action();
    draw();
  };
  document.documentElement.lang = language;
  document.documentElement.style.cssText = paletteStyle(palette);
  document.documentElement.className = theme;
  document.title = isLesson(lesson) ? `${t(`title.${lesson}`)} · Neuroslate` : `Neuroslate · ${t("course.name")}`;
  render(
    html`<header>
        <a class="brand" href="#"><img src="icon.svg" alt="" width="32" height="32" />Neuroslate</a>
        <select
          aria-label=${t("course.language")}
          @change=${({ target }: Event) => change(() => prefer("language", (target as HTMLSelectElement).value as Language))}
        >
          ${LANGUAGES.map((tag) => html`<option value=${tag} lang=${tag} .selected=${tag === language}>${LANGUAGE_NAMES[tag]}</option>`)}
        </select>
        <button
          aria-label=${t("course.dark")}
          title=${t("course.dark")}
          aria-pressed=${theme === "dark"}
          @click=${() => change(() => prefer("theme", theme === "dark" ? "light" : "dark"))}
        >
          <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d="M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z" />
          </svg>
        </button>
      </header>
      <main tabindex="-1">${lesson ? lessonPage(t, theme, lesson, state) : frontPage(t, theme)}</main>
      <footer>${t("course.footer")} <a href="data-credits.txt">${t("course.credits")}</a></footer>`,
    root,
  );
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => root.querySelector(".hero") && (frontScroll = scrollY), { passive: true });
addEventListener("hashchange", async () => {
  const top = route().lesson ? 0 : frontScroll;
  draw();
  root.querySelector("main")!.focus({ preventScroll: true });
  scrollTo(0, top);
  // The front page has its full height only once its demo is drawn.
  if (top)
    await root
      .querySelector<HTMLElement & { ready: Promise<void> }>("neuro-slate")!
      .ready.then(() => route().lesson || scrollTo(0, top));
});
darkPreference().addEventListener("change", draw);
root.replaceChildren();
draw();
keepOffline();
