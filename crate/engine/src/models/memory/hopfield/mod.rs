//! The discrete Hopfield network: N units of ±1, each linked to all the others.
//!
//! Hebb's rule:     wᵢⱼ = (1/N) Σₚ xᵢᵖ xⱼᵖ,  wᵢᵢ = 0
//! Pseudo-inverse:  W = X⁺X, the projection on the patterns' span,  wᵢᵢ = 0
//! Recall:          sᵢ ← sign(Σⱼ wᵢⱼ sⱼ + bᵢ)
//! Energy:          E = −½ Σᵢⱼ wᵢⱼ sᵢ sⱼ − Σᵢ bᵢ sᵢ

mod capacity;
mod recall;
mod simulation;
mod verdict;

pub use capacity::CAPACITY;
pub use simulation::RECALL;

use super::links::Links;
use super::patterns::{self, BIPOLAR, Store, sign};
use crate::prelude::*;
use crate::process::unknown_call;
use neuroslate_kernels::{add_scaled, dot};
use recall::{MAX_SWEEPS, Recall};

const STORAGE: Param = Param::choice("storage", &["hebbian", "pseudo-inverse"]).or_text("hebbian").fixed();
const UPDATE: Param = Param::choice("update", &["asynchronous", "synchronous"]).or_text("asynchronous");

pub const MODEL: ModelSpec = ModelSpec {
    name: "hopfield",
    learns: Learns::Alone,
    scaled: false,
    params: &[STORAGE, UPDATE],
    create: |settings| Ok(Box::new(Hopfield::new(settings))),
};

#[derive(Clone, Default)]
struct Hopfield {
    links: Links,
    store: Store,
    projects: bool,
    synchronous: bool,
    seed: u64,
    /// Orthonormal rows that span the stored patterns, for the pseudo-inverse rule.
    basis: Vec<f64>,
    last: Value,
}

impl Hopfield {
    fn new(settings: &Settings) -> Self {
        Self {
            projects: settings.text("storage") == "pseudo-inverse",
            synchronous: settings.text("update") == "synchronous",
            seed: settings.seed(),
            ..Self::default()
        }
    }

    fn take_rows(&mut self, rows: &Matrix) -> Result<()> {
        if self.links.units() == 0 {
            self.links = Links::zeros(rows.columns, rows.columns)?;
        }
        patterns::check("inputs", rows, BIPOLAR)?;
        self.store.prepare(rows)
    }

    /// Both rules add factor · v vᵀ. For Hebb, v is the pattern; for the pseudo-inverse it is the part of
    /// the pattern that the earlier ones do not span.
    fn increment(&mut self, pattern: &[f64]) -> (f64, Vec<f64>) {
        let mut vector = pattern.to_vec();
        if !self.projects {
            return (1.0 / pattern.len() as f64, vector);
        }
        // The second pass removes what rounding left of the first.
        for _ in 0..2 {
            for direction in self.basis.chunks(pattern.len()) {
                let along = dot(direction, &vector);
                add_scaled(&mut vector, -along, direction);
            }
        }
        let square = dot(&vector, &vector);
        if square < 1e-16 {
            return (0.0, vector);
        }
        self.basis.extend(vector.iter().map(|value| value / square.sqrt()));
        (1.0 / square, vector)
    }

    fn store_next(&mut self, rows: &Matrix) {
        let Some(row) = self.store.take(rows) else { return };
        let (factor, vector) = self.increment(rows.row(row));
        self.links.add_outer(factor, &vector, &vector);
        for unit in 0..rows.columns {
            self.links.weights[(unit, unit)] = 0.0;
        }
        self.last = Value::record().with("row", row).with("factor", factor).with("vector", vector);
    }

    /// A net input this close to zero is a tie that rounding has disturbed.
    fn tolerance(&self) -> f64 {
        1e-11 * self.links.largest().max(self.store.patterns.rows.min(1) as f64)
    }

    fn recall(&self, state: &[f64], tolerance: f64) -> Recall {
        Recall::new(state, self.synchronous, self.seed, tolerance)
    }

    /// How many units of each row one update would flip.
    fn unstable_units(&self, rows: &Matrix) -> Vec<usize> {
        let tolerance = self.tolerance();
        let flips =
            |row: &[f64], unit: usize| sign(self.links.net(unit, row), row[unit], tolerance) != row[unit];
        rows.iter_rows().map(|row| (0..row.len()).filter(|&unit| flips(row, unit)).count()).collect()
    }

