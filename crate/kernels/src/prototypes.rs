//! Many prototypes compared with one point, and pulled towards it. They lie in blocks of eight, input by
//! input, so that the lanes run across prototypes and are full however few the inputs.

use crate::lanes::{Double, Lanes};

const VECTORS: usize = 4;
/// Prototypes in a block.
pub const PROTOTYPE_BLOCK: usize = 2 * VECTORS;

#[inline(always)]
fn load(values: &[f64; PROTOTYPE_BLOCK]) -> [Double; VECTORS] {
    core::array::from_fn(|vector| unsafe { Double::load(values.as_ptr().add(2 * vector)) })
}

#[inline(always)]
fn store(lanes: [Double; VECTORS], values: &mut [f64; PROTOTYPE_BLOCK]) {
    for (vector, lanes) in lanes.into_iter().enumerate() {
        unsafe { lanes.store(values.as_mut_ptr().add(2 * vector)) };
    }
}

/// Writes each prototype's squared distance to `point`, and gives the first nearest of the first `count`.
#[inline(never)]
pub fn measure_prototypes(blocks: &[f64], point: &[f64], distances: &mut [f64], count: usize) -> usize {
    for (block, distances) in blocks.as_chunks().0.chunks_exact(point.len()).zip(distances.as_chunks_mut().0)
    {
        let mut sums = [Double::zero(); VECTORS];
        for (weights, &input) in block.iter().zip(point) {
            for (sum, weights) in sums.iter_mut().zip(load(weights)) {
                let gap = weights - Double::splat(input);
                *sum = *sum + gap * gap;
            }
        }
        store(sums, distances);
    }
    let mut best = (0, f64::INFINITY);
    for (prototype, &distance) in distances[..count].iter().enumerate() {
        if distance < best.1 {
            best = (prototype, distance);
        }
    }
    best.0
}

/// w += share · (point − w), with a share, never negative, for each prototype.
#[inline(never)]
pub fn pull_prototypes(blocks: &mut [f64], point: &[f64], shares: &[f64]) {
    for (block, shares) in blocks.as_chunks_mut().0.chunks_exact_mut(point.len()).zip(shares.as_chunks().0) {
        let shares = load(shares);
        if (shares[0] + shares[1] + (shares[2] + shares[3])).sum() == 0.0 {
            continue;
        }
        for (weights, &input) in block.iter_mut().zip(point) {
            let old = load(weights);
            store(
                core::array::from_fn(|at| old[at] + shares[at] * (Double::splat(input) - old[at])),
                weights,
            );
        }
    }
}
