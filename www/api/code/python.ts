// A module that needs nothing but the standard library.
import {
  type Activation,
  description,
  functionName,
  listed,
  literal,
  type Program,
  usedActivations,
} from "./program.ts";

const each = (formula: string) => `return [${formula} for net in nets]`;

const ACTIVATIONS: Record<Activation, string> = {
  sigmoid: each("0.5 + 0.5 * math.tanh(net / 2)"),
  tanh: each("math.tanh(net)"),
  linear: "return nets",
  relu: each("max(net, 0.0)"),
  softmax: `highest = max(nets)
    powers = [math.exp(net - highest) for net in nets]
    total = sum(powers)
    return [power / total for power in powers]`,
  step: each("1.0 if net >= 0 else 0.0"),
  "strict-step": each("1.0 if net > 0 else 0.0"),
  sign: each("1.0 if net >= 0 else -1.0"),
  "strict-sign": each("1.0 if net > 0 else -1.0"),
  winner: `best = nets.index(max(nets))
    return [float(unit == best) for unit in range(len(nets))]`,
};

const list = (values: readonly number[], indent: string) => `[${listed(values, `\n${indent}`)}]`;

function classifier({ classes, threshold }: Program): string {
  const place = threshold === undefined ? "best" : `best + 1 if outputs[best] > ${literal(threshold)} else 0`;
  return `

CLASSES = [${classes.map((name) => JSON.stringify(name)).join(", ")}]


def classify(row):
    """The class of one row of inputs."""
    outputs = predict(row)
    best = outputs.index(max(outputs))
    return CLASSES[${place}]
`;
}

export function python(program: Program): string {
  const { layers, inputScaling, targetScaling } = program;
  const layer = ({ w, b, activation }: Program["layers"][0]) => `    (
        [
${w.map((row) => `            ${list(row, " ".repeat(13))},`).join("\n")}
        ],
        ${list(b, " ".repeat(9))},
        ${functionName(activation)},
    ),`;
  return `${description(program)
    .map((line) => `# ${line}`.trimEnd())
    .join("\n")}
import math

${usedActivations(program)
  .map((name) => `\ndef ${functionName(name)}(nets):\n    ${ACTIVATIONS[name]}\n`)
  .join("\n")}

INPUT_OFFSETS = ${list(inputScaling.offsets, "    ")}
INPUT_UNITS = ${list(inputScaling.units, "    ")}
OUTPUT_OFFSETS = ${list(targetScaling.offsets, "    ")}
OUTPUT_UNITS = ${list(targetScaling.units, "    ")}

# Each layer has a row of weights for each unit, the biases, and the activation.
LAYERS = [
${layers.map(layer).join("\n")}
]


def predict(row):
    """The outputs for one row of inputs."""
    if len(row) != len(INPUT_UNITS):
        raise ValueError(f"The row has {len(row)} inputs, but the network takes {len(INPUT_UNITS)}.")
    values = [(x - offset) / unit for x, offset, unit in zip(row, INPUT_OFFSETS, INPUT_UNITS)]
    for weights, biases, activation in LAYERS:
        values = activation([sum(w * x for w, x in zip(own, values)) + b for own, b in zip(weights, biases)])
    return [y * unit + offset for y, offset, unit in zip(values, OUTPUT_OFFSETS, OUTPUT_UNITS)]
${program.classes.length ? classifier(program) : ""}`;
}