    /// `{ state, update, sweeps, orders }`: the state and energy after each sweep.
    fn trace(&self, arguments: &Value) -> Result<Value> {
        arguments.named("recall").only(&["state", "update", "sweeps", "orders"])?;
        let units = self.links.senders().ok_or_else(|| Error::new("untrained"))?;
        let mut recall =
            self.recall(&patterns::read_state(arguments, "state", units, BIPOLAR)?, self.tolerance());
        if let Some(update) = arguments.get("update").given() {
            recall.synchronous = update.choice(&["asynchronous", "synchronous"])? == 1;
        }
        let orders = arguments.get("orders").given().map_or(Ok(Vec::new()), Field::items)?;
        let sweeps =
            arguments.get("sweeps").given().map_or(Ok(orders.len()), |count| count.whole(1, MAX_SWEEPS))?;
        Error::check_limit("sweeps", sweeps, MAX_SWEEPS)?;
        let (mut states, mut energies) = (Vec::new(), vec![self.links.energy(&recall.state)]);
        while if sweeps > 0 { states.len() < sweeps } else { recall.outcome.is_none() } {
            match orders.get(states.len()) {
                Some(order) => recall.sweep_in_order(&self.links, &order.wholes(0, units - 1)?),
                None => while !recall.step(&self.links) {},
            }
            states.push(Value::from(&recall.state[..]));
            energies.push(self.links.energy(&recall.state));
        }
        Ok(verdict::of(&recall, &self.store.patterns).with("states", states).with("energies", energies))
    }

    fn describe_patterns(&self) -> Value {
        let stored = &self.store.patterns;
        Value::record()
            .with("patterns", stored)
            .with("overlaps", Value::list(stored.iter_rows().map(|row| verdict::overlaps(row, stored))))
            .with("unstableUnits", &self.unstable_units(stored)[..])
            .with("energies", stored.iter_rows().map(|row| self.links.energy(row)).collect::<Vec<_>>())
    }
}

impl Model for Hopfield {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        self.synchronous = Self::new(settings).synchronous;
        self.take_rows(&data.inputs)
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        self.store_next(&data.inputs);
        let done = self.store.is_complete();
        Ok(Step::new(done).stop_if(done && self.loss(data)? == 0.0, Stop::Goal).stop_if(done, Stop::Stalled))
    }

    /// The share of rows that are not fixed points.
    fn loss(&mut self, data: &Samples) -> Result<f64> {
        patterns::check("inputs", &data.inputs, BIPOLAR)?;
        let unstable = self.unstable_units(&data.inputs);
        Ok(patterns::share(data.rows(), &mut |row| unstable[row] > 0))
    }

    fn default_epochs(&self, _: &Samples) -> u64 {
        1
    }

    fn input_count(&self) -> Option<usize> {
        self.links.senders()
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        patterns::check("rows", inputs, BIPOLAR)?;
        let (mut recalled, tolerance) = (inputs.try_clone()?, self.tolerance());
        for row in 0..inputs.rows {
            recalled
                .row_mut(row)
                .copy_from_slice(self.recall(inputs.row(row), tolerance).finish(&self.links));
        }
        Ok(recalled)
    }

    fn classify(&mut self, _: &Matrix) -> Result<Vec<usize>> {
        Err(Error::new("no-classes"))
    }

    fn evaluate(&mut self, data: &Samples) -> Result<Option<Value>> {
        Ok(Some(Value::record().with("stable", 1.0 - self.loss(data)?)))
    }

    fn inspect(&self) -> Value {
        self.last.clone()
    }

    fn weights(&self) -> Value {
        self.links.to_value()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        self.links = Links::read(weights, true)?;
        self.store.check_width(weights, self.links.units())
    }

    fn save(&self) -> Value {
        Value::record().with("weights", self.weights()).with("patterns", &self.store.patterns)
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        if let Some(weights) = saved.get("weights").given() {
            self.set_weights(weights)?;
        }
        self.store.restore(saved.get("patterns"), self.links.units())?;
        for pattern in self.store.patterns.clone().iter_rows() {
            self.increment(pattern);
        }
        Ok(())
    }

    fn query(&mut self, name: &str, arguments: &Value, _: &Context) -> Result<Value> {
        match name {
            "recall" => self.trace(arguments),
            "patterns" => Ok(self.describe_patterns()),
            _ => Err(unknown_call(name)),
        }
    }
}
