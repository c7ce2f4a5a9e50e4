//! The rows in their order, and the values that shrink as the passes go by.
//!
//! With p the share of `scheduleEpochs` gone, a value runs from a to b as a + (b − a)·p (linear),
//! a·(b/a)^p (exponential) or a / (1 + (a/b − 1)·p) (inverse), and then stays at b.

use crate::prelude::*;

pub const LEARNING_RATE: Param = Param::number("learningRate", 0.0, 1.0);
pub const FINAL_LEARNING_RATE: Param = Param::number("finalLearningRate", 0.0, 1.0);
pub const DECAY: Param = Param::choice("decay", &["none", "linear", "exponential", "inverse"]);
pub const SCHEDULE_EPOCHS: Param = Param::whole("scheduleEpochs", 1, 1_000_000_000);
pub const SHUFFLE: Param = Param::flag("shuffle", true);

/// What a model chooses where the settings are silent.
pub struct Usual {
    pub rate: f64,
    /// The fewest rows to present in all.
    pub steps: usize,
    /// Whether a rate that the user gives shrinks too, with no word about its end.
    pub always_decays: bool,
}

const FEWEST_EPOCHS: usize = 10;
/// The usual last rate, as a share of the first.
const LAST_SHARE: f64 = 0.02;
/// A curved schedule never reaches zero, so it takes an end below this as linear.
const NEAR_ZERO: f64 = 1e-100;

#[derive(Clone, Copy, Default)]
enum Decay {
    #[default]
    None,
    Linear,
    Exponential,
    Inverse,
}

#[derive(Clone, Default)]
pub struct Schedule {
    pub order: Order,
    pub epochs: u64,
    rows: usize,
    decay: Decay,
    rates: [f64; 2],
}

impl Schedule {
    pub fn new(settings: &Settings) -> Self {
        Self { order: Order::new(settings.seed()), ..Self::default() }
    }

    pub fn prepare(&mut self, settings: &Settings, rows: usize, usual: Usual) {
        self.order.prepare(rows, settings.flag("shuffle"));
        self.rows = rows;
        let (first, last) = (settings.maybe("learningRate"), settings.maybe("finalLearningRate"));
        let length = settings.maybe("scheduleEpochs");
        self.epochs =
            length.map_or(usual.steps.div_ceil(rows).max(FEWEST_EPOCHS) as u64, |epochs| epochs as u64);
        self.decay = match settings.text("decay") {
            "linear" => Decay::Linear,
            "exponential" => Decay::Exponential,
            "inverse" => Decay::Inverse,
            "" if usual.always_decays => Decay::Exponential,
            "" if first.is_none() || last.or(length).is_some() => Decay::Linear,
            _ => Decay::None,
        };
        let first = first.unwrap_or(usual.rate);
        self.rates = [first, last.unwrap_or(first * LAST_SHARE)];
    }

    /// Refuses to go on with a loaded model that has not met its rows again.
    pub fn check_prepared(&self) -> Result<()> {
        if self.rows == 0 { Err(super::untrained()) } else { Ok(()) }
    }

    /// Tells, once for each step, whether it is the last that `limit` allows. Only that one is worth noting.
    pub fn countdown(&self, limit: Limit) -> impl FnMut() -> bool + use<> {
        let mut left =
            limit.steps.min(limit.epochs.saturating_mul(self.rows as u64) - self.order.cursor as u64);
        move || {
            left -= 1;
            left == 0
        }
    }

    /// Where a value stands now on its way from `first` to `last`.
    pub fn between(&self, [first, last]: [f64; 2]) -> f64 {
        let gone = self.order.epoch as f64 + self.order.cursor as f64 / self.rows.max(1) as f64;
        let progress = (gone / self.epochs.max(1) as f64).min(1.0);
        let can_curve = first.min(last) > NEAR_ZERO;
        match self.decay {
            Decay::None => first,
            Decay::Exponential if can_curve => first * ((last / first).ln() * progress).exp(),
            Decay::Inverse if can_curve => 1.0 / ((1.0 - progress) / first + progress / last),
            _ => first + (last - first) * progress,
        }
    }

    pub fn rate(&self) -> f64 {
        self.between(self.rates)
    }
}
