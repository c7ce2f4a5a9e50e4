//! Starting weights, for a layer of H units with n inputs each.
//!
//! ```text
//! uniform         weights and biases in ±1
//! nguyen-widrow   each unit's weights have length β = 0.7·H^(1/n), biases are in ±β; the last layer is uniform
//! glorot          weights in ±√(6 / (n + H)), biases 0
//! he              weights in ±√(6 / n), biases 0
//! ```

use super::shape::Shape;
use crate::prelude::*;
use crate::statistics::dot;
use neuroslate_kernels::Activation;

pub const STARTS: &[&str] = &["uniform", "nguyen-widrow", "glorot", "he"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Uniform,
    NguyenWidrow,
    Glorot,
    He,
}

#[derive(Clone, Copy)]
pub struct Start {
    /// `None` suits each layer.
    pub kind: Option<Kind>,
    /// Multiplies everything drawn.
    pub range: f64,
}

/// With so few inputs, units that all cross the origin are nearly alike and take long to part.
const FEW_INPUTS: usize = 3;
/// Unasked, β goes no higher: steeper units make a staircase of a smooth curve.
const GENTLE_BETA: f64 = 2.5;

impl Start {
    pub fn read(settings: &Settings) -> Self {
        let kinds = [Kind::Uniform, Kind::NguyenWidrow, Kind::Glorot, Kind::He];
        let kind = settings.get("start").choice(STARTS).ok().map(|index| kinds[index]);
        Self { kind, range: settings.number("startRange") }
    }

    /// Flat parameters.
    pub fn draw(self, shape: &Shape, random: &mut Random) -> Vec<f64> {
        let mut parameters = Vec::with_capacity(shape.offset(usize::MAX));
        for (layer, &activation) in shape.activations.iter().enumerate() {
            let (inputs, units) = (shape.sizes[layer], shape.sizes[layer + 1]);
            let hidden = layer + 1 < shape.activations.len();
            let kind = match self.kind {
                Some(Kind::NguyenWidrow) if !hidden => Kind::Uniform,
                Some(kind) => kind,
                None if hidden && activation == Activation::Relu => Kind::He,
                None if hidden && layer == 0 && inputs <= FEW_INPUTS => Kind::NguyenWidrow,
                None => Kind::Glorot,
            };
            let beta = 0.7 * ((units as f64).ln() / inputs as f64).exp();
            let beta = if self.kind.is_none() { beta.min(GENTLE_BETA) } else { beta };
            let (weight_size, bias_size) = match kind {
                Kind::Uniform => (1.0, 1.0),
                Kind::NguyenWidrow => (1.0, beta),
                Kind::Glorot => ((6.0 / (inputs + units) as f64).sqrt(), 0.0),
                Kind::He => ((6.0 / inputs as f64).sqrt(), 0.0),
            };
            let first = parameters.len();
            for place in 0..(inputs + 1) * units {
                let size = if place < inputs * units { weight_size } else { bias_size };
                parameters.push(random.between(-size, size));
            }
            for row in parameters[first..].chunks_mut(inputs).take(if kind == Kind::NguyenWidrow {
                units
            } else {
                0
            }) {
                let stretch = beta / dot(row, row).sqrt().max(f64::MIN_POSITIVE);
                row.iter_mut().for_each(|weight| *weight *= stretch);
            }
        }
        // Adding zero turns −0, which JSON cannot hold, into 0.
        parameters.iter_mut().for_each(|weight| *weight = *weight * self.range + 0.0);
        parameters
    }
}
