//! The rule in force, with what the options leave open settled from the rows.

use super::layer::Transfer;
use super::magnitude;
use crate::prelude::*;
use neuroslate_kernels::dot;

/// Past these, factorising takes minutes or more memory than the engine has.
const MAX_SOLVED_INPUTS: usize = 1000;
pub const MAX_ANALYSED_INPUTS: usize = 100;
const MAX_MATRIX_CELLS: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Perceptron,
    Adaline,
    Hebb,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Update {
    #[default]
    Perceptron,
    Normalised,
    Delta,
    Hebb,
    /// Δw = t·(x − w)/n and b = −|w|²/2: each unit keeps the mean of its class, and the nearest wins.
    Instar,
    LeastSquares,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Loss {
    /// The error is `Mse`, and the rule is Widrow and Hoff's as written: η·e·x, averaged over a batch.
    #[default]
    Unnamed,
    Mse,
    Sse,
    HalfSse,
}

impl Loss {
    /// The factor on Σe² in this loss, over `rows` rows of `units` outputs.
    pub fn scale(self, rows: usize, units: usize) -> f64 {
        match self {
            Self::Unnamed | Self::Mse => 1.0 / (rows * units) as f64,
            Self::Sse => 1.0,
            Self::HalfSse => 0.5,
        }
    }

    /// The factor on η·Σe·x in an update.
    pub fn gain(self, rows: usize, units: usize) -> f64 {
        if self == Self::Unnamed { 1.0 / rows as f64 } else { 2.0 * self.scale(rows, units) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Rule {
    pub update: Update,
    pub loss: Loss,
    pub rate: f64,
    /// Whether the rate falls as training goes on, so that the weights come to rest.
    pub anneals: bool,
    pub batch: usize,
    /// The constant input that the bias weighs: 1, or 0 where the bias is not learnt.
    pub bias_input: f64,
    pub shuffle: bool,
    pub pocket: bool,
    /// An error past this means divergence.
    pub error_limit: f64,
}

impl Rule {
    pub fn new(
        kind: Kind,
        settings: &Settings,
        data: &Samples,
        transfer: Transfer,
        units: usize,
    ) -> Result<Self> {
        let labelled = data.class_count > 0;
        let update = match (kind, settings.text("rule")) {
            (Kind::Perceptron, "normalised") => Update::Normalised,
            (Kind::Perceptron, _) => Update::Perceptron,
            (Kind::Adaline, _) if settings.text("method") == "gd" => Update::Delta,
            (Kind::Adaline, _) | (_, "pseudo-inverse") => Update::LeastSquares,
            (_, "delta") => Update::Delta,
            (_, "instar" | "") if labelled => Update::Instar,
            (_, "instar") => return Err(Error::new("needs-labels")),
            _ => Update::Hebb,
        };
        if update == Update::LeastSquares {
            if transfer != Transfer::Linear {
                return Err(Error::new("needs-linear-unit").with("value", Transfer::NAMES[transfer as usize]));
            }
            check_matrix_size(data, MAX_SOLVED_INPUTS)?;
        }
        let largest = magnitude("inputs", &data.inputs.cells)? + magnitude("targets", &data.targets.cells)?;
        let mut rule = Self {
            update,
            loss: match settings.text("loss") {
                "" => Loss::Unnamed,
                "mse" => Loss::Mse,
                "sse" => Loss::Sse,
                _ => Loss::HalfSse,
            },
            rate: settings.maybe("learningRate").unwrap_or(1.0),
            anneals: false,
            batch: if update == Update::Instar { 1 } else { settings.count("batchSize").min(data.rows()) },
            bias_input: f64::from(kind != Kind::Hebb || settings.flag("bias")),
            shuffle: settings.get("shuffle").flag_or(labelled)?,
            pocket: kind == Kind::Perceptron && settings.get("pocket").flag_or(labelled)?,
            error_limit: 1e9 * (1.0 + largest),
        };
        if update == Update::Delta && settings.maybe("learningRate").is_none() {
            // At 1/|x|² a step removes its row's error and no more. A sigmoid's slope² is at most 1/16.
            let steepness = if transfer == Transfer::Sigmoid { 1.0 / 16.0 } else { 1.0 };
            let gain = rule.loss.gain(rule.batch, units) * rule.batch as f64;
            rule.rate = 1.0 / (longest_squared(&data.inputs, rule.bias_input) * steepness * gain).max(1e-100);
            rule.anneals = kind == Kind::Adaline && rule.batch < data.rows();
        }
        Ok(rule)
    }
}

/// The largest |(x, 1)|² of any row.
pub fn longest_squared(inputs: &Matrix, bias_input: f64) -> f64 {
    inputs.iter_rows().fold(0.0, |most: f64, row| most.max(dot(row, row))) + bias_input
}

pub fn check_matrix_size(data: &Samples, most_inputs: usize) -> Result<()> {
    Error::check_limit("inputs", data.inputs.columns, most_inputs)?;
    Error::check_limit("cells", data.inputs.cells.len(), MAX_MATRIX_CELLS)
}
