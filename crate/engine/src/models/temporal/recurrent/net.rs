//! A recurrent network in training. The context runs on from batch to batch and is cleared at each epoch;
//! the gradient goes back no further than its own batch.

use super::cell::{Cell, Deltas};
use super::plan::{METHODS, Plan, UPDATES};
use crate::matrix::MAX_CELLS;
use crate::prelude::*;
use neuroslate_kernels::{Activation, Loss, Optimiser, dot};
use std::ops::Range;

/// A number past this has blown up. Its square still fits single precision.
const RUNAWAY: f64 = 1e18;
/// A step with more numbers than this is inspected without its moments.
const MOST_SHOWN: usize = 100_000;
/// The most numbers in the answer to `moments`, which is held several times on its way out.
const MOST_TRACED: usize = 4_000_000;

#[derive(Clone)]
pub struct Net {
    pub cell: Cell,
    pub weights: Vec<f64>,
    pub plan: Plan,
    pub last_step: Value,
    optimiser: Optimiser,
    epoch: u64,
    /// The next row, and the context that it will meet.
    cursor: usize,
    context: Vec<f64>,
}

/// The first epoch's context, and that of every prediction.
fn fresh_context(cell: &Cell) -> Vec<f64> {
    vec![0.0; cell.context().len()]
}

fn columns(tape: &Matrix, part: Range<usize>) -> Value {
    Value::list(tape.iter_rows().map(|moment| &moment[part.clone()]))
}

impl Net {
    pub fn new(cell: Cell, weights: Vec<f64>) -> Self {
        let (context, plan, optimiser) = (fresh_context(&cell), Plan::idle(), Optimiser::default());
        Self { cell, weights, plan, last_step: Value::Null, optimiser, epoch: 0, cursor: 0, context }
    }

