//! Compares the outputs of the last pass with their targets.

use super::layout::Dense;
use crate::lanes::{Lanes, Real};
use crate::matrix::each_vector;
use crate::{Activation, Loss, Objective};

impl<L: Lanes> Dense<L> {
    /// Sets the output layer's deltas from `slope`·(y − t), and returns the loss as a plain sum.
    #[inline(never)]
    pub unsafe fn compare(&self, objective: &Objective, slope: L::Real) -> f64 {
        let (layer, targets) = (*self.output_layer(), self.targets);
        let sizes = if objective.in_units { self.units } else { self.ones };
        let mut squares = L::zero();
        each_vector::<L>(layer.units, |at| {
            let (size, slope) = (L::load(sizes.add(at)), L::load(self.ones.add(at)) * L::splat(slope));
            for row in 0..self.rows {
                let error = L::load(layer.output.row(row).add(at)) - L::load(targets.row(row).add(at));
                (slope * error).store(layer.delta.row(row).add(at));
                squares = squares + (size * error) * (size * error);
            }
        });
        // The slope of a softmax or sigmoid cancels against that of the cross-entropy.
        if objective.loss == Loss::CrossEntropy {
            return self.cross_entropy(slope);
        }
        let shape = (self.rows, layer.units);
        layer.activation.backward::<L>(layer.output, layer.delta, shape, objective.output_limiting);
        squares.sum().widen()
    }

    #[inline(never)]
    unsafe fn cross_entropy(&self, slope: L::Real) -> f64 {
        let (layer, mut sum) = (self.output_layer(), 0.0);
        for row in 0..self.rows {
            let (outputs, targets) = (layer.output.row(row), self.targets.row(row));
            let mut mass = L::Real::ZERO;
            for unit in 0..layer.units {
                let (y, target) = ((*outputs.add(unit)).widen(), *targets.add(unit));
                if layer.activation != Activation::Softmax {
                    // In terms of the net input, since 1 − y rounds to zero long before the loss is infinite.
                    let net = (*layer.net.row(row).add(unit)).widen();
                    let (excess, likelier) = if net > 0.0 { (net, y) } else { (0.0, 1.0 - y) };
                    sum += excess - target.widen() * net - likelier.ln();
                } else if target != Real::ZERO {
                    sum -= target.widen() * y.ln();
                    mass = mass + target;
                }
            }
            // In general δ = y·Σt − t, and targets need not sum to 1.
            if layer.activation == Activation::Softmax && mass != Real::ONE {
                for unit in 0..layer.units {
                    *layer.delta.row(row).add(unit) =
                        slope * (*outputs.add(unit) * mass - *targets.add(unit));
                }
            }
        }
        sum
    }

    /// Clears the deltas of the rows that are close enough, and says whether any row is not.
    #[inline(never)]
    pub unsafe fn tolerate(&self, tolerance: f64) -> bool {
        let (layer, mut teaches) = (self.output_layer(), false);
        for row in 0..self.rows {
            let (outputs, targets) = (layer.output.row(row), self.targets.row(row));
            let error = |unit| ((*outputs.add(unit) - *targets.add(unit)) * *self.units.add(unit)).widen();
            if (0..layer.units).all(|unit| error(unit).abs() < tolerance) {
                layer.delta.row(row).write_bytes(0, layer.units);
            } else {
                teaches = true;
            }
        }
        teaches
    }
}
