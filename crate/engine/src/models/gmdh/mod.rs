//! The group method of data handling: a network that grows itself, a layer a step.
//!
//! ```text
//! unit     z = a₀ + a₁·u + a₂·v + a₃·u·v + a₄·u² + a₅·v²,  for every pair u, v of signals
//! fit      each unit alone, by least squares on the fitting rows
//! select   the units with the least error on the checking rows, which feed the next layer
//! stop     when the best of a layer is no better there than the best of the layer before
//! ```
//!
//! Each output, or class, grows a network of its own.

mod growth;
mod polynomial;
mod samples;
mod unit;

use crate::prelude::*;
use crate::process::unknown_call;
use growth::Growth;

/// Errors come from sums of squares, which cannot tell a smaller share of the total from zero.
const ROUNDING: f64 = 1e-14;
/// Six to fit a unit, and some to check it.
const FEWEST_ROWS: usize = 8;
const MAX_INPUTS: usize = 500;
/// Pairs × rows × outputs in one layer, where solving a pair costs about as much as `SOLVE_ROWS` rows.
const MAX_WORK: usize = 300_000_000;
const SOLVE_ROWS: usize = 200;

pub static FAMILY: Family = Family {
    models: &[ModelSpec {
        name: "gmdh",
        learns: Learns::NumbersOrClasses,
        scaled: true,
        params: &[
            Param::whole("width", 1, 64).or(8.0),
            Param::number("check", 0.05, 0.95).or(0.33),
            Param::flag("ordered", false),
            Param::number("improvement", 0.0, 0.99).or(0.05),
            Param::flag("keepInputs", true),
            Param::flag("simplify", true),
        ],
        create: |settings| Ok(Box::new(Gmdh { seed: settings.seed(), ..Gmdh::default() })),
    }],
    recipes: &[Recipe { name: "polynomial", make: samples::make }],
    ..Family::EMPTY
};

#[derive(Clone, Default)]
struct Options {
    width: usize,
    check: f64,
    ordered: bool,
    improvement: f64,
    keeps_inputs: bool,
    simplifies: bool,
}

#[derive(Clone, Default)]
struct Gmdh {
    seed: u64,
    options: Options,
    input_count: usize,
    outputs: Vec<Growth>,
    scaling: Scaling,
    /// Digests of the rows and options that the layers grew from, and of those now given. A layer cannot be
    /// refitted once others stand on it, so where the two differ the next step starts again.
    grown_from: u64,
    given: u64,
}

