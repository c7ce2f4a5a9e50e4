//! Elman and Jordan networks: one hidden layer that also reads a context.
//!
//! ```text
//! hidden     h(t) = f(W·x(t) + U·c(t) + b)
//! output     y(t) = g(V·h(t) + d)
//! Elman      c(t + 1) = α·c(t) + h(t),  with c = 0 before the first row
//! Jordan     c(t + 1) = α·c(t) + y(t)
//! ```
//!
//! The one-step gradient takes c(t) for an input. Backpropagation through time also hands ∂E/∂c(t + 1) back
//! to the units that were copied at t.

mod cell;
mod net;
mod plan;

use crate::models::bp::shape::read_activations;
use crate::models::bp::start::{STARTS, Start};
use crate::prelude::*;
use crate::process::unknown_call;
use cell::{Cell, Feedback};
use net::Net;
use neuroslate_kernels::{Activation, Loss, Precision};

const MAX_UNITS: usize = 1000;
const DEFAULT_UNITS: usize = 16;

/// Jordan's own comes last.
const PARAMS: &[Param] = &[
    Param::structured("layers").fixed(),
    Param::structured("hidden").fixed(),
    Param::structured("activations").fixed(),
    Param::number("retention", 0.0, 0.99).or(0.0).fixed(),
    Param::choice("start", STARTS).fixed(),
    Param::number("startRange", 0.0, 1000.0).or(1.0).fixed(),
    Param::choice("precision", &["f64", "f32"]).or_text("f64").fixed(),
    Param::choice("gradient", &["through-time", "one-step"]).or_text("through-time"),
    Param::choice("method", plan::METHODS),
    Param::choice("loss", Loss::NAMES),
    Param::number("learningRate", 0.0, 1e12),
    Param::number("momentum", 0.0, 0.9999).or(0.9),
    Param::whole("batchSize", 1, 1_000_000_000),
    Param::flag("shuffle", false),
    Param::number("l2", 0.0, 1e6).or(0.0),
    Param::number("clip", 1e-12, 1e300),
    Param::flag("teacherForcing", false),
];

pub const ELMAN: ModelSpec = ModelSpec {
    name: "elman",
    learns: Learns::NumbersOrClasses,
    scaled: true,
    params: PARAMS.split_at(PARAMS.len() - 1).0,
    create: |settings| create(settings, Feedback::Hidden),
};

pub const JORDAN: ModelSpec = ModelSpec {
    name: "jordan",
    params: PARAMS,
    create: |settings| create(settings, Feedback::Output),
    ..ELMAN
};

#[derive(Clone)]
struct Recurrent {
    feedback: Feedback,
    layers: Option<Vec<usize>>,
    hidden: usize,
    activations: Option<[Activation; 2]>,
    retention: f64,
    precision: Precision,
    start: Start,
    seed: u64,
    /// `None` until options, weights or rows have given every size.
    net: Option<Net>,
}

fn read_sizes(sizes: Field, count: usize) -> Result<Vec<usize>> {
    let found = sizes.wholes(1, 100_000)?;
    sizes.check_length(found.len(), count)?;
    Ok(found)
}

fn create(settings: &Settings, feedback: Feedback) -> Result<Box<dyn Model>> {
    plan::check_order(settings)?;
    let sizes = |name, count| settings.get(name).given().map(|sizes| read_sizes(sizes, count)).transpose();
    let (layers, hidden) = (sizes("layers", 3)?, sizes("hidden", 1)?);
    for other in ["layers", "weights"] {
        if hidden.is_some() && settings.get(other).given().is_some() {
            return Err(Error::new("either-option").with("field", "hidden").with("other", other));
        }
    }
    let mut model = Recurrent {
        feedback,
        layers: layers.clone(),
        hidden: hidden.map_or(DEFAULT_UNITS, |sizes| sizes[0]),
        activations: settings.get("activations").given().map(read_pair).transpose()?,
        retention: settings.number("retention"),
        precision: if settings.text("precision") == "f32" { Precision::F32 } else { Precision::F64 },
        start: Start::read(settings),
        seed: settings.seed(),
        net: None,
    };
    if let Some(sizes) = layers {
        model.build(&sizes, false)?;
    }
    Ok(Box::new(model))
}

