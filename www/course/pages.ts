// The front page and a lesson's page.
import course from "generated:course";
import { html, icon, keyed, nothing, type Translator } from "#kit";

const LESSONS = course.chapters.flatMap(({ lessons }) => lessons);
const HERO_HIDES =
  "title,hint,share,present,pace,seed,chart,inspector,verdict,controls,more,tries,about,classes,noise,testShare,showTest,discretise";
const HERO_SETTINGS = JSON.stringify({
  shape: "spirals",
  classes: 3,
  hidden: [6, 6],
  method: "adam",
  learningRate: 0.02,
  noise: 0.04,
  goal: 0.03,
});

export const isLesson = (id: string) => LESSONS.includes(id);

function card(t: Translator, id: string) {
  return html`<li>
    <a class="card" href="#${id}">
      <img src="pictures/${id}.webp" alt="" width="400" height="260" loading="lazy" />
      <h3>${t(`title.${id}`)}</h3>
      <p>${t(`summary.${id}`)}</p>
    </a>
  </li>`;
}

export const frontPage = (t: Translator, theme: string) =>
  html`<section class="hero">
      <h1>${t("course.headline")}</h1>
      <div>
        <p>${t("course.lead", { count: LESSONS.length })}</p>
        <p class="actions">
          <a class="action first" href="#${LESSONS[0]}">${t("course.begin")}</a>
          <a class="action" href="#own-data">${t("course.own-data")}</a>
        </p>
      </div>
    </section>
    <neuro-slate lesson="playground" autoplay theme=${theme} hide=${HERO_HIDES} settings=${HERO_SETTINGS}></neuro-slate>
    ${course.chapters.map(
      ({ id, lessons }, index) =>
        html`<section class="chapter">
          <h2><span>${index + 1}</span>${t(`chapter.${id}`)}</h2>
          <ul>
            ${lessons.map((lesson) => card(t, lesson))}
          </ul>
        </section>`,
    )}`;

export function lessonPage(t: Translator, theme: string, id: string, state: string | undefined) {
  const chapter = course.chapters.findIndex(({ lessons }) => lessons.includes(id));
  const neighbour = (offset: number, rel: "prev" | "next") => {
    const other = chapter < 0 ? undefined : LESSONS[LESSONS.indexOf(id) + offset];
    const text = html`<span><small>${t(`course.${rel}`)}</small>${other && t(`title.${other}`)}</span>`;
    return other ? html`<a rel=${rel} href="#${other}">${icon(offset < 0 ? "back" : "next")}${text}</a>` : nothing;
  };
  return html`<nav class="trail" aria-label=${t("course.trail")}>
      <a href="#">${icon("back")}${t("course.all")}</a>
      ${chapter < 0 ? nothing : html`<span>${chapter + 1} · ${t(`chapter.${course.chapters[chapter].id}`)}</span>`}
    </nav>
    ${keyed(`${id}/${state}`, html`<neuro-slate lesson=${id} state=${state ?? nothing} theme=${theme} expanded></neuro-slate>`)}
    <nav class="neighbours" aria-label=${t("course.neighbours")}>${neighbour(-1, "prev")}${neighbour(1, "next")}</nav>`;
}
