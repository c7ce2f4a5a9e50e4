import {
  defineLesson,
  errorChart,
  formatPercent,
  html,
  inspector,
  nothing,
  panel,
  type Scores,
  setting,
  type StageOf,
  training,
  type TrainingPlan,
} from "#kit";
import { credit } from "../../views/credit.ts";
import { gallery, image, type Tile } from "../../views/gallery.ts";
import {
  automaticRate,
  confusionPanel,
  type Example,
  hiddenWeightsPanel,
  mistakesPanel,
  scoreBars,
} from "../../views/images.ts";
import { nearControls } from "../../views/near-controls.ts";
import { nearVerdict } from "../../views/near-verdict.ts";
import { settingTabs } from "../../views/tabs.ts";
import styles from "./lesson.css";

const LABELS = ["pose", "expression", "eyes", "person"] as const;
const FACE = { width: 32 };
const EXAMPLES = 18;
/** The file is sorted by person, and the last six of the twenty begin here. */
const FIRST_STRANGER = 436;
const HEAD = "M8 12a10 10 0 1 0 20 0 10 10 0 1 0-20 0";
const TARGETS = {
  pose: `${HEAD}M19 9v1m5-1v1m-2 2 2 3h-3`,
  person: "M14 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0M9 22c0-10 18-10 18 0",
  eyes: `${HEAD}M9 9h18M12 9v3h4V9m4 0v3h4V9M16 17h4`,
  expression: `${HEAD}M14.5 9v1m7-1v1M13 14c2 4 8 4 10 0`,
};

const settings = {
  target: setting.choice("pose", ["pose", "person", "eyes", "expression"]),
  hiddenUnits: setting.choice(24, [3, 6, 12, 24, 64]),
  learningRate: automaticRate,
  decay: setting.scale(0, [0, 0.01, 0.03, 0.1, 0.3]),
  epochs: training.epochs(100),
  seed: setting.seed(),
};

type FacesStage = StageOf<typeof settings>;

const accuracyOf = (stage: FacesStage, run: string) =>
  stage.probe<Scores>("evaluate", { set: "test" }, { run, refresh: "slow" })?.accuracy;

function facesPanel(stage: FacesStage, names: string[]) {
  const { t } = stage;
  const examples = stage.probe<Example[]>("gallery", { set: "test", count: EXAMPLES }, { refresh: "edit" }) ?? [];
  const choice = stage.local("face", { index: 0 });
  const chosen = examples[choice.index];
  // The pictures are asked for once, so that they are drawn once. Only the answers follow the run.
  const answers = stage.probe<Example[]>(
    "gallery",
    { set: "test", count: EXAMPLES, mistakes: false },
    { refresh: "slow" },
  );
  const tile = ({ pixels, actual }: Example, index: number): Tile => {
    const predicted = answers?.[index]?.predicted ?? -1;
    const isRight = predicted === actual;
    const answer = names[predicted] ? `${isRight ? "✓" : "✗"} ${names[predicted]}` : "–";
    return {
      values: pixels,
      label: t("faces.pick", { number: index + 1 }),
      caption: html`<span class=${isRight ? "good" : "bad"}>${answer}</span>`,
      pressed: index === choice.index,
      onTap: () => (choice.index = index),
    };
  };
  const truth = t("faces.truth", { name: names[chosen?.actual] ?? "" });
  return panel(
    stage,
    { name: "faces", title: t("faces.title") },
    html`<div class="faces">
      <div data-picture>${gallery(FACE, examples.map(tile))}</div>
      ${
        chosen
          ? html`<div class="faces-reading">
              ${image(chosen.pixels, FACE, truth)}
              <div class="stack">
                ${scoreBars(names, answers?.[choice.index]?.scores, 4)}
                <p class="note">${truth}</p>
              </div>
            </div>`
          : nothing
      }
    </div>`,
  );
}

function honestyPanel(stage: FacesStage, classCount: number) {
  const { t } = stage;
  const figure = (key: string, share?: number) =>
    html`<div><b>${formatPercent(share, 0)}</b><span class="note">${t(key)}</span></div>`;
  return panel(
    stage,
    { name: "scores", title: t("scores.title") },
    html`<div class="faces-scores">
      ${figure("scores.known", accuracyOf(stage, "main"))}
      ${stage.shown.target === "person" ? nothing : figure("scores.strangers", accuracyOf(stage, "strangers"))}
      ${figure("scores.chance", 1 / classCount)}
    </div>`,
  );
}

function verdict(stage: FacesStage) {
  const { target } = stage.shown;
  const [known, strangers] = ["main", "strangers"].map((run) =>
    formatPercent(stage.status(run) && accuracyOf(stage, run), 0),
  );
  return stage.state === "done" && stage.status()!.stopped === "epochs"
    ? stage.t(`result.${target === "person" || target === "expression" ? target : "strangers"}`, { known, strangers })
    : undefined;
}

export default defineLesson({
  settings,
  styles,
  pace: 300,

  more: ["decay", "epochs"],

  plan({ target, hiddenUnits, learningRate, decay, epochs, seed }) {
    const file = {
      make: "table",
      text: { asset: "faces-32x30" },
      target,
      ignore: LABELS.filter((label) => label !== target),
    };
    const run = (rows: Pick<TrainingPlan, "data" | "split" | "test">) => ({
      network: { model: "bp", hidden: [hiddenUnits], precision: "f32", scaling: "standard", seed },
      train: { learningRate: learningRate || null, ...(decay && { l2: decay }), epochs },
      ...rows,
    });
    const strangers = run({
      data: [file, { make: "slice", to: FIRST_STRANGER }],
      test: [file, { make: "slice", from: FIRST_STRANGER }],
    });
    // Nobody can name a person whom they never saw.
    return { main: run({ data: [file], split: { test: 0.3, seed } }), ...(target !== "person" && { strangers }) };
  },

  figure(stage) {
    const { t } = stage;
    const classes =
      stage.probe<{ data: { classes: string[] } }>("summary", undefined, { refresh: "edit" })?.data.classes ?? [];
    const names = classes.map((name) => (t.has(`class.${name}`) ? t(`class.${name}`) : name.replace(/^s0?/, "")));
    return html`<div class="stack">
      ${settingTabs(stage, "target", TARGETS)} ${facesPanel(stage, names)}
      <div class="columns" ?data-few-units=${stage.shown.hiddenUnits <= 6}>
        <div class="stack">
          ${honestyPanel(stage, classes.length)} ${nearControls(stage, ["hiddenUnits", "learningRate"])}
        </div>
        ${hiddenWeightsPanel(stage, FACE)}
      </div>
      ${nearVerdict(stage, verdict(stage))}
      <div class="columns faces-errors ${names.length > 10 ? "many" : ""}">
        ${confusionPanel(stage, names)} ${mistakesPanel(stage, names, FACE)}
      </div>
      ${errorChart(stage, { height: 90 })} ${inspector(stage)} ${credit(t, "faces")}
    </div>`;
  },

  verdict,

  tries: {
    person: { settings: { target: "person" } },
    three: { settings: { hiddenUnits: 3, decay: 0.3 } },
    expression: { settings: { target: "expression" } },
  },
});
