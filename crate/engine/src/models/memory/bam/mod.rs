//! Kosko's bidirectional associative memory: two layers of ±1 units, and one matrix used both ways.
//!
//! Storage:  W = Σₚ yᵖ xᵖᵀ
//! Recall:   y ← sign(W x + b),  x ← sign(Wᵀ y),  until neither changes
//! Energy:   E = −yᵀ(W x + b)
//!
//! Corrected storage then goes over the pairs again, and repeats Hebb's rule for each unit whose net input
//! is too weak or of the wrong sign. That is the perceptron's rule, so it ends if any matrix holds the pairs.

mod recall;

pub use recall::RECALL;

use super::links::Links;
use super::patterns::{self, BIPOLAR, Store};
use crate::prelude::*;
use crate::process::unknown_call;
use recall::Bounce;
use std::rc::Rc;

const STORAGE: Param = Param::choice("storage", &["hebbian", "corrected"]).or_text("hebbian").fixed();
const CORRECTION_EPOCHS: u64 = 200;

pub const MODEL: ModelSpec = ModelSpec {
    name: "bam",
    learns: Learns::Numbers,
    scaled: false,
    params: &[STORAGE],
    create: |settings| Ok(Box::new(Bam::new(settings))),
};

#[derive(Clone, Default)]
struct Bam {
    links: Links,
    /// Each pair as one row: x, then y.
    store: Store,
    rows: Rc<Matrix>,
    corrects: bool,
    /// The stored pair to correct next, and whether this pass has corrected any.
    cursor: usize,
    corrected: bool,
    last: Value,
}

fn joined(inputs: &Matrix, targets: &Matrix) -> Result<Matrix> {
    patterns::check("inputs", inputs, BIPOLAR)?;
    patterns::check("targets", targets, BIPOLAR)?;
    let mut pairs = Matrix::zeros(inputs.rows, inputs.columns + targets.columns)?;
    for row in 0..inputs.rows {
        let (x, y) = pairs.row_mut(row).split_at_mut(inputs.columns);
        x.copy_from_slice(inputs.row(row));
        y.copy_from_slice(targets.row(row));
    }
    Ok(pairs)
}

impl Bam {
    fn new(settings: &Settings) -> Self {
        Self { corrects: settings.text("storage") == "corrected", ..Self::default() }
    }

    fn take_rows(&mut self, inputs: &Matrix, targets: &Matrix) -> Result<()> {
        if self.links.units() == 0 {
            self.links = Links::zeros(targets.columns, inputs.columns)?;
        }
        self.rows = Rc::new(joined(inputs, targets)?);
        self.store.prepare(&self.rows)?;
        if !self.store.is_complete() {
            (self.cursor, self.corrected) = (0, false);
        }
        Ok(())
    }

    fn halves<'a>(&self, pair: &'a [f64]) -> [&'a [f64]; 2] {
        pair.split_at(self.links.weights.columns).into()
    }

    /// Stores or corrects one pair. Tells whether that ended a pass, and whether nothing is left to do.
    fn learn(&mut self) -> (bool, bool) {
        if let Some(row) = self.store.take(&self.rows) {
            let [x, y] = self.halves(self.rows.row(row));
            self.links.add_outer(1.0, y, x);
            self.last = Value::record().with("row", row).with("input", x).with("target", y);
            return (self.store.is_complete(), self.store.is_complete() && !self.corrects);
        }
        if !self.corrects {
            return (true, true);
        }
        self.corrected |= self.correct();
        self.cursor = (self.cursor + 1) % self.store.patterns.rows;
        (self.cursor == 0, self.cursor == 0 && !std::mem::take(&mut self.corrected))
    }

    /// A unit is weak when its net input is less than its pair alone would give it.
    fn correct(&mut self) -> bool {
        let halves @ [x, y] = self.halves(self.store.patterns.row(self.cursor));
        let [weak_x, weak_y] = [0, 1].map(|layer| {
            let (nets, wanted) =
                (recall::nets(&self.links, layer, halves[1 - layer]), halves[1 - layer].len() as f64);
            let weak = |(net, &value): (&f64, &f64)| if net * value < wanted { value } else { 0.0 };
            nets.iter().zip(halves[layer]).map(weak).collect::<Vec<_>>()
        });
        self.links.add_outer(1.0, &weak_y, x);
        self.links.add_outer(1.0, y, &weak_x);
        let count = weak_x.iter().chain(&weak_y).filter(|&&value| value != 0.0).count();
        let entry = Value::record().with("row", self.cursor).with("input", x).with("target", y);
        self.last = entry.with("corrected", count);
        count > 0
    }

    /// Whether one half of the pair, as the cue, ends in the whole pair.
    fn recalls(&self, pair: &[f64], from: usize) -> bool {
        let halves = self.halves(pair);
        Bounce::new(&self.links, from, halves[from]).finish(&self.links) == &halves
    }

    /// What the other layer ends as, for each cue given to layer `from`.
    fn answers(&self, from: usize, cues: &Matrix) -> Result<Matrix> {
        patterns::check("rows", cues, BIPOLAR)?;
        let mut answers = Matrix::zeros(cues.rows, recall::sizes(&self.links)[1 - from])?;
        for row in 0..cues.rows {
            let mut bounce = Bounce::new(&self.links, from, cues.row(row));
            answers.row_mut(row).copy_from_slice(&bounce.finish(&self.links)[1 - from]);
        }
        Ok(answers)
    }
}

