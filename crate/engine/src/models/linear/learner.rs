//! A single layer as a model: its size, its answers and its saved form.

use super::layer::{self, Transfer};
use super::rule::{Kind, Rule, Update};
use super::trail::Trail;
use crate::matrix::MAX_CELLS;
use crate::prelude::*;
use crate::process::unknown_call;
use crate::statistics::argmax;

#[derive(Clone)]
pub struct Learner {
    pub kind: Kind,
    pub transfer: Transfer,
    pub fires_at_zero: bool,
    /// No rows until the layer is sized.
    pub weights: Matrix,
    pub rule: Rule,
    pub order: Order,
    /// Steps that changed the weights since they were last set: a perceptron's mistakes.
    pub updates: u64,
    /// The weights with the fewest wrong rows at the end of any epoch; no rows if there are none.
    pub pocket: Matrix,
    pub pocket_wrong: usize,
    /// For the instar, the rows that each unit has seen.
    pub seen: Vec<f64>,
    pub trail: Trail,
    pub last_step: Value,
}

impl Learner {
    pub fn create(kind: Kind, settings: &Settings) -> Result<Box<dyn Model>> {
        let mut learner = Self {
            kind,
            transfer: if kind == Kind::Perceptron { Transfer::Step } else { Transfer::Linear },
            fires_at_zero: settings.maybe("outputAtZero") != Some(0.0),
            weights: Matrix::default(),
            rule: Rule::default(),
            order: Order::new(settings.seed()),
            updates: 0,
            pocket: Matrix::default(),
            pocket_wrong: usize::MAX,
            seen: Vec::new(),
            trail: Trail::default(),
            last_step: Value::Null,
        };
        for flag in ["shuffle", "pocket"] {
            settings.get(flag).flag_or(false)?;
        }
        if let Some(activations) = settings.get("activations").given() {
            let names = activations.items()?;
            activations.check_length(names.len(), 1)?;
            learner.read_transfer(names[0])?;
        }
        if let Some(layers) = settings.get("layers").given() {
            layers.exactly(2)?;
            let sizes = layers.wholes(1, MAX_CELLS)?;
            learner.start(settings, sizes[0], sizes[1])?;
        }
        Ok(Box::new(learner))
    }

    fn read_transfer(&mut self, name: Field) -> Result<()> {
        self.transfer = Transfer::read(name, if self.kind == Kind::Perceptron { 4..7 } else { 0..3 })?;
        Ok(())
    }

    fn start(&mut self, settings: &Settings, inputs: usize, units: usize) -> Result<()> {
        let mut weights = layer::zeros(inputs, units)?;
        if settings.text("start") == "uniform" {
            let mut random = Random::new(settings.seed(), 0);
            weights.cells.fill_with(|| random.between(-1.0, 1.0));
        }
        self.start_from(weights);
        Ok(())
    }

    fn start_from(&mut self, weights: Matrix) {
        self.seen = vec![0.0; weights.rows];
        (self.weights, self.pocket) = (weights, Matrix::default());
        (self.updates, self.trail, self.last_step) = (0, Trail::default(), Value::Null);
    }

    /// The weights that answer: between epochs, the pocket's if there is one.
    fn answering(&self) -> &Matrix {
        if self.pocket.rows > 0 && self.order.cursor == 0 { &self.pocket } else { &self.weights }
    }

    /// Two classes may share one unit, which says yes to the second.
    fn is_two_way(&self, data: &Samples) -> bool {
        data.class_count == 2 && self.kind != Kind::Hebb && self.transfer != Transfer::Winner
    }

    fn check_fit(&self, data: &Samples) -> Result<()> {
        if self.is_two_way(data) && self.weights.rows == 1 {
            Ok(())
        } else {
            data.check_outputs(self.weights.rows)
        }
    }

    pub fn target(&self, data: &Samples, row: usize, unit: usize) -> f64 {
        let target = data.targets[(row, data.targets.columns - self.weights.rows + unit)];
        if data.class_count > 0 && target == 0.0 { self.transfer.low() } else { target }
    }

    pub fn respond(&self, weights: &Matrix, inputs: &[f64], outputs: &mut [f64]) {
        layer::net_inputs(weights, inputs, outputs);
        self.transfer.apply(outputs, self.fires_at_zero);
    }

