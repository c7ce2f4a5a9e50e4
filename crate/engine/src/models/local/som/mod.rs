//! Kohonen's self-organising map. For each input x, the unit c with the nearest weights wins, and then
//!
//! wⱼ += η·exp(−d(j, c)² / 2σ²)·(x − wⱼ)
//!
//! with d the distance on the lattice. The rate η and the radius σ shrink. At σ = 0 only the winner moves.

mod lattice;
mod prototypes;
mod readings;

use super::schedule::{self, Schedule, Usual};
use super::{MAX_WEIGHTS, check_size, ranges, read_rows, scaled_point, scatter, untrained};
use crate::prelude::*;
use crate::process::unknown_call;
use lattice::{Lattice, MAX_UNITS};
use prototypes::Prototypes;

pub const SPEC: ModelSpec = ModelSpec {
    name: "som",
    learns: Learns::Alone,
    scaled: true,
    params: &[
        Param::structured("grid").fixed(),
        Param::choice("lattice", &["square", "hexagonal"]).or_text("square").fixed(),
        Param::choice("start", &["samples", "uniform", "centre"]).or_text("samples").fixed(),
        Param::number("radius", 0.0, MAX_UNITS as f64),
        Param::number("finalRadius", 0.0, MAX_UNITS as f64),
        schedule::LEARNING_RATE,
        schedule::FINAL_LEARNING_RATE,
        schedule::DECAY,
        schedule::SCHEDULE_EPOCHS,
        schedule::SHUFFLE,
    ],
    create,
};

const LAST_RADIUS: f64 = 0.7;
const LONGEST_USUAL_SIDE: usize = 20;
const STEPS_BETWEEN_FLUSHES: usize = 256;

#[derive(Clone)]
struct Som {
    lattice: Lattice,
    prototypes: Prototypes,
    schedule: Schedule,
    radii: [f64; 2],
    bells: [Vec<f64>; 2],
    last_step: Value,
}

fn create(settings: &Settings) -> Result<Box<dyn Model>> {
    let mut lattice = Lattice { hexagonal: settings.text("lattice") == "hexagonal", ..Lattice::default() };
    if let Some(grid) = settings.get("grid").given() {
        lattice.read_grid(grid)?;
    }
    Ok(Box::new(Som {
        lattice,
        prototypes: Prototypes::default(),
        schedule: Schedule::new(settings),
        radii: [0.0; 2],
        bells: Default::default(),
        last_step: Value::Null,
    }))
}

impl Som {
    fn start(&mut self, settings: &Settings, rows: &Matrix) -> Result<()> {
        if self.lattice.units() == 0 {
            // Vesanto's rule of thumb: about 5·√rows units.
            let side = ((5.0 * (rows.rows as f64).sqrt()).sqrt() + 0.5) as usize;
            self.lattice.rows = side.min(LONGEST_USUAL_SIDE);
            self.lattice.columns = self.lattice.rows;
        }
        Error::check_limit("weights", self.lattice.units().saturating_mul(rows.columns), MAX_WEIGHTS)?;
        let mut units = Matrix::zeros(self.lattice.units(), rows.columns)?;
        let (mut random, ranges) = (Random::new(settings.seed(), 0), ranges(rows));
        let chosen = random.permutation(rows.rows);
        for unit in 0..units.rows {
            match settings.text("start") {
                "samples" => units.row_mut(unit).copy_from_slice(rows.row(chosen[unit % rows.rows])),
                "uniform" => scatter(units.row_mut(unit), &ranges, 1.0, &mut random),
                _ => scatter(units.row_mut(unit), &ranges, 0.2, &mut random),
            }
        }
        self.prototypes = Prototypes::new(&units)?;
        Ok(())
    }

    /// One application of the rule. With `noted`, its numbers are kept for `inspect`.
    fn learn(&mut self, input: &[f64], noted: bool) {
        let (rate, radius) = (self.schedule.rate(), self.schedule.between(self.radii));
        let winner = self.prototypes.nearest(input);
        self.lattice.spread(winner, rate, radius, &mut self.prototypes.shares, &mut self.bells);
        if !noted {
            self.last_step = Value::Null;
            return self.prototypes.pull(input);
        }
        let beside = if self.lattice.place(winner)[1] > 0 { winner - 1 } else { winner + 1 };
        let shown = [winner, beside.min(self.lattice.units() - 1)];
        let before = shown.map(|unit| self.prototypes.row(unit));
        self.prototypes.pull(input);
        let describe = |which: usize| {
            let unit = shown[which];
            Value::record()
                .with("unit", unit)
                .with("place", &self.lattice.place(unit)[..])
                .with("distance", self.prototypes.distances[unit].sqrt())
                .with("latticeDistance", self.lattice.squared_distance(unit, winner).sqrt())
                .with("before", &before[which][..])
                .with("after", self.prototypes.row(unit))
        };
        self.last_step = Value::record()
            .with("input", input)
            .with("learningRate", rate)
            .with("radius", radius)
            .with("winner", describe(0))
            .with("neighbour", describe(1))
            .with("shares", &self.prototypes.shares[..self.lattice.units()]);
    }