impl Model for Bam {
    fn prepare(&mut self, _: &Settings, data: &Samples) -> Result<()> {
        if self.links.units() > 0 {
            data.check_outputs(self.links.units())?;
        }
        self.take_rows(&data.inputs, &data.targets)
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        let (ended, done) = self.learn();
        Ok(Step::new(ended).stop_if(done && self.loss(data)? == 0.0, Stop::Goal).stop_if(done, Stop::Stalled))
    }

    /// The share of pairs that fail in either direction.
    fn loss(&mut self, data: &Samples) -> Result<f64> {
        data.check_outputs(self.links.units())?;
        let pairs = joined(&data.inputs, &data.targets)?;
        Ok(patterns::share(pairs.rows, &mut |row| !(0..2).all(|from| self.recalls(pairs.row(row), from))))
    }

    fn default_epochs(&self, _: &Samples) -> u64 {
        CORRECTION_EPOCHS
    }

    fn input_count(&self) -> Option<usize> {
        self.links.senders()
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        self.answers(0, inputs)
    }

    fn evaluate(&mut self, data: &Samples) -> Result<Option<Value>> {
        data.check_outputs(self.links.units())?;
        let pairs = joined(&data.inputs, &data.targets)?;
        let recalled = |from| patterns::share(pairs.rows, &mut |row| self.recalls(pairs.row(row), from));
        let error = data.mean_squared_error(&self.answers(0, &data.inputs)?).sqrt();
        Ok(Some(
            Value::record().with("rmse", error).with("forward", recalled(0)).with("backward", recalled(1)),
        ))
    }

    fn inspect(&self) -> Value {
        self.last.clone()
    }

    fn weights(&self) -> Value {
        self.links.to_value()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        self.links = Links::read(weights, false)?;
        self.store.check_width(weights, self.links.units() + self.links.weights.columns)
    }

    fn save(&self) -> Value {
        let saved = Value::record().with("weights", self.weights()).with("pairs", &self.store.patterns);
        saved.with("cursor", self.cursor).with("corrected", self.corrected)
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        if let Some(weights) = saved.get("weights").given() {
            self.set_weights(weights)?;
        }
        self.store.restore(saved.get("pairs"), self.links.units() + self.links.weights.columns)?;
        self.cursor = saved.get("cursor").index(self.store.patterns.rows.max(1))?;
        self.corrected = saved.get("corrected").flag()?;
        Ok(())
    }

    fn query(&mut self, name: &str, arguments: &Value, _: &Context) -> Result<Value> {
        if name != "backward" {
            return Err(unknown_call(name));
        }
        self.links.senders().ok_or_else(|| Error::new("untrained"))?;
        let cues = patterns::read_rows(arguments, "rows", BIPOLAR)?;
        arguments.get("rows").check_length(cues.columns, self.links.units())?;
        Ok((&self.answers(1, &cues)?).into())
    }
}
