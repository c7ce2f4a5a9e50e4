//! Pattern mode on narrow layers.
//!
//! Each sample waits for the last one's update, and each layer for the one below, so the time goes in waiting
//! and not in arithmetic. Here a layer's last vector reaches the next in a register and never waits for
//! memory. The sums are those of `passes.rs`, in the same order.

use super::Table;
use super::layout::{Dense, Layer};
use super::passes::weighted_sums;
use crate::lanes::{Lanes, Real};
use crate::matrix::each_vector;
use crate::{Activation, Loss, Objective};

/// With more vectors than this in a layer, there is enough other work to fill the wait.
const NARROW: usize = 3;

pub fn is_narrow<T>(layer: &Layer<T>) -> bool {
    layer.vectors <= NARROW && layer.activation != Activation::Softmax
}

impl<L: Lanes> Dense<L> {
    pub fn learns_narrowly(&self, objective: &Objective) -> bool {
        self.is_narrow && objective.loss != Loss::CrossEntropy && objective.tolerance == 0.0
    }

    /// `pass_forward` for one row. Gives the last vector of outputs.
    #[inline(always)]
    pub unsafe fn narrow_forward(&self) -> L {
        let table = self.table(Table::Weights);
        let mut carried = L::zero();
        for index in 1..self.layers.len() {
            let (layer, below) = self.layer_and_below(index);
            let stored = if index == 1 { below.units } else { (below.vectors - 1) * L::COUNT };
            let spread = L::transpose([carried; 4]);
            each_vector::<L>(layer.units, |at| {
                let (weights, mut sum) = (layer.weights_in(table).from(0, at), L::zero());
                for input in 0..stored {
                    sum = sum + L::splat(*below.output.start.add(input)) * L::load(weights.row(input));
                }
                for (lane, value) in spread[..L::COUNT].iter().enumerate() {
                    if stored + lane < below.units {
                        sum = sum + *value * L::load(weights.row(stored + lane));
                    }
                }
                let net = L::load(table.add(layer.biases + at)) + sum;
                carried = layer.activation.of_one(net);
                net.store(layer.net.start.add(at));
                carried.store(layer.output.start.add(at));
            });
        }

        carried
    }

    #[inline(always)]
    pub unsafe fn predict_narrowly(&mut self, inputs: &[f64], outputs: &mut [f64]) {
        (self.rows, self.input_layer().output) = (1, self.gathered_inputs);
        for (index, &input) in inputs.iter().enumerate() {
            *self.gathered_inputs.start.add(index) = Real::of(input);
        }
        self.narrow_forward();
        for (index, output) in outputs.iter_mut().enumerate() {
            *output = (*self.output_layer().output.start.add(index)).widen();
        }
    }

    /// `pass_forward`, `compare` and `pass_backward` for one row.
    #[inline(always)]
    pub unsafe fn narrow_passes(&self, objective: &Objective, slope: L::Real) -> f64 {
        let (table, limiting) = (self.table(Table::Weights), objective.output_limiting);
        let mut carried = self.narrow_forward();
        let (layer, last_outputs, mut squares) = (self.output_layer(), carried, L::zero());
        let sizes = if objective.in_units { self.units } else { self.ones };
        each_vector::<L>(layer.units, |at| {
            let y =
                if at + L::COUNT < layer.units { L::load(layer.output.start.add(at)) } else { last_outputs };
            let (error, size) = (y - L::load(self.targets.start.add(at)), L::load(sizes.add(at)));
            carried =
                layer.activation.delta(y, L::load(self.ones.add(at)) * L::splat(slope) * error, limiting);
            carried.store(layer.delta.start.add(at));
            squares = squares + (size * error) * (size * error);
        });

        for index in (2..self.layers.len()).rev() {
            let ((layer, below), last_deltas) = (self.layer_and_below(index), carried);
            each_vector::<L>(below.units, |at| {
                let error = weighted_sums(
                    layer.weights_in(table).from(at, 0),
                    layer.delta.start,
                    layer.vectors,
                    last_deltas,
                );
                carried = below.activation.delta(L::load(below.output.start.add(at)), error, limiting);
                carried.store(below.delta.start.add(at));
            });
        }
        squares.sum().widen()
    }
}
