// A lecturer's own demo: their table and their network, with whichever picture fits the table.
import {
  defineLesson,
  errorChart,
  formatNumber,
  formatPercent,
  html,
  inspector,
  legend,
  networkPanel,
  padded,
  panel,
  type Painter,
  plane,
  type Rows,
  type Scores,
  setting,
  type StageOf,
  type Surface,
  training,
  extent,
} from "#kit";
import { confusionMatrix } from "../../views/confusion.ts";
import { scatter } from "../../views/scatter.ts";

const MOST_DRAWN = 2000;
const AND_GATE = "a,b,a and b\n0,0,0\n0,1,0\n1,0,0\n1,1,1";

/** Left to the engine, which checks it and knows its default. */
const passedOn = setting.data<unknown>(null, () => true);

const settings = {
  table: setting.table(),
  target: passedOn,
  ignore: passedOn,
  task: passedOn,
  testShare: setting.slider(0, 0, 0.9, 0.05),
  layers: passedOn,
  hidden: passedOn,
  activations: passedOn,
  activation: passedOn,
  weights: passedOn,
  start: passedOn,
  scaling: passedOn,
  method: training.method("adam"),
  learningRate: training.learningRate(0.02),
  momentum: training.momentum(),
  loss: passedOn,
  batchSize: passedOn,
  shuffle: passedOn,
  l1: passedOn,
  l2: passedOn,
  goal: training.goal(0),
  epochs: training.epochs(500),
  seed: setting.seed(),
};

const given = (options: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));

function picture(stage: StageOf<typeof settings>, rows: Rows) {
  const test = stage.probe<Rows>("rows", { set: "test", limit: MOST_DRAWN }, { refresh: "edit" });
  const columns = rows.inputs[0].length;
  const [x, second] = [0, 1].map((column) => padded(rows.inputs.map((row) => row[column])));
  const heights = rows.targets?.map(([target]) => target) ?? [];
  const label = stage.t("result.label");
  if (columns === 2) {
    const surface = stage.probe<Surface>("surface", { x, y: second, size: 64 });
    const range = rows.labels ? ([0, 1] as const) : extent(heights);
    const draw = (painter: Painter) => {
      const field = surface && {
        size: surface.size,
        outputs: rows.labels ? surface.outputs : surface.outputs.slice(0, 1),
        range,
      };
      if (field) painter.field(field);
      if (field && rows.labels) painter.borders(field);
    };
    const sizeAt = () => (rows.rows < 30 ? 9 : 4.5);
    const layers = [
      {
        depends: [rows, test],
        draw: [...scatter(rows, { sizeAt, range }), ...scatter(test, { sizeAt, range, hollow: true })],
      },
    ];
    const key = legend(rows.classes.map((name, index) => ({ label: name, class: index })));
    return {
      x,
      y: second,
      range,
      view: [plane({ label, x, y: second, axes: [rows.inputNames[0], rows.inputNames[1]], draw, layers }), key],
    };
  }
  const set = test ? "test" : "train";
  if (rows.labels) {
    const scores = stage.probe<Scores>("evaluate", { set }, { refresh: "slow" });
    return { view: scores && confusionMatrix(stage, rows.classes, scores) };
  }
  const y = padded(heights, 0.2);
  if (columns === 1) {
    const fit = stage.probe<Surface>("surface", { x, size: 140 });
    const draw = (painter: Painter) => {
      if (fit) painter.curve(fit.outputs[0], { width: 3 });
      for (const shown of [rows, test])
        shown?.inputs.forEach(([input], row) =>
          painter.mark([input, shown.targets![row][0]], { colour: painter.palette.negative, hollow: shown === test }),
        );
    };
    return { x, view: plane({ label, x, y, aspect: 1.3, axes: [rows.inputNames[0], rows.targetNames[0]], draw }) };
  }
  const outputs = stage.probe<{ outputs: number[][] }>(
    "predict",
    { inputs: (test ?? rows).inputs },
    { refresh: "slow" },
  )?.outputs;
  const draw = (painter: Painter) => {
    painter.boundary([1, -1], 0, { width: 1, dash: [4, 4] });
    (test ?? rows).targets!.forEach(
      ([target], row) => outputs?.[row] && painter.mark([target, outputs[row][0]], { size: 4 }),
    );
  };
  return { view: plane({ label, x: y, y, axes: [stage.t("scores.actual"), stage.t("scores.predicted")], draw }) };
}

export default defineLesson({
  settings,
  pace: 300,
  controls: ["learningRate", "method"],
  more: ["momentum", "goal", "epochs", "testShare"],
  tries: {},

  plan({
    table,
    target,
    ignore,
    task,
    testShare,
    layers,
    hidden,
    activations,
    activation,
    weights,
    start,
    scaling,
    seed,
    goal,
    ...train
  }) {
    const sized = layers ?? hidden ?? weights;
    return {
      main: {
        network: {
          model: "bp",
          seed,
          ...given({ layers, hidden: sized ? hidden : [6], activations, activation, weights, start, scaling }),
        },
        data: [
          { ...(table ?? { text: AND_GATE }), name: undefined, make: "table", ...given({ target, ignore, task }) },
        ],
        split: testShare ? { test: testShare, seed } : undefined,
        train: given({ ...train, goal: goal || null }),
      },
    };
  },

  figure(stage) {
    const { t } = stage;
    const rows = stage.probe<Rows>("rows", { limit: MOST_DRAWN }, { refresh: "edit" });
    const set = stage.shown.testShare ? "test" : "train";
    const scores = stage.probe<Scores>("evaluate", { set }, { refresh: "slow" });
    if (!rows) return undefined;
    const { x, y, range, view } = { x: undefined, y: undefined, range: undefined, ...picture(stage, rows) };
    const score =
      scores &&
      `${t(`set.${set}`)} ${rows.labels ? formatPercent(scores.accuracy) : `RMSE ${formatNumber(scores.rmse)}`}`;
    const outputNames = rows.labels ? rows.classes : rows.targetNames;
    const oneForTwo =
      rows.labels &&
      stage.probe<{ b: number[] }[]>("weights", undefined, { refresh: "edit" })?.slice(-1)[0].b.length !==
        outputNames.length;
    return html`<div class="columns">
        ${networkPanel(stage, { x, y, inputNames: rows.inputNames, outputNames: oneForTwo ? outputNames.slice(1) : outputNames, outputRange: range, height: 320 })}
        ${panel(stage, { name: "result", title: t("result.title"), tools: score }, view)}
      </div>
      ${errorChart(stage, { goal: stage.settings.goal, height: 110 })} ${inspector(stage)}`;
  },
});