    pub fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        let earlier = self.plan.rule;
        self.plan = Plan::read(settings, &self.cell, data)?;
        self.plan.rule.steps = earlier.steps;
        if self.plan.rule.update != earlier.update {
            self.forget();
        }
        if self.cursor >= data.rows() {
            self.rewind();
        }
        Ok(())
    }

    /// Clears what the rule remembers.
    pub fn forget(&mut self) {
        self.optimiser.memory.clear();
        self.plan.rule.steps = 0;
    }

    fn rewind(&mut self) {
        self.cursor = 0;
        self.context.fill(0.0);
    }

    pub fn predict(&self, inputs: &Matrix) -> Result<Matrix> {
        let mut outputs = Matrix::zeros(inputs.rows, self.cell.outputs().len())?;
        let (mut context, mut moment) = (fresh_context(&self.cell), vec![0.0; self.cell.outputs().end]);
        self.cell.load(&self.weights);
        for (time, input) in inputs.iter_rows().enumerate() {
            self.cell.forward(input, &mut context, &mut moment, None);
            outputs.row_mut(time).copy_from_slice(&moment[self.cell.outputs()]);
        }
        Ok(outputs)
    }

    /// What an output should be. Under tanh, a class that is not the row's own is −1.
    fn aim(&self, data: &Samples, target: f64) -> f64 {
        let is_signed = data.class_count > 0 && self.cell.shape.last_activation() == Activation::Tanh;
        if is_signed { 2.0 * target - 1.0 } else { target }
    }

    pub fn loss(&self, data: &Samples) -> Result<f64> {
        data.check_outputs(self.cell.outputs().len())?;
        let (outputs, mut sum) = (self.predict(&data.inputs)?, 0.0);
        for (place, (output, &target)) in outputs.cells.iter().zip(&data.targets.cells).enumerate() {
            let error =
                (output - self.aim(data, target)) * data.scaling.targets.unit(place % outputs.columns);
            sum += match self.plan.loss {
                Loss::CrossEntropy if target > 0.0 => -output.ln(),
                Loss::CrossEntropy => 0.0,
                _ => error * error,
            };
        }
        Ok(sum * self.plan.loss.share(outputs.rows, outputs.columns))
    }

    /// Goes forward over `rows` from `context`, and back again. Gives the moments and the gradient.
    fn sweep(
        &self,
        data: &Samples,
        rows: Range<usize>,
        context: &mut [f64],
        deltas: Option<&mut Deltas>,
    ) -> Result<(Matrix, Vec<f64>)> {
        let (cell, plan, outputs) = (&self.cell, &self.plan, self.cell.outputs());
        let mut tape = Matrix::zeros(rows.len(), outputs.end)?;
        let mut errors = Matrix::zeros(rows.len(), outputs.len())?;
        let share = plan.loss.share(errors.rows, errors.columns);
        cell.load(&self.weights);
        for (time, row) in rows.enumerate() {
            let (moment, error) = (tape.row_mut(time), errors.row_mut(time));
            for (aim, &target) in error.iter_mut().zip(data.targets.row(row)) {
                *aim = self.aim(data, target);
            }
            cell.forward(data.inputs.row(row), context, moment, plan.teacher_forcing.then_some(error));
            for (error, output) in error.iter_mut().zip(&moment[outputs.clone()]) {
                *error = share
                    * if plan.loss == Loss::CrossEntropy {
                        -*error / output
                    } else {
                        2.0 * (output - *error)
                    };
            }
        }
        // A context that copies the teacher owes nothing to the weights.
        let (mut gradient, through_time) =
            (vec![0.0; self.weights.len()], plan.through_time && !plan.teacher_forcing);
        cell.backward(&tape, &mut errors, through_time, &mut gradient, deltas);
        Ok((tape, gradient))
    }

    pub fn gradient(&self, data: &Samples) -> Result<Value> {
        let (_, gradient) = self.sweep(data, 0..data.rows(), &mut fresh_context(&self.cell), None)?;
        if gradient.iter().all(|slope| slope.is_finite()) {
            Ok(self.cell.to_value(&gradient))
        } else {
            Err(Error::new("exploding-gradient"))
        }
    }

    /// One batch. With `shown`, its numbers are kept for `inspect`.
    pub fn step(&mut self, data: &Samples, shown: bool) -> Result<Step> {
        let rows = self.cursor..data.rows().min(self.cursor + self.plan.batch);
        let mut deltas = (shown && rows.len() * self.cell.outputs().end <= MOST_SHOWN).then(Deltas::default);
        let (mut context, mut weights) = (self.context.clone(), self.weights.clone());
        let (tape, mut gradient) = self.sweep(data, rows.clone(), &mut context, deltas.as_mut())?;
        let (length, mut rule) = (dot(&gradient, &gradient).sqrt(), self.plan.rule_at(self.epoch));
        self.last_step = Value::Null;
        if shown {
            self.last_step = self.describe(data, &rows, &tape, deltas);
            self.last_step.set("gradient", self.cell.to_value(&gradient));
            self.last_step.set("learningRate", rule.rate.into());
        }
        if length > self.plan.clip {
            gradient.iter_mut().for_each(|slope| *slope *= self.plan.clip / length);
        }
        self.optimiser.update(&mut rule, &mut weights, &mut gradient);
        self.plan.rule.steps = rule.steps;
        let are_sound = |numbers: &[f64]| numbers.iter().all(|number| number.abs() < RUNAWAY);
        if !(length < RUNAWAY * RUNAWAY && are_sound(&weights) && are_sound(&context)) {
            self.forget();
            return Ok(Step::new(false).stop_if(true, Stop::Diverged));
        }
        if shown {
            let change: Vec<f64> = weights.iter().zip(&self.weights).map(|(new, old)| new - old).collect();
            self.last_step.set("change", self.cell.to_value(&change));
        }
        (self.weights, self.context, self.cursor) = (weights, context, rows.end);
        if rows.end == data.rows() {
            self.epoch += 1;
            self.rewind();
        }
        Ok(Step::new(self.cursor == 0))
    }

    fn describe(&self, data: &Samples, rows: &Range<usize>, tape: &Matrix, deltas: Option<Deltas>) -> Value {
        let step = Value::record()
            .with("firstRow", rows.start)
            .with("rowCount", rows.len())
            .with("weights", self.cell.to_value(&self.weights));
        let Some(deltas) = deltas else { return step };
        let in_time_order = |signals: Vec<Value>| Value::list(signals.into_iter().rev());
        step.with("inputs", columns(tape, 0..self.cell.inputs))
            .with("context", columns(tape, self.cell.context()))
            .with("hidden", columns(tape, self.cell.hidden()))
            .with("outputs", columns(tape, self.cell.outputs()))
            .with("targets", Value::list(rows.clone().map(|row| data.targets.row(row))))
            .with("outputDeltas", in_time_order(deltas.output))
            .with("hiddenDeltas", in_time_order(deltas.hidden))
            .with("carried", in_time_order(deltas.carried))
    }

    /// Runs `{ inputs }` as one sequence. A row of `contexts` takes the place of the context at that moment,
    /// so a sequence can be continued, or many continued side by side.
    pub fn moments(&self, arguments: Field, scaling: &Scaling) -> Result<Value> {
        let (cell, inputs) = (&self.cell, arguments.only(&["inputs", "contexts"])?.get("inputs"));
        let mut rows = inputs.matrix_of(inputs.items()?.len(), cell.inputs)?;
        Error::check_limit("cells", rows.rows.saturating_mul(cell.outputs().end), MOST_TRACED)?;
        scaling.inputs.apply(&mut rows.cells);
        let given = arguments.get("contexts").given().map_or(Ok(Vec::new()), Field::items)?;
        let (mut tape, mut context) = (Matrix::zeros(rows.rows, cell.outputs().end)?, fresh_context(cell));
        let mut next = Vec::new();
        cell.load(&self.weights);
        for (time, input) in rows.iter_rows().enumerate() {
            if let Some(forced) = given.get(time).and_then(|row| row.given()) {
                context.copy_from_slice(forced.exactly(cell.context().len())?);
            }
            cell.forward(input, &mut context, tape.row_mut(time), None);
            scaling.targets.undo(&mut tape.row_mut(time)[cell.outputs()]);
            next.push(context.clone().into());
        }
        tape.check_finite("outputs")?;
        Ok(Value::record()
            .with("context", columns(&tape, cell.context()))
            .with("hidden", columns(&tape, cell.hidden()))
            .with("outputs", columns(&tape, cell.outputs()))
            .with("next", Value::List(next)))
    }

    pub fn save(&self) -> Value {
        Value::record()
            .with("sizes", &self.cell.sizes()[..])
            .with("softmax", self.cell.shape.last_activation() == Activation::Softmax)
            .with("parameters", &self.weights[..])
            .with("method", METHODS[self.plan.rule.update as usize])
            .with("memory", &self.optimiser.memory[..])
            .with("updates", u64::from(self.plan.rule.steps))
            .with("epoch", self.epoch)
            .with("cursor", self.cursor)
            .with("context", &self.context[..])
    }

    pub fn restore(&mut self, saved: Field) -> Result<()> {
        let (count, memory) = (self.weights.len(), saved.get("memory"));
        self.weights = saved.get("parameters").exactly(count)?.to_vec();
        self.plan.rule.update = UPDATES[saved.get("method").choice(METHODS)?];
        self.optimiser.memory =
            memory.exactly(if memory.numbers()?.is_empty() { 0 } else { 2 * count })?.to_vec();
        self.plan.rule.steps = saved.get("updates").index(MAX_CELLS)? as u32;
        self.epoch = saved.get("epoch").counter()?;
        self.cursor = saved.get("cursor").index(MAX_CELLS)?;
        self.context = saved.get("context").exactly(self.context.len())?.to_vec();
        Ok(())
    }
}
