//! A quadratic unit of two inputs, fitted on some rows and judged on the others.

use crate::linalg::solve_positive;
use crate::prelude::*;
use neuroslate_kernels::{add_gram, dot};

/// Lets equal columns, such as 1 and the square of a ±1 input, share their weight.
const RIDGE: f64 = 1e-12;
/// The six terms, the target and a spare, since `add_gram` takes an even width.
const WIDTH: usize = 8;
const BLOCK_ROWS: usize = 128;

/// A signal is an input, or after the inputs a unit.
#[derive(Clone, Copy)]
pub struct Unit {
    pub signals: [usize; 2],
    pub coefficients: [f64; 6],
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub unit: Unit,
    /// Mean squared errors, on the fitting rows and on the checking rows.
    pub errors: [f64; 2],
}

/// The sums of products of some columns with each other. Its lower triangle is what counts.
pub struct Gram {
    pub sums: Matrix,
    /// The column that the others are to predict.
    pub target: usize,
}

impl Gram {
    fn sum(&self, a: usize, b: usize) -> f64 {
        self.sums[(a.max(b), a.min(b))]
    }

    /// The least-squares weights of the `chosen` columns.
    pub fn solve(&self, chosen: &[usize]) -> Option<Vec<f64>> {
        let (mut cells, mut right) = (Vec::new(), Vec::new());
        for &a in chosen {
            for &b in chosen {
                cells.push(self.sum(a, b) + if a == b { RIDGE * self.sum(a, a) + 1e-200 } else { 0.0 });
            }
            right.push(self.sum(a, self.target));
        }
        solve_positive(&Matrix::from_cells(chosen.len(), cells), &right)
    }

    /// The sum of squared errors that `weights` leave. Rounding hides anything below the floor.
    pub fn error(&self, chosen: &[usize], weights: &[f64]) -> f64 {
        let total = self.sum(self.target, self.target);
        let mut error = total;
        for (&a, weight) in chosen.iter().zip(weights) {
            let explained: f64 = chosen.iter().zip(weights).map(|(&b, other)| other * self.sum(a, b)).sum();
            error += weight * (explained - 2.0 * self.sum(a, self.target));
        }
        if error.is_finite() { error.max(super::ROUNDING * total) } else { f64::MAX }
    }
}

fn terms(u: f64, v: f64) -> [f64; 6] {
    [1.0, u, v, u * v, u * u, v * v]
}

fn gram_of(left: &[f64], right: &[f64], targets: &[f64]) -> Gram {
    let (mut sums, mut block) = (vec![0.0; WIDTH * WIDTH], [[0.0; WIDTH]; BLOCK_ROWS]);
    for first in (0..targets.len()).step_by(BLOCK_ROWS) {
        let rows = &mut block[..BLOCK_ROWS.min(targets.len() - first)];
        for (row, ((&u, &v), &target)) in
            rows.iter_mut().zip(left[first..].iter().zip(&right[first..]).zip(&targets[first..]))
        {
            *row = [1.0, u, v, u * v, u * u, v * v, target, 0.0];
        }
        add_gram(&mut sums, rows.as_flattened(), WIDTH);
    }
    Gram { sums: Matrix::from_cells(WIDTH, sums), target: 6 }
}

impl Candidate {
    /// `values` has a row for each signal. Like `targets`, it holds the `fitting` rows first.
    pub fn fit(signals: [usize; 2], values: &Matrix, targets: &[f64], fitting: usize) -> Option<Self> {
        let (left, right) = (values.row(signals[0]), values.row(signals[1]));
        let parts = [0..fitting, fitting..targets.len()];
        let grams =
            parts.clone().map(|rows| gram_of(&left[rows.clone()], &right[rows.clone()], &targets[rows]));
        // A lone input is paired with itself, which leaves 1, u and u².
        let chosen: &[usize] = if signals[0] == signals[1] { &[0, 1, 4] } else { &[0, 1, 2, 3, 4, 5] };
        let (weights, mut coefficients) = (grams[0].solve(chosen)?, [0.0; 6]);
        for (&term, &weight) in chosen.iter().zip(&weights) {
            coefficients[term] = weight;
        }
        let errors = [0, 1].map(|part| grams[part].error(chosen, &weights) / parts[part].len() as f64);
        Some(Self { unit: Unit { signals, coefficients }, errors })
    }
}

impl Unit {
    pub fn output(&self, u: f64, v: f64) -> f64 {
        dot(&self.coefficients, &terms(u, v))
    }

    pub fn to_value(self) -> Value {
        Value::record().with("signals", &self.signals[..]).with("coefficients", &self.coefficients[..])
    }

    /// It may read the first `signal_count` signals.
    pub fn read(unit: Field, signal_count: usize) -> Result<Self> {
        let signals = unit.only(&["signals", "coefficients"])?.get("signals");
        signals.exactly(2)?;
        let (signals, mut coefficients) = (signals.wholes(0, signal_count - 1)?, [0.0; 6]);
        coefficients.copy_from_slice(unit.get("coefficients").exactly(6)?);
        Ok(Self { signals: [signals[0], signals[1]], coefficients })
    }
}
