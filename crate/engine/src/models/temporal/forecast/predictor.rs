//! What turns a window into the next value: a linear model, and a network that corrects it.

use crate::linalg::least_squares;
use crate::network::Network;
use crate::prelude::*;
use neuroslate_kernels::dot;
use std::rc::Rc;

pub const MODELS: &[&str] = &["bp", "elman", "jordan", "gmdh", "linear", "last"];
/// Weight decay for a recurrent network, divided by the rows. A short, noisy series is easily learnt by heart.
const RECURRENT_DECAY: f64 = 12.0;
const HIDDEN_UNITS: f64 = 8.0;

#[derive(Clone)]
pub struct Predictor {
    /// A weight for each lag, and then a constant.
    pub linear: Vec<f64>,
    pub network: Option<Network>,
    pub is_recurrent: bool,
    /// The largest correction that the network may make. It keeps a polynomial from running away.
    limit: f64,
}

fn fit_linear(windows: &Matrix, targets: &[f64]) -> Result<Vec<f64>> {
    // Around the mean, so that a series far from zero loses no digits to the constant.
    let (mean, lags) = (crate::statistics::mean(targets), windows.columns);
    let spread = targets.iter().fold(f64::MIN_POSITIVE, |most, value| most.max((value - mean).abs()));
    let mut rows = Matrix::zeros(windows.rows, lags + 1)?;
    for (row, window) in windows.iter_rows().enumerate() {
        for (cell, value) in rows.row_mut(row).iter_mut().zip(window) {
            *cell = value - mean;
        }
        rows[(row, lags)] = spread;
    }
    let targets = Matrix::from_cells(1, targets.iter().map(|value| value - mean).collect());
    let mut weights = least_squares(&rows, &targets)?.cells;
    weights[lags] = weights[lags] * spread + mean * (1.0 - weights[..lags].iter().sum::<f64>());
    Ok(weights)
}

impl Predictor {
    pub fn new(settings: &Settings, windows: Matrix, targets: &[f64]) -> Result<Self> {
        let (model, lags) = (settings.text("model"), windows.columns);
        let is_recurrent = matches!(model, "elman" | "jordan");
        let mut predictor =
            Self { linear: vec![0.0; lags + 1], network: None, is_recurrent, limit: f64::INFINITY };
        if model == "last" {
            predictor.linear[lags - 1] = 1.0;
        } else if model == "linear" || settings.flag("onLinear") {
            predictor.linear = fit_linear(&windows, targets)?;
        }
        if matches!(model, "last" | "linear") {
            return Ok(predictor);
        }
        let mut options = match settings.get("network").given() {
            Some(given) if matches!(given.value, Value::Record(_)) => given.value.clone(),
            Some(given) => return Err(given.refuse("not-record")),
            None => Value::record(),
        };
        for name in ["model", "seed"] {
            options.set(name, settings.get(name).value.clone());
        }
        let mut suggest = |name, rivals: &[&str], value: Value| {
            if rivals.iter().chain([&name]).all(|name| options.get(name).given().is_none()) {
                options.set(name, value);
            }
        };
        if model == "gmdh" {
            suggest("ordered", &[], true.into());
        } else {
            suggest("hidden", &["layers", "weights", "activations"], vec![HIDDEN_UNITS].into());
        }
        if is_recurrent {
            suggest("l2", &[], (RECURRENT_DECAY / windows.rows as f64).into());
        }
        let remainder = |(window, target): (&[f64], &f64)| target - predictor.linear_part(window);
        let remainders = Matrix::from_cells(1, windows.iter_rows().zip(targets).map(remainder).collect());
        predictor.limit = remainders.cells.iter().fold(0.0, |most, remainder| remainder.abs().max(most));
        if !settings.flag("onLinear") {
            predictor.limit *= 2.0;
        }
        let mut network = Network::new(&options)?;
        network.prepare(&Rc::new(Dataset::of_numbers(windows, remainders)?), &Value::Null, None)?;
        Ok(Self { network: Some(network), ..predictor })
    }

    pub fn linear_part(&self, window: &[f64]) -> f64 {
        dot(window, &self.linear) + self.linear[window.len()]
    }

    /// The value after each window. With `contexts`, each window meets its own, and they all move on.
    /// Without, a recurrent network reads the windows as one sequence.
    pub fn next_values(&mut self, windows: &Matrix, contexts: &mut Value) -> Result<Vec<f64>> {
        let mut values = match &mut self.network {
            None => vec![0.0; windows.rows],
            Some(network) if *contexts == Value::Null => network.predict(windows.try_clone()?)?.cells,
            Some(network) => {
                let question = Value::record().with("inputs", windows);
                let moments =
                    network.query("moments", &question.with("contexts", std::mem::take(contexts)))?;
                *contexts = moments.get("next").value.clone();
                moments.get("outputs").matrix()?.cells
            }
        };
        for (value, window) in values.iter_mut().zip(windows.iter_rows()) {
            *value = value.max(-self.limit).min(self.limit) + self.linear_part(window);
        }
        Ok(values)
    }

    /// The contexts that the last `count` of `windows` meet, when they are read as one sequence.
    pub fn contexts(&mut self, windows: &Matrix, count: usize) -> Result<Value> {
        let Some(network) = &mut self.network else { return Ok(Value::Null) };
        let moments = network.query("moments", &Value::record().with("inputs", windows))?;
        let all = moments.get("context").items()?;
        Ok(Value::list(all[all.len() - count..].iter().map(|context| context.value.clone())))
    }
}
