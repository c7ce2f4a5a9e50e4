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
    #[inline(always)]
    pub(crate) fn of_one<L: Lanes>(self, net: L) -> L {
        match self {
            Self::Sigmoid => Exponential::sigmoid()(net),
            Self::Tanh => Exponential::tanh()(net),
            Self::Softmax => Exponential::exp()(net),
            Self::Linear => net,
            Self::Relu => net.at_least(L::zero()),
            Self::Step => L::of(1.0) - L::zero().if_above(net, L::of(1.0)),
            Self::Sign => L::of(1.0) - L::zero().if_above(net, L::of(2.0)),
        }
    }

    /// Turns ∂E/∂y into ∂E/∂net, for all but softmax.
    #[inline(always)]
    pub(crate) fn delta<L: Lanes>(self, y: L, error: L, limiting: bool) -> L {
        let span = if self == Self::Tanh { 2.0 } else { 1.0 };
        let limited = |slope: L| {
            if limiting {
                slope.at_least(L::of(span * span * OUTPUT_MARGIN * (1.0 - OUTPUT_MARGIN)))
            } else {
                slope
            }
        };
        let one = L::of(1.0);
        match self {
            Self::Sigmoid => error * limited(y * (one - y)),
            Self::Tanh => error * limited(one - y * y),
            Self::Relu => y.if_above(L::zero(), error),
            Self::Linear | Self::Softmax => error,
            Self::Step | Self::Sign => L::zero(),
        }
    }

    /// `of_one` over `count` numbers, with the choice and the constants made before the loop.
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
            Self::Linear => run(net, output, count, |net: L| Self::Linear.of_one(net)),
            Self::Relu => run(net, output, count, |net: L| Self::Relu.of_one(net)),
            Self::Step => run(net, output, count, |net: L| Self::Step.of_one(net)),
            Self::Sign => run(net, output, count, |net: L| Self::Sign.of_one(net)),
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
            // A linear layer's outputs lie where its net inputs do.
            Self::Linear => {}
            _ => self.map::<L>(net.start, output.start, rows * net.stride),
        }
    }

    /// `delta` over a block, in place.
    #[inline(never)]
    pub(crate) unsafe fn backward<L: Lanes>(
        self,
        output: Matrix<L::Real>,
        delta: Matrix<L::Real>,
        (rows, units): (usize, usize),
        limiting: bool,
    ) {
        let count = rows * output.stride;
        let replace = |activation: Self, at: usize| {
            let (y, error) = (L::load(output.start.add(at)), L::load(delta.start.add(at)));
            activation.delta(y, error, limiting).store(delta.start.add(at));
        };
        match self {
            Self::Sigmoid => each_vector::<L>(count, |at| replace(Self::Sigmoid, at)),
            Self::Tanh => each_vector::<L>(count, |at| replace(Self::Tanh, at)),
            Self::Relu => each_vector::<L>(count, |at| replace(Self::Relu, at)),
            Self::Softmax => softmax_backward::<L>(output, delta, rows, units),
            Self::Linear => {}
            Self::Step | Self::Sign => delta.start.write_bytes(0, count),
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
