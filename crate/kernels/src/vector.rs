//! Loops on plain `f64` slices, for the models that are not stacks of layers. Where two slices differ in
//! length, the shorter one counts.

use crate::lanes::{Double, Lanes};
use crate::matrix::Matrix;
use crate::product::{Left, Product};

/// Σ term(aᵢ, bᵢ), in two running sums so that one addition need not wait for the last.
#[inline(always)]
fn sum_of(a: &[f64], b: &[f64], term: impl Fn(Double, Double) -> Double) -> f64 {
    let count = a.len().min(b.len());
    let pair =
        |at: usize| unsafe { term(Double::load(a.as_ptr().add(at)), Double::load(b.as_ptr().add(at))) };
    let (mut even, mut odd, mut at) = (Double::zero(), Double::zero(), 0);
    while at + 4 <= count {
        (even, odd, at) = (even + pair(at), odd + pair(at + 2), at + 4);
    }
    if at + 2 <= count {
        (even, at) = (even + pair(at), at + 2);
    }
    let last = if at < count { term(Double::splat(a[at]), Double::splat(b[at])).sum() / 2.0 } else { 0.0 };
    (even + odd).sum() + last
}

#[inline(never)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_of(a, b, |a, b| a * b)
}

#[inline(never)]
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    sum_of(a, b, |a, b| (a - b) * (a - b))
}

/// The first of the rows, each as long as `point`, that is nearest to it, and its squared distance.
#[inline(never)]
pub fn nearest(rows: &[f64], point: &[f64]) -> (usize, f64) {
    let mut best = (0, f64::INFINITY);
    for (index, row) in rows.chunks_exact(point.len().max(1)).enumerate() {
        let distance = sum_of(row, point, |a, b| (a - b) * (a - b));
        if distance < best.1 {
            best = (index, distance);
        }
    }
    best
}

/// sum += factor · values
#[inline(never)]
pub fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// gram += rowsᵀ·rows, for rows of an even `width` and a square `gram`. Only the lower triangle is complete.
#[inline(never)]
pub fn add_gram(gram: &mut [f64], rows: &[f64], width: usize) {
    assert!(width > 0 && width.is_multiple_of(2) && gram.len() / width >= width);
    let out = Matrix { start: gram.as_mut_ptr(), stride: width };
    for block in rows[..rows.len() / width * width].chunks(128 * width) {
        let matrix = Matrix { start: block.as_ptr().cast_mut(), stride: width };
        for column in (0..width).step_by(8) {
            unsafe {
                let (out, right) = (out.from(column, column), matrix.from(0, column));
                let (rows, depth) = (width - column, block.len() / width);
                let (left, vectors) = (Left::columns_of(right), rows.min(8) / 2);
                Product::<Double> { out, base: out, scale: 1.0, left, right, rows, depth, vectors }.dense();
            }
        }
    }
}