    fn next(&mut self, data: &Samples, noted: bool) -> Result<Step> {
        self.learn(data.inputs.row(self.schedule.order.remaining()[0]), noted);
        let ended = self.schedule.order.pass(1);
        if self.schedule.order.cursor.is_multiple_of(STEPS_BETWEEN_FLUSHES) {
            self.prototypes.flush_tiny();
        }
        Ok(Step::new(ended))
    }

    fn grid(&self) -> Value {
        (self.lattice.units() > 0).then_some(&[self.lattice.rows, self.lattice.columns][..]).into()
    }
}

impl Model for Som {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        check_size("inputs", &data.inputs.cells)?;
        if self.input_count().is_none() {
            self.start(settings, &data.inputs)?;
        }
        let steps = (50 * self.lattice.units()).max(10_000);
        self.schedule.prepare(settings, data.rows(), Usual { rate: 0.5, steps, always_decays: true });
        let first =
            settings.maybe("radius").unwrap_or(self.lattice.rows.max(self.lattice.columns) as f64 / 2.0);
        self.radii = [first, settings.maybe("finalRadius").unwrap_or(LAST_RADIUS.min(first / 4.0))];
        Ok(())
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        self.next(data, true)
    }

    fn advance(&mut self, data: &Samples, limit: Limit) -> Result<Advance> {
        let mut is_last = self.schedule.countdown(limit);
        Advance::by_steps(limit, &mut || self.next(data, is_last()))
    }

    fn loss(&mut self, data: &Samples) -> Result<f64> {
        Ok(self.errors(data, false)?[0])
    }

    fn default_epochs(&self, _: &Samples) -> u64 {
        self.schedule.epochs
    }

    fn input_count(&self) -> Option<usize> {
        (self.prototypes.inputs > 0).then_some(self.prototypes.inputs)
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        let mut places = Matrix::zeros(inputs.rows, 2)?;
        for row in 0..inputs.rows {
            let place = self.lattice.place(self.prototypes.winner(inputs, row)?);
            places.row_mut(row).copy_from_slice(&place.map(|index| index as f64));
        }
        Ok(places)
    }

    fn classify(&mut self, _: &Matrix) -> Result<Vec<usize>> {
        Err(Error::new("no-classes"))
    }

    fn evaluate(&mut self, data: &Samples) -> Result<Option<Value>> {
        let [distance, torn] = self.errors(data, true)?;
        Ok(Some(Value::record().with("quantizationError", distance).with("topographicError", torn)))
    }

    fn inspect(&self) -> Value {
        Value::record()
            .with("grid", self.grid())
            .with("learningRate", self.schedule.rate())
            .with("radius", self.schedule.between(self.radii))
            .with("step", self.last_step.clone())
    }

    fn weights(&self) -> Value {
        self.input_count().map(|_| Value::record().with("prototypes", &self.prototypes.rows())).into()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        let rows = read_rows(weights.only(&["prototypes"])?, "prototypes")?;
        if self.lattice.units() == 0 {
            self.lattice.read_grid(Value::from(&[1, rows.rows][..]).named("grid"))?;
        }
        weights.get("prototypes").check_length(rows.rows, self.lattice.units())?;
        self.prototypes = Prototypes::new(&rows)?;
        self.last_step = Value::Null;
        Ok(())
    }

    fn copy_parameters(&self, into: &mut Vec<f64>) {
        into.extend(&self.prototypes.blocks);
    }

    fn load_parameters(&mut self, parameters: &[f64]) {
        self.prototypes.blocks.copy_from_slice(parameters);
    }

    fn save(&self) -> Value {
        self.schedule.order.save().with("grid", self.grid()).with("weights", self.weights())
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        if let Some(weights) = saved.get("weights").given() {
            self.lattice.read_grid(saved.get("grid"))?;
            self.set_weights(weights)?;
        }
        self.schedule.order.restore(saved)
    }

    fn edit(&mut self, name: &str, arguments: &Value, context: &Context) -> Result<()> {
        if name != "present" {
            return Err(unknown_call(name));
        }
        self.schedule.check_prepared()?;
        self.learn(&scaled_point(arguments.get("input"), self.input_count(), context)?, true);
        Ok(())
    }

    fn query(&mut self, name: &str, _: &Value, context: &Context) -> Result<Value> {
        match name {
            "uMatrix" | "planes" if self.input_count().is_none() => Err(untrained()),
            "uMatrix" => Ok(self.u_matrix()),
            "planes" => Ok(self.planes(context.scaling)),
            "hits" => self.hits(context.data.ok_or_else(|| Error::new("no-hits"))?),
            _ => Err(unknown_call(name)),
        }
    }
}
