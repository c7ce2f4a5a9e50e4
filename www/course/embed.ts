// embed.html: one lesson, with the element's attributes as query parameters and a link's state as the fragment.
import { pickLanguage } from "../frame/words.ts";

const ATTRIBUTES = ["lesson", "lang", "theme", "autoplay", "settings", "hide", "src", "heading", "expanded"];

const parameters = new URLSearchParams(location.search);
const element = document.createElement("neuro-slate");
for (const name of ATTRIBUTES) {
  const value = parameters.get(name);
  const switchedOff = ["autoplay", "expanded"].includes(name) && ["0", "false"].includes(value!);
  if (value !== null && !switchedOff) element.setAttribute(name, value);
}
const readFragment = () =>
  location.hash.length > 1 ? element.setAttribute("state", location.hash.slice(1)) : element.removeAttribute("state");
readFragment();
addEventListener("hashchange", readFragment);
document.documentElement.lang = pickLanguage(parameters.get("lang"));
document.querySelector("main")!.replaceChildren(element);
