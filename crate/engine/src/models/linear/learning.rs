//! One step of each rule.

use super::layer;
use super::learner::Learner;
use super::rule::{Kind, Update};
use crate::linalg::least_squares;
use crate::prelude::*;
use neuroslate_kernels::{add_scaled, dot};

/// A rate that anneals has halved after this many updates.
const UPDATES_TO_HALF_RATE: f64 = 5000.0;

/// The numbers of the row last presented, one a unit.
pub struct Signals {
    outputs: Vec<f64>,
    /// Each unit's weights move by its factor times (x, 1).
    factors: Vec<f64>,
    /// The sum of a batch's changes.
    pub change: Matrix,
}

fn add_outer(sum: &mut Matrix, factors: &[f64], inputs: &[f64], bias_input: f64) -> bool {
    let mut moved = false;
    for (unit, &factor) in sum.cells.chunks_exact_mut(inputs.len() + 1).zip(factors) {
        if factor != 0.0 {
            add_scaled(unit, factor, inputs);
            unit[inputs.len()] += factor * bias_input;
            moved = true;
        }
    }
    moved
}

impl Learner {
    pub fn signals(&self) -> Result<Signals> {
        let units = self.weights.rows;
        let change = Matrix::zeros(units, self.weights.columns)?;
        Ok(Signals { outputs: vec![0.0; units], factors: vec![0.0; units], change })
    }

    fn rate(&self) -> f64 {
        let slowing = if self.rule.anneals { self.updates as f64 / UPDATES_TO_HALF_RATE } else { 0.0 };
        self.rule.rate / (1.0 + slowing)
    }

    /// Presents a row and finds its factors. False if the error has run away.
    fn present(&self, data: &Samples, row: usize, rate: f64, signals: &mut Signals) -> bool {
        let inputs = data.inputs.row(row);
        self.respond(&self.weights, inputs, &mut signals.outputs);
        for (unit, (factor, &output)) in signals.factors.iter_mut().zip(&signals.outputs).enumerate() {
            let target = self.target(data, row, unit);
            let error = target - output;
            *factor = match self.rule.update {
                Update::Hebb => rate * target,
                Update::Instar => target / (self.seen[unit] + 1.0),
                Update::Normalised if error != 0.0 => rate * error / (dot(inputs, inputs) + 1.0).sqrt(),
                Update::Delta if error.abs() <= self.rule.error_limit => {
                    rate * error * self.transfer.slope(output)
                }
                Update::Delta => return false,
                _ => rate * error,
            };
        }
        true
    }

    /// Adds a row's share to the change of a batch.
    pub fn gather(&self, data: &Samples, row: usize, rate: f64, signals: &mut Signals) -> bool {
        let sound = self.present(data, row, rate, signals);
        add_outer(&mut signals.change, &signals.factors, data.inputs.row(row), self.rule.bias_input);
        sound
    }

    /// The weights with the least squared error; the shortest such, where columns depend on each other.
    pub fn solution(&self, data: &Samples) -> Result<Matrix> {
        let units = self.weights.rows;
        let mut targets = Matrix::zeros(data.rows(), units)?;
        for (cell, target) in targets.cells.iter_mut().enumerate() {
            *target = self.target(data, cell / units, cell % units);
        }
        least_squares(&layer::augmented(&data.inputs, self.rule.bias_input)?, &targets)
    }

    /// The instar forgets as much as it learns, and sets its threshold so that the nearest mean wins.
    fn move_mean(&mut self, unit: usize, share: f64, inputs: &[f64]) {
        let (mean, bias) = self.weights.row_mut(unit).split_at_mut(inputs.len());
        for (weight, input) in mean.iter_mut().zip(inputs) {
            *weight += share * (input - *weight);
        }
        bias[0] = -0.5 * dot(mean, mean);
        self.seen[unit] += 1.0;
    }

