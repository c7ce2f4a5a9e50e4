// The static site, in dist/.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../commands.js";
import { assetParts } from "./assets.js";
import { asAscii, bundlePart, bundleScript, valuePart } from "./classic.js";
import { withProse } from "./prose.js";
import { apiWords, areas, LANGUAGES, mergedWords, readWords } from "./words.js";

const FIRST_LESSON = "xor";
/** The folders of www/locales that the script carries. Parts bring the others. */
const CORE_AREAS = ["page", "engine"];
const PART_AREAS = areas().filter((area) => ![...CORE_AREAS, "course"].includes(area));
/** Stands in the code until the hash of all the code is known. */
const BUILD_MARK = "build-to-be-hashed";
/** Chromium then compiles a script's functions while it downloads, and not on the page's thread when each is first called. */
const COMPILE_AHEAD = "//# allFunctionsCalledOnLoad\n";

const read = (path) => readFileSync(join(root, path));
const eachLanguage = (make) => Object.fromEntries(LANGUAGES.map((language) => [language, make(language)]));

function lessonWords(id) {
  const words = readWords(`www/lessons/${id}`);
  return eachLanguage((language) => withProse(words[language]));
}

/** The script has these in English already, for the API. */
function withoutApiWords(words, api) {
  return { ...words, en: Object.fromEntries(Object.entries(words.en).filter(([key]) => !(key in api))) };
}

const addingWords = (words, api) =>
  `require("frame/words").addWords(${asAscii(JSON.stringify(withoutApiWords(words, api)))});`;

/** The code, after the words of each folder of www/locales whose keys it mentions. */
function withItsWords(code, api) {
  // A key is written out, or has its last word filled in. Every lesson fills in those of its controls.
  const uses = (key) =>
    code.includes(`"${key}"`) ||
    (!/^(setting|choice)\./.test(key) && code.includes(`\`${key.replace(/[^.]*$/, "")}\${`));
  const mentions = (area) => Object.keys(mergedWords([area], (key) => !(key in api)).en).some(uses);
  const mentioned = PART_AREAS.filter(mentions);
  return (mentioned.length ? addingWords(mergedWords(mentioned), api) : "") + code;
}

async function codeParts(ids, words, engine, api) {
  const parts = {};
  for (const [name, packed] of Object.entries(engine.families)) parts[`engine-${name}`] = valuePart(packed);
  // A part of the site's own takes the place of the package's.
  for (const folder of ["www/api/parts", "www/parts"]) {
    for (const file of readdirSync(join(root, folder)).filter((name) => name.endsWith(".ts"))) {
      parts[file.replace(".ts", "")] = withItsWords(
        await bundlePart(`${folder}/${file}`, { "plain-engine": engine.plain }),
        api,
      );
    }
  }
  for (const id of ids.filter((id) => id !== FIRST_LESSON)) {
    const code = withItsWords(await bundlePart(`www/lessons/${id}/lesson.ts`), api);
    parts[`lesson-${id}`] =
      `${code};const lesson=module.exports.default;${valuePart({ words: words[id] })};module.exports.lesson=lesson`;
  }
  return parts;
}

async function coursePage(chapters, words) {
  const own = mergedWords(["course"]);
  const named = (language) =>
    chapters
      .flatMap(({ lessons }) => lessons)
      .flatMap((id) => ["title", "summary"].map((key) => [`${key}.${id}`, words[id][language][key]]));
  const course = {
    chapters,
    words: eachLanguage((language) => ({ ...own[language], ...Object.fromEntries(named(language)) })),
  };
  const script = async (name) =>
    `((require,module)=>{${await bundlePart(`www/course/${name}.ts`, { course })}})(Neuroslate.parts.require,{});`;
  return { "course.js": await script("course"), "embed.js": await script("embed") };
}

export async function buildSite({ engine, quick }) {
  const chapters = JSON.parse(read("www/lessons/syllabus.json"));
  const lessons = chapters.flatMap((chapter) => chapter.lessons);
  const ids = [...lessons, "demo"];
  const words = Object.fromEntries(ids.map((id) => [id, lessonWords(id)]));
  const [api, assets] = [apiWords(), await assetParts({ quick })];
  const publicAddress = process.env.NEUROSLATE_PUBLIC_ADDRESS || JSON.parse(read("package.json")).config.publicAddress;

  const parts = {
    ...(await codeParts(ids, words, engine, api)),
    ...assets.parts,
    errors: addingWords(
      mergedWords(PART_AREAS, (key) => key in api),
      api,
    ),
  };

  const scripts = {
    "neuroslate.js": await bundleScript("www/main.ts", {
      engine: { packed: engine.core, families: Object.keys(engine.families) },
      site: { build: BUILD_MARK, publicAddress, lessons, assets: assets.counts },
      "api-words": api,
      words: withoutApiWords(mergedWords(CORE_AREAS), api),
      "first-lesson-words": words[FIRST_LESSON],
    }),
    ...(await coursePage(chapters, words)),
  };
  for (const [name, code] of Object.entries(parts)) {
    scripts[`parts/${name}.js`] =
      `Neuroslate.parts.define("${name}","${BUILD_MARK}",function neuroslatePart(require,module){${code}\n});`;
  }
  for (const name in scripts) scripts[name] = COMPILE_AHEAD + scripts[name];
  const files = { ...scripts, "index.html": read("index.html"), "data-credits.txt": `\ufeff${read("data/README.md")}` };
  for (const name of readdirSync(join(root, "www/course/static"))) files[name] = read(`www/course/static/${name}`);
  for (const id of lessons.filter((id) => existsSync(join(root, `www/lessons/${id}/picture.webp`)))) {
    files[`pictures/${id}.webp`] = read(`www/lessons/${id}/picture.webp`);
  }

  const hash = Object.values(files).reduce((hash, content) => hash.update(content), createHash("sha256"));
  const build = hash.digest("hex").slice(0, 10);
  files["offline.js"] = await bundleScript("www/course/offline.ts", { release: { build, files: Object.keys(files) } });
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dist, name)), { recursive: true });
    writeFileSync(
      join(dist, name),
      /\.(js|html)$/.test(name) ? String(content).replaceAll(BUILD_MARK, build) : content,
    );
  }
  cpSync(join(root, "LICENSE"), join(dist, "LICENSE.txt"));
}
