//! Where a stack keeps its numbers.
//!
//! A layer's weights are stored one row for each input, so that lanes run across its units. Rows are padded
//! to whole vectors, and so is their count. Padding stays zero in weights and deltas, and is never read from
//! outputs. Each table holds all the biases and then all the weights, so that a rule is one flat loop.

use super::Table;
use crate::Activation;
use crate::lanes::{Lanes, Real};
use crate::matrix::{Buffer, Matrix, stride_for};
use crate::product::{SPARE_TERMS, Term, WIDE};

/// Rows pass through the layers in blocks of at most this many.
const BLOCK_ROWS: usize = 128;
/// Very wide stacks get shorter blocks, to keep a block near this many numbers.
const BLOCK_NUMBERS: usize = 1 << 19;

#[derive(Clone, Copy)]
pub struct Layer<T> {
    pub units: usize,
    pub vectors: usize,
    pub activation: Activation,
    /// Offsets into any table.
    pub biases: usize,
    pub weights: usize,
    pub net: Matrix<T>,
    pub output: Matrix<T>,
    pub delta: Matrix<T>,
}

impl<T> Layer<T> {
    #[inline(always)]
    pub unsafe fn weights_in(&self, table: *mut T) -> Matrix<T> {
        Matrix { start: table.add(self.weights), stride: self.net.stride }
    }

    /// The biases, repeated for every row.
    #[inline(always)]
    pub unsafe fn biases_in(&self, table: *mut T) -> Matrix<T> {
        Matrix { start: table.add(self.biases), stride: 0 }
    }
}

pub struct Dense<L: Lanes> {
    /// The first is the inputs, and its `output` points at whichever rows are passing through.
    pub layers: Vec<Layer<L::Real>>,
    pub parameter_count: usize,
    pub block_rows: usize,
    /// Rows in the last pass, and their targets.
    pub rows: usize,
    pub targets: Matrix<L::Real>,

    /// In the order of `Table`.
    pub tables: [*mut L::Real; 4],
    pub table_length: usize,
    pub bias_length: usize,
    /// The last, and the one before.
    pub checkpoints: [*mut L::Real; 2],
    pub cuts: Vec<usize>,

    pub sample_count: usize,
    pub sample_inputs: Matrix<L::Real>,
    pub sample_targets: Matrix<L::Real>,
    /// For each output: 1, and its size in the user's units. Both are 0 in the padding.
    pub ones: *mut L::Real,
    pub units: *mut L::Real,

    pub gathered_inputs: Matrix<L::Real>,
    pub gathered_targets: Matrix<L::Real>,
    pub zeros: *mut L::Real,
    pub transposed: *mut L::Real,
    pub terms: *mut Term<L::Real>,

    samples: Buffer<L::Real>,
    _owned: (Buffer<L::Real>, Buffer<Term<L::Real>>),
}

