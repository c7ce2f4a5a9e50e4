//! Single neurons and single layers. The three models are one layer under different rules:
//!
//! ```text
//! net = W·x + b,  y = f(net),  e = t − y
//! perceptron   Δw = η·e·x, with a hard limiter; divided by |(x, 1)| in the normalised rule
//! adaline      Δw = η·e·f′(net)·x, or the least-squares weights at once
//! hebb         Δw = η·t·x, or the delta rule, the pseudo-inverse or the instar
//! ```

mod bowl;
mod coactivation;
mod layer;
mod learner;
mod learning;
mod neuron;
mod proof;
mod rule;
mod trail;

use crate::prelude::*;
use learner::Learner;
use rule::Kind;

const LAYERS: Param = Param::structured("layers").fixed();
const ACTIVATIONS: Param = Param::structured("activations").fixed();
const START: Param = Param::choice("start", &["zero", "uniform"]).or_text("zero").fixed();
const RATE: Param = Param::number("learningRate", 0.0, 1e6);
const BATCH: Param = Param::whole("batchSize", 1, 1_000_000_000).or(1.0);

const PERCEPTRON: ModelSpec = ModelSpec {
    name: "perceptron",
    learns: Learns::NumbersOrClasses,
    scaled: false,
    params: &[
        LAYERS,
        ACTIVATIONS,
        START,
        Param::choice("rule", &["plain", "normalised"]).or_text("plain"),
        RATE.or(1.0),
        BATCH,
        Param::whole("outputAtZero", 0, 1).or(1.0),
        // These two are on for labels and off for targets, so they have no default of their own.
        Param::structured("shuffle"),
        Param::structured("pocket"),
    ],
    create: |settings| Learner::create(Kind::Perceptron, settings),
};

const ADALINE: ModelSpec = ModelSpec {
    name: "adaline",
    learns: Learns::NumbersOrClasses,
    scaled: true,
    params: &[
        LAYERS,
        ACTIVATIONS,
        START,
        Param::choice("method", &["gd", "least-squares"]).or_text("gd"),
        Param::choice("loss", &["mse", "sse", "half-sse"]),
        RATE,
        BATCH,
        Param::flag("shuffle", true),
    ],
    create: |settings| Learner::create(Kind::Adaline, settings),
};

const HEBB: ModelSpec = ModelSpec {
    name: "hebb",
    learns: Learns::NumbersOrClasses,
    scaled: false,
    params: &[
        LAYERS,
        START,
        Param::choice("rule", &["hebb", "delta", "pseudo-inverse", "instar"]),
        Param::flag("bias", false),
        RATE,
        BATCH,
        Param::flag("shuffle", false),
    ],
    create: |settings| Learner::create(Kind::Hebb, settings),
};

pub static FAMILY: Family = Family {
    models: &[PERCEPTRON, ADALINE, HEBB],
    simulations: &[neuron::SPEC, coactivation::SPEC],
    recipes: &[Recipe { name: "first-class", make: first_class }],
    ..Family::EMPTY
};

/// Targets for one threshold unit: 1 for the rows of the first class, and 0 for the others.
fn first_class(_: &Value, data: &Dataset) -> Result<Dataset> {
    let targets = data.labels().iter().map(|&class| f64::from(class == 0)).collect();
    Dataset::of_numbers(data.inputs.try_clone()?, Matrix::from_cells(1, targets))
}

/// Products of numbers up to this size cannot overflow.
const LARGEST: f64 = 1e50;

/// The largest magnitude among `numbers`, which is refused past `LARGEST`.
fn magnitude(field: &str, numbers: &[f64]) -> Result<f64> {
    let extreme =
        numbers.iter().fold(0.0, |most: f64, &next| if next.abs() > most.abs() { next } else { most });
    Ok(Value::Number(extreme).named(field).within(-LARGEST, LARGEST)?.abs())
}

/// Appends to a record of the latest `most` numbers.
fn remember(record: &mut Vec<f64>, numbers: &[f64], most: usize) {
    record.extend_from_slice(numbers);
    record.drain(..record.len().saturating_sub(most));
}
