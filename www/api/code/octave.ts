// One function file that runs in both Octave and MATLAB (R2016b on), with no toolbox.
import { type Activation, description, listed, literal, type Program } from "./program.ts";

const ACTIVATIONS: Record<Activation, string> = {
  sigmoid: "y = 1 ./ (1 + exp(-net));",
  tanh: "y = tanh(net);",
  linear: "y = net;",
  relu: "y = max(net, 0);",
  softmax: "y = exp(net - max(net, [], 2));\n  y = y ./ sum(y, 2);",
  step: "y = double(net >= 0);",
  "strict-step": "y = double(net > 0);",
  sign: "y = 2 * (net >= 0) - 1;",
  "strict-sign": "y = 2 * (net > 0) - 1;",
  winner: "[~, best] = max(net, [], 2);\n  y = double(best == 1:size(net, 2));",
};

const row = (values: readonly number[]) => listed(values, " ...\n    ");

/** Single quotes take every character as it is, except for themselves and control characters. */
function text(name: string): string {
  const quoted = name
    .replace(/'/g, "''")
    .replace(/[^ -~\x80-\uffff]/g, (control) => `', char(${control.charCodeAt(0)}), '`);
  return quoted.includes("char(") ? `['${quoted}']` : `'${quoted}'`;
}

function classifier({ classes, threshold }: Program): string {
  const choice =
    threshold === undefined
      ? "[~, best] = max(y, [], 2);"
      : `[~, best] = max([repmat(${literal(threshold)}, size(y, 1), 1), y], [], 2);`;
  return `
  classes = {${classes.map(text).join("; ...\n    ")}};
  ${choice}
  labels = classes(best);
`;
}

export function octave(program: Program): string {
  const { layers, inputScaling, targetScaling, inputNames, classes } = program;
  const layer = ({ w, b, activation }: Program["layers"][0], place: number) => `
  % Layer ${place + 1}, with a row of weights for each unit
  w = [${w.map(row).join("; ...\n    ")}];
  b = [${row(b)}];
  net = y * w.' + b;
  ${ACTIVATIONS[activation]}
`;
  return `function ${classes.length ? "[y, labels]" : "y"} = neuroslate_predict(x)
% Save this as neuroslate_predict.m. Each row of x is one sample.
${description(program)
  .map((line) => `% ${line}`.trimEnd())
  .join("\n")}

  if size(x, 2) ~= ${inputNames.length}
    error('x has %d columns, but the network takes ${inputNames.length}.', size(x, 2));
  end
  offsets = [${row(inputScaling.offsets)}];
  units = [${row(inputScaling.units)}];
  y = (double(x) - offsets) ./ units;
${layers.map(layer).join("")}
  offsets = [${row(targetScaling.offsets)}];
  units = [${row(targetScaling.units)}];
  y = y .* units + offsets;
${classes.length ? classifier(program) : ""}end
`;
}