/// Only a squashing hidden layer keeps a loop from growing without end.
fn read_pair(names: Field) -> Result<[Activation; 2]> {
    let (activations, items) = (read_activations(names)?, names.items()?);
    names.check_length(items.len(), 2)?;
    items[0].choice(&["tanh", "sigmoid"])?;
    items[1].choice(&["linear", "tanh", "sigmoid", "softmax"])?;
    Ok([activations[0], activations[1]])
}

impl Recurrent {
    fn cell(&self, sizes: &[usize], for_classes: bool) -> Result<Cell> {
        Error::check_limit("units", sizes[1], MAX_UNITS)?;
        let output = if for_classes { Activation::Softmax } else { Activation::Linear };
        let activations = self.activations.unwrap_or([Activation::Tanh, output]);
        Cell::new(sizes, activations, self.feedback, self.retention, self.precision)
    }

    fn build(&mut self, sizes: &[usize], for_classes: bool) -> Result<&mut Net> {
        let cell = self.cell(sizes, for_classes)?;
        let weights = self.start.draw(&cell.shape, &mut Random::new(self.seed, 0));
        Ok(self.net.insert(Net::new(cell, weights)))
    }

    fn net(&mut self) -> Result<&mut Net> {
        self.net.as_mut().ok_or_else(|| Error::new("untrained"))
    }
}

impl Model for Recurrent {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        let for_classes = data.class_count > 0;
        if let Some(net) = &self.net {
            // Only now is it known whether the outputs stand for classes.
            self.net()?.cell = self.cell(&net.cell.sizes(), for_classes)?;
        } else {
            self.build(&[data.inputs.columns, self.hidden, data.targets.columns], for_classes)?;
        }
        self.net()?.prepare(settings, data)
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        self.net()?.step(data, true)
    }

    fn advance(&mut self, data: &Samples, limit: Limit) -> Result<Advance> {
        let net = self.net()?;
        Advance::by_steps(limit, &mut || net.step(data, false))
    }

    fn loss(&mut self, data: &Samples) -> Result<f64> {
        self.net()?.loss(data)
    }

    fn default_epochs(&self, _data: &Samples) -> u64 {
        self.net.as_ref().map_or(0, |net| net.plan.default_epochs)
    }

    fn input_count(&self) -> Option<usize> {
        self.net.as_ref().map(|net| net.cell.inputs)
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        self.net()?.predict(inputs)
    }

    fn gradient(&mut self, data: &Samples) -> Result<Value> {
        self.net()?.gradient(data)
    }

    fn target_range(&self, _settings: &Settings) -> TargetRange {
        match self.activations {
            Some([_, Activation::Sigmoid]) => TargetRange::Within(0.1, 0.9),
            Some([_, Activation::Tanh]) => TargetRange::Within(-0.8, 0.8),
            Some([_, Activation::Softmax]) => TargetRange::Untouched,
            _ => TargetRange::Free,
        }
    }

    fn inspect(&self) -> Value {
        self.net.as_ref().map(|net| net.last_step.clone()).into()
    }

    fn weights(&self) -> Value {
        self.net.as_ref().map(|net| net.cell.to_value(&net.weights)).into()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        if self.net.is_none() {
            let layers = weights.items()?;
            weights.check_length(layers.len(), 2)?;
            let (hidden, output) = (layers[0].get("w").matrix()?, layers[1].get("w").matrix()?);
            let sizes = Value::from(&[hidden.columns, hidden.rows, output.rows][..]);
            self.build(&read_sizes(sizes.named("layers"), 3)?, false)?;
        }
        let parameters = self.net()?.cell.flatten(weights)?;
        self.load_parameters(&parameters);
        Ok(())
    }

    fn copy_parameters(&self, into: &mut Vec<f64>) {
        if let Some(net) = &self.net {
            into.extend_from_slice(&net.weights);
        }
    }

    fn load_parameters(&mut self, parameters: &[f64]) {
        if let Some(net) = &mut self.net {
            net.weights.copy_from_slice(parameters);
            net.forget();
        }
    }

    fn save(&self) -> Value {
        self.net.as_ref().map(Net::save).into()
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        let Some(saved) = saved.given() else { return Ok(()) };
        let sizes = self.layers.clone().map_or_else(|| read_sizes(saved.get("sizes"), 3), Ok)?;
        self.build(&sizes, saved.get("softmax").flag()?)?.restore(saved)
    }

    fn query(&mut self, name: &str, arguments: &Value, context: &Context) -> Result<Value> {
        match name {
            "moments" => self.net()?.moments(arguments.named(name), context.scaling),
            _ => Err(unknown_call(name)),
        }
    }
}