impl<L: Lanes> Dense<L> {
    pub fn new(sizes: &[usize], activations: &[Activation]) -> Option<Self> {
        let line = 4 * L::COUNT;
        let (mut bias_length, mut weight_length, mut largest, mut widest) = (0, 0, 0, 0);
        let (mut parameter_count, input_stride) = (0, stride_for::<L>(sizes[0]));
        let (mut output_stride, mut below) = (input_stride, sizes[0]);
        for &units in &sizes[1..] {
            largest = largest.max(output_stride * units.next_multiple_of(L::COUNT));
            output_stride = stride_for::<L>(units);
            widest = widest.max(output_stride);
            bias_length += output_stride;
            weight_length += below.next_multiple_of(L::COUNT) * output_stride;
            parameter_count += (below + 1) * units;
            below = units;
        }
        let width = input_stride + bias_length;
        let block_rows = (BLOCK_NUMBERS / width).clamp(4, BLOCK_ROWS) & !3;
        let (widest, bias_length) = (widest.max(input_stride), bias_length.next_multiple_of(line));
        let table_length = bias_length + weight_length;

        let signals = block_rows * (3 * width + output_stride);
        let mut numbers = Buffer::zeroed(6 * table_length + signals + largest + 3 * widest + 12 * line)?;
        let lists_terms = widest >= WIDE * L::COUNT;
        let mut terms = Buffer::zeroed(if lists_terms { SPARE_TERMS + widest.max(block_rows) } else { 0 })?;
        let mut next: *mut L::Real = numbers.start();
        let mut take = |count: usize| {
            let start = next;
            next = next.wrapping_add(count.next_multiple_of(line));
            start
        };
        let mut block = |stride: usize| Matrix { start: take(block_rows * stride), stride };

        let mut layers = Vec::with_capacity(sizes.len());
        let (mut biases, mut weights) = (0, bias_length);
        for (index, &units) in sizes.iter().enumerate() {
            let (stride, vectors) = (stride_for::<L>(units), units.div_ceil(L::COUNT));
            let activation = if index == 0 { Activation::Linear } else { activations[index - 1] };
            let (net, output, delta) = (block(stride), block(stride), block(stride));
            layers.push(Layer { units, vectors, activation, biases, weights, net, output, delta });
            if index > 0 {
                biases += stride;
                weights += sizes[index - 1].next_multiple_of(L::COUNT) * stride;
            }
        }
        let (gathered_inputs, gathered_targets) = (layers[0].output, block(output_stride));
        let ones = take(widest);
        for output in 0..below {
            unsafe { *ones.add(output) = Real::ONE };
        }
        Some(Self {
            layers,
            parameter_count,
            block_rows,
            rows: 1,
            targets: gathered_targets,
            tables: core::array::from_fn(|_| take(table_length)),
            table_length,
            bias_length,
            checkpoints: core::array::from_fn(|_| take(table_length)),
            cuts: Vec::new(),
            sample_count: 0,
            sample_inputs: gathered_inputs,
            sample_targets: gathered_targets,
            ones,
            units: take(widest),
            gathered_inputs,
            gathered_targets,
            zeros: take(widest),
            transposed: take(largest),
            terms: terms.start(),
            samples: Buffer::empty(),
            _owned: (numbers, terms),
        })
    }

    #[inline(always)]
    pub fn table(&self, table: Table) -> *mut L::Real {
        self.tables[table as usize]
    }

    #[inline(always)]
    pub fn input_layer(&mut self) -> &mut Layer<L::Real> {
        unsafe { self.layers.get_unchecked_mut(0) }
    }

    #[inline(always)]
    pub fn output_layer(&self) -> &Layer<L::Real> {
        unsafe { self.layers.get_unchecked(self.layers.len() - 1) }
    }

    /// Calls `visit` with each run of flat parameters: its first index, its length, and where its first number
    /// is in a table and how far apart the rest are.
    #[inline(never)]
    pub fn each_run(&self, visit: &mut dyn FnMut(usize, usize, usize, usize)) {
        let mut index = 0;
        for pair in self.layers.windows(2) {
            let (inputs, layer) = (pair[0].units, &pair[1]);
            for unit in 0..layer.units {
                visit(index, inputs, layer.weights + unit, layer.net.stride);
                index += inputs;
            }
            visit(index, layer.units, layer.biases, 1);
            index += layer.units;
        }
    }

    #[inline(always)]
    pub unsafe fn apply_cuts(&self, table: *mut L::Real) {
        for &offset in &self.cuts {
            *table.add(offset) = Real::ZERO;
        }
    }

    pub fn store_samples(&mut self, inputs: &[f64], targets: &[f64], units: &[f64]) -> Option<()> {
        let (input_count, output_count) = (self.layers[0].units, self.output_layer().units);
        let count = inputs.len() / input_count;
        assert!(targets.len() == count * output_count && units.len() == output_count);
        // The old samples go first, so that the two sets are never held together.
        (self.samples, self.sample_count) = (Buffer::empty(), 0);
        (self.input_layer().output, self.targets) = (self.gathered_inputs, self.gathered_targets);
        self.samples =
            Buffer::zeroed(count.checked_mul(self.sample_inputs.stride + self.sample_targets.stride)?)?;
        self.sample_count = count;
        unsafe {
            self.sample_inputs.start = self.samples.start();
            self.sample_targets.start = self.sample_inputs.row(count);
            self.sample_inputs.fill(inputs, input_count);
            self.sample_targets.fill(targets, output_count);
            Matrix { start: self.units, stride: 0 }.fill(units, output_count);
        }
        Some(())
    }
}