    /// How many rows the next step takes.
    pub fn batch_size(&self) -> usize {
        let remaining = self.order.remaining().len();
        if self.rule.update == Update::LeastSquares { remaining } else { self.rule.batch.min(remaining) }
    }

    pub fn learn(&mut self, data: &Samples, signals: &mut Signals) -> Result<Step> {
        const DIVERGED: Step = Step { ended_epoch: false, stop: Some(Stop::Diverged) };
        let count = self.batch_size();
        let (rows, rate) =
            (&self.order.remaining()[..count], self.rate() * self.rule.loss.gain(count, self.weights.rows));
        let mut moved = true;
        if self.rule.update == Update::LeastSquares {
            self.weights = self.solution(data)?;
        } else if let [row] = *rows {
            if !self.present(data, row, rate, signals) {
                return Ok(DIVERGED);
            }
            let inputs = data.inputs.row(row);
            if self.rule.update == Update::Instar {
                self.move_mean(data.classes[row], signals.factors[data.classes[row]], inputs);
            } else {
                moved = add_outer(&mut self.weights, &signals.factors, inputs, self.rule.bias_input);
            }
        } else {
            signals.change.cells.fill(0.0);
            if !rows.iter().all(|&row| self.gather(data, row, rate, signals)) {
                return Ok(DIVERGED);
            }
            add_scaled(&mut self.weights.cells, 1.0, &signals.change.cells);
            moved = signals.change.cells.iter().any(|&change| change != 0.0);
        }
        if moved {
            self.updates += 1;
            self.trail.note(self.updates, &self.weights);
        }
        let ended = self.order.pass(count);
        let solved = self.rule.update == Update::LeastSquares;
        let separated = ended && self.kind == Kind::Perceptron && self.review_epoch(data);
        Ok(Step::new(ended).stop_if(solved || separated, Stop::Goal))
    }

    /// Fills the pocket and looks for a cycle. True once every row is right.
    fn review_epoch(&mut self, data: &Samples) -> bool {
        let to_beat = if self.rule.pocket { self.pocket_wrong.max(1) } else { 1 };
        let wrong = self.count_wrong(&self.weights, data, to_beat);
        if self.rule.pocket && wrong < to_beat {
            (self.pocket, self.pocket_wrong) = (self.weights.clone(), wrong);
        }
        if wrong > 0 && !self.rule.shuffle {
            self.trail.watch_for_cycle(self.order.epoch, &self.weights);
        }
        wrong == 0
    }

    /// A step that keeps its numbers. Those of one row are of the batch's last.
    pub fn shown_step(&mut self, data: &Samples) -> Result<Step> {
        let (count, rate, before) = (self.batch_size(), self.rate(), self.weights.clone());
        let (row, mut signals) = (self.order.remaining()[count - 1], self.signals()?);
        let (inputs, mut nets) = (data.inputs.row(row), vec![0.0; before.rows]);
        layer::net_inputs(&before, inputs, &mut nets);
        self.respond(&before, inputs, &mut signals.outputs);
        let step = self.learn(data, &mut signals)?;
        let (mut targets, mut errors, mut slopes) = (Vec::new(), Vec::new(), Vec::new());
        for (unit, &output) in signals.outputs.iter().enumerate() {
            targets.push(self.target(data, row, unit));
            errors.push(targets[unit] - output);
            slopes.push(self.transfer.slope(output));
        }
        let mut change = self.weights.clone();
        add_scaled(&mut change.cells, -1.0, &before.cells);
        self.last_step = Value::record()
            .with("row", row)
            .with("batchSize", count)
            .with("rate", rate)
            .with("inputs", inputs)
            .with("length", (dot(inputs, inputs) + self.rule.bias_input).sqrt())
            .with("nets", nets)
            .with("outputs", signals.outputs)
            .with("targets", targets)
            .with("errors", errors)
            .with("slopes", slopes)
            .with("before", layer::to_value(&before))
            .with("change", layer::to_value(&change))
            .with("after", layer::to_value(&self.weights));
        Ok(step)
    }
}