    /// Takes the hard limiter that the rows call for, and refuses targets that it cannot give.
    fn choose_limiter(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        let targets = &data.targets;
        if settings.get("activations").given().is_none() {
            if data.class_count > 0 && self.weights.rows > 1 {
                self.transfer = Transfer::Winner;
            } else if let Some(&low) = targets.cells.iter().find(|&&target| target != 1.0) {
                self.transfer = if low == -1.0 { Transfer::Sign } else { Transfer::Step };
            }
        }
        let low = self.transfer.low();
        match targets.cells.iter().position(|&target| target != 1.0 && target != low) {
            Some(place) if data.class_count == 0 => Err(Error::new("not-two-valued")
                .with("row", place / targets.columns + 1)
                .with("value", targets.cells[place])
                .with("low", low)),
            _ => Ok(()),
        }
    }

    /// The rows that `weights` get wrong, counted no further than `most`.
    pub fn count_wrong(&self, weights: &Matrix, data: &Samples, most: usize) -> usize {
        let (mut outputs, mut wrong) = (vec![0.0; weights.rows], 0);
        for row in 0..data.rows() {
            self.respond(weights, data.inputs.row(row), &mut outputs);
            wrong +=
                usize::from((0..outputs.len()).any(|unit| outputs[unit] != self.target(data, row, unit)));
            if wrong == most {
                break;
            }
        }
        wrong
    }

    /// The loss of `weights` as a sum of squares, in the user's units.
    pub fn squared_loss(&self, weights: &Matrix, data: &Samples) -> f64 {
        let (mut outputs, mut sum) = (vec![0.0; weights.rows], 0.0);
        for row in 0..data.rows() {
            self.respond(weights, data.inputs.row(row), &mut outputs);
            for (unit, output) in outputs.iter().enumerate() {
                let error = (self.target(data, row, unit) - output) * data.scaling.targets.unit(unit);
                sum += error * error;
            }
        }
        sum * self.rule.loss.scale(data.rows(), weights.rows)
    }
}

