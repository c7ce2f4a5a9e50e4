//! Identification and control of a nonlinear plant.

mod identification;
mod learner;
mod pid;
mod plant;
mod tracking;

use crate::params::EPOCHS;
use crate::prelude::*;
use identification::Identification;
use plant::{Kind, PLANTS};

const PLANT: Param = Param::choice("plant", PLANTS).or_text("second-order").fixed();
const UNITS: Param = Param::whole("hiddenUnits", 1, 200).or(20.0).fixed();
const PRACTICE_RATE: f64 = 1.5;
const PRACTICE_EPOCHS: f64 = 100.0;

pub const IDENTIFICATION: SimulationSpec = SimulationSpec {
    name: "identification",
    params: &[
        PLANT,
        UNITS,
        Param::number("learningRate", 0.0, 1.9).or(PRACTICE_RATE),
        Param::whole("samplesPerStep", 1, identification::EPOCH_SAMPLES).or(1.0).fixed(),
        EPOCHS.or(PRACTICE_EPOCHS),
    ],
    create: |settings, _| Ok(Box::new(Identification::new(settings, settings.number("learningRate"))?)),
};

pub const CONTROL: SimulationSpec = SimulationSpec {
    name: "control",
    params: &[
        PLANT,
        UNITS,
        Param::whole("practice", 0, 1000).or(PRACTICE_EPOCHS).fixed(),
        Param::number("learningRate", 0.0, 1.9).or(0.5),
        Param::number("setPoint", -100.0, 100.0),
        Param::number("gain", -5.0, 5.0).or(1.0),
        Param::number("load", -10.0, 10.0).or(0.0),
        Param::whole("changeAt", 0, 1_000_000_000).or(0.0),
        Param::number("noise", 0.0, 10.0).or(0.0),
        Param::structured("pid"),
        EPOCHS.or(RUN_SAMPLES as f64),
    ],
    create: |settings, _| Ok(Box::new(tracking::Tracking::new(settings)?)),
};

/// The set-points that come unless the user gives one, as shares of the plant's span.
const LEVELS: [f64; 4] = [0.6, 1.0, 0.4, 0.0];
const LEVEL_SAMPLES: u64 = 25;
const CYCLE: u64 = LEVEL_SAMPLES * LEVELS.len() as u64;
const RUN_SAMPLES: u64 = 3 * CYCLE;

fn programme(kind: &Kind, time: u64) -> f64 {
    let [low, high] = kind.span;
    low + (high - low) * LEVELS[(time % CYCLE / LEVEL_SAMPLES) as usize]
}

pub fn root_mean_square(a: &[f64], b: &[f64]) -> f64 {
    (neuroslate_kernels::squared_distance(a, b) / a.len().max(1) as f64).sqrt()
}