fn digest(parts: [&[f64]; 3]) -> u64 {
    let mix = |hash: u64, number: &f64| {
        (hash.rotate_left(29) ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    // Never zero, which stands for no rows, and short enough for JSON.
    parts.into_iter().flatten().fold(1, mix) >> 12 | 1
}

impl Model for Gmdh {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        let (inputs, outputs, width) = (data.inputs.columns, data.targets.columns, settings.count("width"));
        if data.rows() < FEWEST_ROWS {
            return Err(Error::new("too-few-to-grow").with("rows", data.rows()).with("needed", FEWEST_ROWS));
        }
        Error::check_limit("inputs", inputs, MAX_INPUTS)?;
        // Fitting the formula costs about as much as a hundred pairs.
        let pairs = (inputs * (inputs - 1) / 2).max(width * inputs + width * (width - 1) / 2).max(100);
        if pairs.saturating_mul(data.rows() + SOLVE_ROWS).saturating_mul(outputs) > MAX_WORK {
            let refusal = Error::new("too-large-to-grow").with("pairs", pairs).with("rows", data.rows());
            return Err(refusal.with("outputs", outputs).with("limit", MAX_WORK));
        }
        if self.outputs.is_empty() {
            (self.input_count, self.outputs) = (inputs, vec![Growth::default(); outputs]);
        }
        data.check_outputs(self.outputs.len())?;
        let flags = ["ordered", "keepInputs", "simplify"].map(|name| settings.flag(name));
        let ([ordered, keeps_inputs, simplifies], check) = (flags, settings.number("check"));
        let improvement = settings.number("improvement");
        self.options = Options { width, check, ordered, improvement, keeps_inputs, simplifies };
        let options =
            [width as f64, check, improvement, ordered.into(), keeps_inputs.into(), simplifies.into()];
        self.given = digest([&data.inputs.cells, &data.targets.cells, &options]);
        self.scaling = data.scaling.clone();
        Ok(())
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        let mut outputs = self.outputs.clone();
        if self.grown_from != self.given {
            outputs.fill(Growth::default());
        }
        let (rows, mut has_grown) = (data.rows(), false);
        let order = if self.options.ordered {
            (0..rows).collect()
        } else {
            Random::new(self.seed, 0).permutation(rows)
        };
        let fitting = (rows - (rows as f64 * self.options.check).round() as usize).clamp(6, rows - 1);
        let (inputs, targets) = (data.inputs.select_rows(&order)?, data.targets.select_rows(&order)?);
        for (column, growth) in outputs.iter_mut().enumerate().filter(|(_, growth)| !growth.is_finished) {
            growth.grow(&inputs, &targets.column(column), fitting, &self.options)?;
            has_grown = true;
        }
        (self.outputs, self.grown_from) = (outputs, self.given);
        Ok(Step::new(has_grown)
            .stop_if(self.outputs.iter().all(|growth| growth.is_finished), Stop::Validation))
    }

    fn loss(&mut self, data: &Samples) -> Result<f64> {
        data.check_outputs(self.outputs.len())?;
        Ok(data.mean_squared_error(&self.predict(&data.inputs)?))
    }

    fn default_epochs(&self, _data: &Samples) -> u64 {
        20
    }

    fn input_count(&self) -> Option<usize> {
        (self.input_count > 0).then_some(self.input_count)
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        let mut outputs = Matrix::zeros(inputs.rows, self.outputs.len())?;
        for (column, growth) in self.outputs.iter().enumerate() {
            growth.predict(inputs, &mut outputs, column);
        }
        Ok(outputs)
    }

    fn inspect(&self) -> Value {
        let one = |(column, growth): (usize, &Growth)| {
            growth.inspect(self.input_count, self.scaling.targets.unit(column))
        };
        Value::record().with("outputs", Value::list(self.outputs.iter().enumerate().map(one)))
    }

    fn weights(&self) -> Value {
        let outputs = Value::list(self.outputs.iter().map(Growth::weights));
        self.input_count().map(|count| Value::record().with("inputs", count).with("outputs", outputs)).into()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        let outputs = weights.only(&["inputs", "outputs"])?.get("outputs");
        let (items, known) = (outputs.items()?, std::mem::take(&mut self.outputs).len());
        outputs.check_length(items.len(), if known > 0 { known } else { items.len().max(1) })?;
        self.input_count = weights.get("inputs").whole(1, MAX_INPUTS)?;
        for output in items {
            self.outputs.push(Growth::from_weights(output, self.input_count)?);
        }
        self.grown_from = 0;
        Ok(())
    }

    fn save(&self) -> Value {
        Value::record()
            .with("weights", self.weights())
            .with("progress", Value::list(self.outputs.iter().map(Growth::progress)))
            .with("grownFrom", self.grown_from)
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        if let Some(weights) = saved.get("weights").given() {
            self.set_weights(weights)?;
        }
        let progress = saved.get("progress").items()?;
        saved.get("progress").check_length(progress.len(), self.outputs.len())?;
        for (growth, progress) in self.outputs.iter_mut().zip(progress) {
            growth.restore_progress(progress)?;
        }
        self.grown_from = saved.get("grownFrom").counter()?;
        Ok(())
    }

    /// `formula` gives each output's short polynomial, in the user's units.
    fn query(&mut self, name: &str, _arguments: &Value, context: &Context) -> Result<Value> {
        if name != "formula" {
            return Err(unknown_call(name));
        }
        let unscaled = |(column, growth): (usize, &Growth)| {
            growth.formula.unscaled(context.scaling, column, self.input_count).to_value()
        };
        Ok(Value::list(self.outputs.iter().enumerate().map(unscaled)))
    }
}