impl Model for Learner {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        if self.weights.rows == 0 {
            let units = if self.is_two_way(data) { 1 } else { data.targets.columns };
            self.start(settings, data.inputs.columns, units)?;
        }
        self.check_fit(data)?;
        if self.kind == Kind::Perceptron {
            self.choose_limiter(settings, data)?;
        }
        self.fires_at_zero = settings.maybe("outputAtZero") != Some(0.0);
        self.rule = Rule::new(self.kind, settings, data, self.transfer, self.weights.rows)?;
        self.order.prepare(data.rows(), self.rule.shuffle);
        if !self.rule.pocket {
            self.pocket = Matrix::default();
        }
        self.pocket_wrong = usize::MAX;
        if self.pocket.rows > 0 {
            self.pocket_wrong = self.count_wrong(&self.pocket, data, usize::MAX);
        }
        self.trail.forget_cycle();
        self.trail.note(self.updates, &self.weights);
        Ok(())
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        self.shown_step(data)
    }

    fn advance(&mut self, data: &Samples, limit: Limit) -> Result<Advance> {
        self.last_step = Value::Null;
        let (mut signals, mut done) = (self.signals()?, Advance::default());
        while done.is_within(limit) {
            let is_last =
                done.epochs + 1 == limit.epochs && self.batch_size() == self.order.remaining().len();
            done.add(if is_last { self.shown_step(data)? } else { self.learn(data, &mut signals)? }.into());
        }
        Ok(done)
    }

    fn loss(&mut self, data: &Samples) -> Result<f64> {
        self.check_fit(data)?;
        if self.kind == Kind::Perceptron {
            return Ok(self.count_wrong(self.answering(), data, usize::MAX) as f64 / data.rows() as f64);
        }
        if self.rule.update == Update::Instar {
            return Ok(data.error_rate(&self.classify(&data.inputs)?));
        }
        Ok(self.squared_loss(&self.weights, data))
    }

    fn default_epochs(&self, data: &Samples) -> u64 {
        let for_steps = |steps: usize| (steps / data.rows()).clamp(20, 5000) as u64;
        match self.rule.update {
            Update::Perceptron | Update::Normalised => for_steps(1_000_000),
            Update::Delta => for_steps(200_000 * self.rule.batch.min(10)),
            _ => 1,
        }
    }

    fn input_count(&self) -> Option<usize> {
        self.weights.columns.checked_sub(1)
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        let mut outputs = Matrix::zeros(inputs.rows, self.weights.rows)?;
        for row in 0..inputs.rows {
            self.respond(self.answering(), inputs.row(row), outputs.row_mut(row));
        }
        Ok(outputs)
    }

    fn classify(&mut self, inputs: &Matrix) -> Result<Vec<usize>> {
        let (mut nets, mut classes) = (vec![0.0; self.weights.rows], Vec::new());
        for row in inputs.iter_rows() {
            layer::net_inputs(self.answering(), row, &mut nets);
            classes.push(if nets.len() > 1 {
                argmax(&nets)
            } else {
                self.transfer.apply(&mut nets, self.fires_at_zero);
                usize::from(nets[0] >= (1.0 + self.transfer.low()) / 2.0)
            });
        }
        Ok(classes)
    }

    fn gradient(&mut self, data: &Samples) -> Result<Value> {
        if self.kind != Kind::Adaline {
            return Err(Error::new("no-gradient"));
        }
        let mut signals = self.signals()?;
        let factor = -2.0 * self.rule.loss.scale(data.rows(), self.weights.rows);
        (self.rule.update, self.rule.error_limit) = (Update::Delta, f64::MAX);
        for row in 0..data.rows() {
            self.gather(data, row, factor, &mut signals);
        }
        Ok(layer::to_value(&signals.change))
    }

    fn target_range(&self, _: &Settings) -> TargetRange {
        match self.transfer {
            Transfer::Linear => TargetRange::Free,
            Transfer::Sigmoid => TargetRange::Within(0.1, 0.9),
            Transfer::Tanh => TargetRange::Within(-0.8, 0.8),
            _ => TargetRange::Untouched,
        }
    }

    fn inspect(&self) -> Value {
        Value::record().with("updates", self.updates).with("step", self.last_step.clone())
    }

    fn weights(&self) -> Value {
        layer::to_value(self.answering())
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        self.start_from(layer::read(weights, &self.weights)?);
        Ok(())
    }

    fn copy_parameters(&self, into: &mut Vec<f64>) {
        into.extend_from_slice(&self.answering().cells);
    }

    fn load_parameters(&mut self, parameters: &[f64]) {
        self.weights.cells.copy_from_slice(parameters);
        (self.pocket, self.pocket_wrong) = (Matrix::default(), usize::MAX);
    }

    fn save(&self) -> Value {
        self.order
            .save()
            .with("activation", Transfer::NAMES[self.transfer as usize])
            .with("weights", layer::to_value(&self.weights))
            .with("pocket", layer::to_value(&self.pocket))
            .with("updates", self.updates)
            .with("seen", &self.seen[..])
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        self.read_transfer(saved.get("activation"))?;
        self.order.restore(saved)?;
        if let Some(weights) = saved.get("weights").given() {
            self.set_weights(weights)?;
            if let Some(pocket) = saved.get("pocket").given() {
                self.pocket = layer::read(pocket, &self.weights)?;
            }
        }
        self.updates = saved.get("updates").counter()?;
        self.seen = saved.get("seen").exactly(self.weights.rows)?.iter().map(|rows| rows.max(0.0)).collect();
        Ok(())
    }

    fn query(&mut self, name: &str, arguments: &Value, context: &Context) -> Result<Value> {
        let data = context.data.ok_or_else(|| Error::new("untrained"))?;
        match (name, self.kind) {
            ("trail", _) => {
                let (updates, weights) = self.trail.points(self.updates, &self.weights);
                Ok(Value::record().with("updates", updates).with("weights", &weights))
            }
            ("overlaps", Kind::Hebb) => super::bowl::overlaps(&data.inputs),
            ("proof", Kind::Perceptron) => self.proof(data, arguments),
            ("curvature", Kind::Adaline) => self.curvature(data),
            ("bowl", Kind::Adaline) => self.bowl(data, arguments),
            _ => Err(unknown_call(name)),
        }
    }
}
