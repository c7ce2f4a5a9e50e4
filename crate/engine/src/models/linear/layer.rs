//! One layer of units. Its weights are a matrix with one row a unit, and the bias last in each row.

use crate::prelude::*;
use crate::statistics::argmax;
use neuroslate_kernels::{Activation, dot};

const MAX_WEIGHTS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Transfer {
    Linear,
    Sigmoid,
    Tanh,
    Relu,
    Step,
    Sign,
    /// 1 for the unit with the largest net input, and 0 for the others.
    Winner,
}

impl Transfer {
    pub const NAMES: &[&str] = &["linear", "sigmoid", "tanh", "relu", "step", "sign", "winner"];

    /// Reads one of the names at `allowed` in `NAMES`.
    pub fn read(name: Field, allowed: std::ops::Range<usize>) -> Result<Self> {
        use Transfer::*;
        let first = allowed.start;
        Ok([Linear, Sigmoid, Tanh, Relu, Step, Sign, Winner][first + name.choice(&Self::NAMES[allowed])?])
    }

    /// The output that stands for "no"; "yes" is 1.
    pub fn low(self) -> f64 {
        if matches!(self, Self::Sign | Self::Tanh) { -1.0 } else { 0.0 }
    }

    /// Turns net inputs into outputs. `fires_at_zero` settles a hard limiter's tie.
    pub fn apply(self, values: &mut [f64], fires_at_zero: bool) {
        match self {
            Self::Linear => {}
            Self::Sigmoid => Activation::Sigmoid.apply(values),
            Self::Tanh => Activation::Tanh.apply(values),
            Self::Relu => Activation::Relu.apply(values),
            Self::Step | Self::Sign => {
                for value in values {
                    *value = if *value > 0.0 || fires_at_zero && *value == 0.0 { 1.0 } else { self.low() };
                }
            }
            Self::Winner => {
                let winner = argmax(values);
                values.fill(0.0);
                values[winner] = 1.0;
            }
        }
    }

    /// f′(net), in terms of the output.
    pub fn slope(self, output: f64) -> f64 {
        match self {
            Self::Linear => 1.0,
            Self::Sigmoid => output * (1.0 - output),
            Self::Tanh => 1.0 - output * output,
            Self::Relu if output > 0.0 => 1.0,
            _ => 0.0,
        }
    }
}

pub fn zeros(inputs: usize, units: usize) -> Result<Matrix> {
    Error::check_limit("weights", units.saturating_mul(inputs + 1), MAX_WEIGHTS)?;
    Matrix::zeros(units, inputs + 1)
}

pub fn net_inputs(weights: &Matrix, inputs: &[f64], nets: &mut [f64]) {
    for (net, unit) in nets.iter_mut().zip(weights.cells.chunks_exact(inputs.len() + 1)) {
        *net = dot(unit, inputs) + unit[inputs.len()];
    }
}

/// The rows (x, 1); or (x, 0), where there is no bias to learn.
pub fn augmented(inputs: &Matrix, bias_input: f64) -> Result<Matrix> {
    let mut rows = Matrix::zeros(inputs.rows, inputs.columns + 1)?;
    for row in 0..inputs.rows {
        rows.row_mut(row)[..inputs.columns].copy_from_slice(inputs.row(row));
        rows[(row, inputs.columns)] = bias_input;
    }
    Ok(rows)
}

/// `[{ w, b }]`, or null for a layer that has no size yet.
pub fn to_value(weights: &Matrix) -> Value {
    if weights.rows == 0 {
        return Value::Null;
    }
    let inputs = weights.columns - 1;
    let w = Value::list(weights.iter_rows().map(|unit| &unit[..inputs]));
    vec![Value::record().with("w", w).with("b", weights.column(inputs))].into()
}

/// Reads `[{ w, b }]`, in the shape of `like` if that has a size.
pub fn read(field: Field, like: &Matrix) -> Result<Matrix> {
    let layers = field.items()?;
    field.check_length(layers.len(), 1)?;
    let layer = layers[0].only(&["w", "b"])?;
    let w = layer.get("w");
    let w = if like.rows == 0 { w.matrix()? } else { w.matrix_of(like.rows, like.columns - 1)? };
    if w.cells.is_empty() {
        return Err(layer.get("w").refuse("not-rows"));
    }
    Error::check_limit("weights", w.cells.len() + w.rows, MAX_WEIGHTS)?;
    let mut weights = augmented(&w, 0.0)?;
    for (unit, &bias) in layer.get("b").exactly(w.rows)?.iter().enumerate() {
        weights[(unit, w.columns)] = bias;
    }
    Ok(weights)
}
