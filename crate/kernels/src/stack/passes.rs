//! The three passes of backpropagation, over the block of rows now in the stack.
//!
//! A block goes through matrix products. A single row, which is all of pattern mode, has shorter ways where
//! setting up a product would cost more than the sums.

use super::Table;
use super::layout::{Dense, Layer};
use crate::lanes::{Lanes, Real};
use crate::matrix::{Matrix, each_vector, transpose};
use crate::product::{Left, Product, WIDE};

/// With fewer rows than this, transposing the weights does not pay.
const ROWS_WORTH_TRANSPOSING: usize = 4;

impl<L: Lanes> Dense<L> {
    #[inline(always)]
    unsafe fn layer_and_below(&self, index: usize) -> (&Layer<L::Real>, &Layer<L::Real>) {
        (self.layers.get_unchecked(index), self.layers.get_unchecked(index - 1))
    }

    #[inline(never)]
    pub unsafe fn pass_forward(&self) {
        let (rows, table) = (self.rows, self.table(Table::Weights));
        for index in 1..self.layers.len() {
            let (layer, below) = self.layer_and_below(index);
            let (weights, biases) = (layer.weights_in(table), layer.biases_in(table));
            if rows == 1 && layer.vectors <= 2 {
                each_vector::<L>(layer.units, |at| {
                    let mut sum = L::zero();
                    for input in 0..below.units {
                        sum = sum
                            + L::splat(*below.output.start.add(input)) * L::load(weights.row(input).add(at));
                    }
                    (L::load(biases.start.add(at)) + sum).store(layer.net.start.add(at));
                });
            } else {
                let (left, depth, vectors) = (Left::rows_of(below.output), below.units, layer.vectors);
                let (out, scale) = (layer.net, Real::ONE);
                Product::<L> { out, base: biases, scale, left, right: weights, rows, depth, vectors }
                    .run(self.terms);
            }
            layer.activation.forward::<L>(layer.net, layer.output, rows, layer.units);
        }
    }

    /// From the output layer's deltas to those of layer `lowest`.
    #[inline(never)]
    pub unsafe fn pass_backward(&self, lowest: usize, output_limiting: bool) {
        let rows = self.rows;
        for index in (lowest + 1..self.layers.len()).rev() {
            let (layer, below) = self.layer_and_below(index);
            let weights = layer.weights_in(self.table(Table::Weights));
            if rows < ROWS_WORTH_TRANSPOSING {
                for row in 0..rows {
                    weighted_sums::<L>(
                        weights,
                        layer.delta.row(row),
                        layer.units,
                        below.delta.row(row),
                        below.units,
                    );
                }
            } else {
                let right = Matrix { start: self.transposed, stride: below.delta.stride };
                transpose::<L>(weights, below.units, layer.units, right);
                let (left, depth, vectors) = (Left::rows_of(layer.delta), layer.units, below.vectors);
                let (out, base) = (below.delta, Matrix { start: self.zeros, stride: 0 });
                Product::<L> { out, base, scale: Real::ONE, left, right, rows, depth, vectors }
                    .run(self.terms);
            }
            below.activation.backward::<L>(below.output, below.delta, (rows, below.units), output_limiting);
        }
    }

    /// Adds `scale` times the gradient to a table. Plain descent names the weights, and stores no gradient.
    #[inline(never)]
    pub unsafe fn pass_gradient(&self, table: *mut L::Real, scale: L::Real) {
        for index in 1..self.layers.len() {
            let (layer, below) = self.layer_and_below(index);
            let (weights, biases) = (layer.weights_in(table), layer.biases_in(table));
            if self.rows == 1 {
                let add_deltas = |row: *mut L::Real, factor: L::Real| {
                    let (factor, delta) = (L::splat(factor), layer.delta.start);
                    each_vector::<L>(layer.units, |at| {
                        (L::load(row.add(at)) + factor * L::load(delta.add(at))).store(row.add(at));
                    });
                };
                add_deltas(biases.start, scale);
                for input in 0..below.units {
                    let value = *below.output.start.add(input);
                    if layer.vectors < WIDE || value != Real::ZERO {
                        add_deltas(weights.row(input), scale * value);
                    }
                }
            } else {
                let (right, depth, vectors) = (layer.delta, self.rows, layer.vectors);
                let (left, rows) = (Left::columns_of(below.output), below.units);
                let product =
                    Product::<L> { out: weights, base: weights, scale, left, right, rows, depth, vectors };
                product.run(self.terms);
                // A bias is a weight whose input is always 1.
                let left = Left { start: self.ones, row_step: 0, depth_step: 0 };
                Product { out: biases, base: biases, left, rows: 1, ..product }.dense();
            }
        }
        self.apply_cuts(table);
    }
}

/// sums[input] = weights[input] · delta, for a vector's worth of inputs at a time.
#[inline(always)]
unsafe fn weighted_sums<L: Lanes>(
    weights: Matrix<L::Real>,
    delta: *const L::Real,
    units: usize,
    sums: *mut L::Real,
    inputs: usize,
) {
    each_vector::<L>(inputs, |input| {
        let mut parts = [L::zero(); 4];
        each_vector::<L>(units, |at| {
            for (line, part) in parts[..L::COUNT].iter_mut().enumerate() {
                *part = *part + L::load(weights.row(input + line).add(at)) * L::load(delta.add(at));
            }
        });
        let [a, b, c, d] = L::transpose(parts);
        (if L::COUNT == 2 { a + b } else { (a + b) + (c + d) }).store(sums.add(input));
    });
}
