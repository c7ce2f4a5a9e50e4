// One C99 file that needs only the maths library, and no heap.
import {
  type Activation,
  description,
  functionName,
  listed,
  literal,
  type Program,
  usedActivations,
} from "./program.ts";

const each = (formula: string) => `for (int i = 0; i < count; i++) y[i] = ${formula};`;

const ACTIVATIONS: Record<Exclude<Activation, "linear">, string> = {
  sigmoid: each("1 / (1 + exp(-y[i]))"),
  tanh: each("tanh(y[i])"),
  relu: each("y[i] > 0 ? y[i] : 0"),
  softmax: `double highest = y[largest(y, count)], total = 0;
    for (int i = 0; i < count; i++) total += y[i] = exp(y[i] - highest);
    ${each("y[i] / total")}`,
  step: each("y[i] >= 0"),
  "strict-step": each("y[i] > 0"),
  sign: each("y[i] >= 0 ? 1 : -1"),
  "strict-sign": each("y[i] > 0 ? 1 : -1"),
  winner: `int best = largest(y, count);\n    ${each("i == best")}`,
};

const LARGEST = `
static int largest(const double *values, int count) {
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (values[i] > values[best]) best = i;
    }
    return best;
}
`;

const array = (name: string, values: readonly number[]) =>
  `static const double ${name}[${values.length}] = {\n    ${listed(values, "\n    ")}\n};`;

/** UTF-8 in octal escapes, which mean the same in every source encoding. Two ? could start a trigraph. */
function text(name: string): string {
  const isPlain = (byte: number) => byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte));
  const spell = (byte: number) =>
    isPlain(byte) ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, "0")}`;
  return `"${Array.from(new TextEncoder().encode(name), spell).join("")}"`;
}

function classifier({ classes, threshold, inputNames, outputNames }: Program): string {
  const place = threshold === undefined ? "best" : `outputs[best] > ${literal(threshold)} ? best + 1 : 0`;
  return `
/* The name of the class, in UTF-8. */
const char *neuroslate_classify(const double inputs[${inputNames.length}]) {
    static const char *const classes[] = {
        ${classes.map(text).join(",\n        ")}
    };
    double outputs[${outputNames.length}];
    neuroslate_predict(inputs, outputs);
    int best = largest(outputs, ${outputNames.length});
    return classes[${place}];
}
`;
}

export function c(program: Program): string {
  const { layers, inputScaling, targetScaling, classes } = program;
  const [inputs, outputs, used] = [program.inputNames.length, program.outputNames.length, usedActivations(program)];
  const activations = used.map((name) =>
    name === "linear"
      ? ""
      : `\nstatic void apply_${functionName(name)}(double *y, int count) {\n    ${ACTIVATIONS[name]}\n}\n`,
  );
  const pass = ({ w, b, activation }: Program["layers"][0], below: number) => `
    double layer${below + 1}[${b.length}];
    net_inputs(weights${below + 1}, biases${below + 1}, layer${below}, ${w[0].length}, layer${below + 1}, ${b.length});
${activation === "linear" ? "" : `    apply_${functionName(activation)}(layer${below + 1}, ${b.length});\n`}`;
  return `/*
${description(program)
  .map((line) => ` * ${line}`.trimEnd())
  .join("\n")}
 */
#include <math.h>

${array("input_offsets", inputScaling.offsets)}
${array("input_units", inputScaling.units)}
${array("output_offsets", targetScaling.offsets)}
${array("output_units", targetScaling.units)}

/* Each layer has a row of weights for each unit, one row after another. */
${layers.map(({ w, b }, below) => `${array(`weights${below + 1}`, w.flat())}\n${array(`biases${below + 1}`, b)}`).join("\n")}

static void net_inputs(const double *w, const double *b, const double *x, int inputs, double *net, int units) {
    for (int unit = 0; unit < units; unit++) {
        double sum = 0;
        for (int i = 0; i < inputs; i++) sum += *w++ * x[i];
        net[unit] = sum + b[unit];
    }
}
${classes.length || used.includes("softmax") || used.includes("winner") ? LARGEST : ""}${activations.join("")}
void neuroslate_predict(const double inputs[${inputs}], double outputs[${outputs}]) {
    double layer0[${inputs}];
    for (int i = 0; i < ${inputs}; i++) layer0[i] = (inputs[i] - input_offsets[i]) / input_units[i];
${layers.map(pass).join("")}
    for (int i = 0; i < ${outputs}; i++) outputs[i] = layer${layers.length}[i] * output_units[i] + output_offsets[i];
}
${classes.length ? classifier(program) : ""}`;
}
