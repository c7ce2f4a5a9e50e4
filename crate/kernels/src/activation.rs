//! Activations, each beside its slope. A slope is written in terms of the output y.

use crate::exponential::Exponential;
use crate::lanes::{Double, Lanes, Real};
use crate::matrix::{Matrix, each_vector};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Activation {
    /// y = 1 / (1 + e^−net), slope y(1 − y)
    Sigmoid,
    /// slope 1 − y²
    Tanh,
    Linear,
    /// y = max(net, 0), slope 1 where y > 0
    Relu,
    /// yᵢ = e^netᵢ / Σ e^netⱼ
    Softmax,
    /// 1 where net ≥ 0, else 0. It has no slope.
    Step,
    /// 1 where net ≥ 0, else −1. It has no slope.
    Sign,
}

/// With output limiting, slopes are taken as if y stayed this share of its range away from both ends.
const OUTPUT_MARGIN: f64 = 0.01;

impl Activation {
    pub const ALL: [Self; 7] =
        [Self::Sigmoid, Self::Tanh, Self::Linear, Self::Relu, Self::Softmax, Self::Step, Self::Sign];
    /// In the order of `ALL`.
    pub const NAMES: &[&str] = &["sigmoid", "tanh", "linear", "relu", "softmax", "step", "sign"];

    pub fn has_slope(self) -> bool {
        !matches!(self, Self::Step | Self::Sign)
    }

    /// Turns the net inputs of one layer into its outputs.
    pub fn apply(self, values: &mut [f64]) {
        let count = values.len();
        if count == 0 {
            return;
        }
        let (pairs, last) = values.split_at_mut(count & !1);
        let mut tail = [last.first().copied().unwrap_or(f64::NEG_INFINITY); 2];
        if self == Self::Softmax {
            let highest = pairs.iter().fold(tail[0], |highest, value| highest.max(*value));
            pairs.iter_mut().chain(&mut tail).for_each(|value| *value -= highest);
        }
        for part in [pairs, &mut tail] {
            let start = part.as_mut_ptr();
            if !part.is_empty() {
                unsafe { self.map::<Double>(start, start, part.len()) };
            }
        }
        if let [last] = last {
            *last = tail[0];
        }
        if self == Self::Softmax {
            let sum: f64 = values.iter().sum();
            values.iter_mut().for_each(|value| *value /= sum);
        }
    }

    /// The part that treats each number alone, which for softmax is the exponential.
    #[inline(never)]
    pub(crate) unsafe fn map<L: Lanes>(self, net: *const L::Real, output: *mut L::Real, count: usize) {
        #[inline(always)]
        unsafe fn run<L: Lanes>(
            net: *const L::Real,
            output: *mut L::Real,
            count: usize,
            curve: impl Fn(L) -> L,
        ) {
            each_vector::<L>(count, |at| curve(L::load(net.add(at))).store(output.add(at)));
        }
        match self {
            Self::Sigmoid => run(net, output, count, Exponential::<L>::sigmoid()),
            Self::Tanh => run(net, output, count, Exponential::<L>::tanh()),
            Self::Softmax => run(net, output, count, Exponential::<L>::exp()),
            Self::Linear => run(net, output, count, |net: L| net),
            Self::Relu => run(net, output, count, |net: L| net.at_least(L::zero())),
            Self::Step | Self::Sign => {
                let drop = L::of(if self == Self::Step { 1.0 } else { 2.0 });
                run(net, output, count, |net: L| L::of(1.0) - L::zero().if_above(net, drop));
            }
        }
    }

    #[inline(always)]
    pub(crate) unsafe fn forward<L: Lanes>(
        self,
        net: Matrix<L::Real>,
        output: Matrix<L::Real>,
        rows: usize,
        units: usize,
    ) {
        match self {
            Self::Softmax => softmax::<L>(net, output, rows, units),
            _ => self.map::<L>(net.start, output.start, rows * net.stride),
        }
    }

    /// Turns ∂E/∂y into ∂E/∂net, in place.
    #[inline(always)]
    pub(crate) unsafe fn backward<L: Lanes>(
        self,
        output: Matrix<L::Real>,
        delta: Matrix<L::Real>,
        (rows, units): (usize, usize),
        limiting: bool,
    ) {
        let (count, y, error) = (rows * output.stride, output.start, delta.start);
        match self {
            Self::Sigmoid | Self::Tanh => {
                let low = if self == Self::Tanh { -1.0 } else { 0.0 };
                let least = OUTPUT_MARGIN * (1.0 - OUTPUT_MARGIN) * (1.0 - low) * (1.0 - low);
                let (low, least, one) = (L::of(low), L::of(if limiting { least } else { 0.0 }), L::of(1.0));
                each_vector::<L>(count, |at| {
                    let y = L::load(y.add(at));
                    let slope = ((y - low) * (one - y)).at_least(least);
                    (L::load(error.add(at)) * slope).store(error.add(at));
                });
            }
            Self::Relu => each_vector::<L>(count, |at| {
                L::load(y.add(at)).if_above(L::zero(), L::load(error.add(at))).store(error.add(at));
            }),
            Self::Softmax => softmax_backward::<L>(output, delta, rows, units),
            Self::Linear => {}
            Self::Step | Self::Sign => error.write_bytes(0, count),
        }
    }
}

#[inline(never)]
unsafe fn softmax<L: Lanes>(net: Matrix<L::Real>, output: Matrix<L::Real>, rows: usize, units: usize) {
    for row in 0..rows {
        let (net, output) = (net.row(row), output.row(row));
        let mut highest = L::splat(*net);
        for unit in 1..units {
            highest = highest.at_least(L::splat(*net.add(unit)));
        }
        each_vector::<L>(units, |at| (L::load(net.add(at)) - highest).store(output.add(at)));
    }
    Activation::Softmax.map::<L>(output.start, output.start, rows * output.stride);
    for row in 0..rows {
        let output = output.row(row);
        let sum = L::splat((0..units).fold(Real::ZERO, |sum: L::Real, unit| sum + *output.add(unit)));
        each_vector::<L>(units, |at| (L::load(output.add(at)) / sum).store(output.add(at)));
    }
}

/// δᵢ = yᵢ(eᵢ − Σ eⱼyⱼ)
#[inline(never)]
unsafe fn softmax_backward<L: Lanes>(
    output: Matrix<L::Real>,
    delta: Matrix<L::Real>,
    rows: usize,
    units: usize,
) {
    for row in 0..rows {
        let (y, error) = (output.row(row), delta.row(row));
        let mean = (0..units).fold(Real::ZERO, |sum: L::Real, unit| sum + *y.add(unit) * *error.add(unit));
        for unit in 0..units {
            *error.add(unit) = *y.add(unit) * (*error.add(unit) - mean);
        }
    }
}
