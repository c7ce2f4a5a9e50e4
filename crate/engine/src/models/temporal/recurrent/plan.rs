//! The training options, with defaults that suit the method and the rows.

use super::cell::Cell;
use crate::prelude::*;
use neuroslate_kernels::{Activation, Loss, Rule, Update};

pub const METHODS: &[&str] = &["gd", "momentum", "rprop", "adam"];
pub const UPDATES: [Update; 4] = [Update::Descent, Update::Momentum, Update::Rprop, Update::Adam];
const DEFAULT_BATCH: usize = 32;
const DEFAULT_UPDATES: usize = 3000;

#[derive(Clone, Copy)]
pub struct Plan {
    pub rule: Rule,
    pub loss: Loss,
    pub batch: usize,
    pub through_time: bool,
    pub teacher_forcing: bool,
    /// The greatest length of a gradient.
    pub clip: f64,
    /// Whether the rate falls over the default number of epochs.
    anneals: bool,
    pub default_epochs: u64,
}

pub fn check_order(settings: &Settings) -> Result<()> {
    if settings.flag("shuffle") { Err(Error::new("no-shuffle")) } else { Ok(()) }
}

impl Plan {
    /// Stands in until there are rows.
    pub fn idle() -> Self {
        Self {
            rule: Rule::new(Update::Adam, 0.0),
            loss: Loss::Mse,
            batch: 1,
            through_time: true,
            teacher_forcing: false,
            clip: f64::INFINITY,
            anneals: false,
            default_epochs: 0,
        }
    }

    pub fn read(settings: &Settings, cell: &Cell, data: &Samples) -> Result<Self> {
        check_order(settings)?;
        data.check_outputs(cell.outputs().len())?;
        // A named method is the textbook's, to the letter. With none named, the aim is a steady run.
        let named = settings.get("method").choice(METHODS).ok().map(|index| UPDATES[index]);
        let (update, rows) = (named.unwrap_or(Update::Adam), data.rows());
        let usual_batch = if update == Update::Rprop { rows } else { DEFAULT_BATCH };
        let batch = settings.maybe("batchSize").map_or(usual_batch, |batch| batch as usize).min(rows);
        Error::check_limit("cells", batch.saturating_mul(cell.outputs().end), crate::matrix::MAX_CELLS)?;
        let gives_chances = cell.shape.last_activation() == Activation::Softmax;
        let loss = match settings.get("loss").choice(Loss::NAMES) {
            Ok(index) => Loss::ALL[index],
            Err(_) if gives_chances && data.class_count > 0 => Loss::CrossEntropy,
            Err(_) => Loss::Mse,
        };
        if loss == Loss::CrossEntropy && !(gives_chances && data.class_count > 0) {
            return Err(Error::new("cross-entropy-sequence"));
        }
        // Few rows give a rough gradient, and a summed loss gives a gradient that grows with the batch.
        let steadiness = (batch as f64 / 8.0).min(1.0) / (batch as f64 * loss.share(batch, 1));
        let usual_rate = [0.05 * steadiness, 0.02 * steadiness, 0.01, 0.01][update as usize];
        let rate = settings.maybe("learningRate");
        let mut rule = Rule::new(update, rate.unwrap_or(usual_rate));
        rule.momentum = settings.number("momentum");
        rule.l2 = settings.number("l2");
        Ok(Self {
            rule,
            loss,
            batch,
            through_time: settings.text("gradient") == "through-time",
            teacher_forcing: settings.flag("teacherForcing"),
            clip: settings.maybe("clip").unwrap_or(if named.is_some() { f64::INFINITY } else { 1.0 }),
            anneals: named.is_none() && rate.is_none(),
            default_epochs: (DEFAULT_UPDATES / rows.div_ceil(batch)).clamp(20, 1000) as u64,
        })
    }

    /// The rule in force after this many epochs.
    pub fn rule_at(&self, epochs: u64) -> Rule {
        let left = (1.0 - epochs as f64 / self.default_epochs as f64).max(0.05);
        Rule { rate: self.rule.rate * if self.anneals { left } else { 1.0 }, ..self.rule }
    }
}
