//! Small summaries of slices, and the engine's one sort.

use std::cmp::Ordering;

/// The positions `0..count`, in the order that `compare` gives; ties keep their order.
/// Each use of the standard sort on a new type costs kilobytes of wasm, so all sorting comes here.
pub fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    positions
}

/// The positions of `values`, from the least value up.
pub fn ascending(values: &[f64]) -> Vec<usize> {
    sorted_positions(values.len(), &|a, b| values[a].total_cmp(&values[b]))
}

/// The value that `share` of the values lie below, interpolated. `values` is not empty.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let order = ascending(values);
    let place = share * (values.len() - 1) as f64;
    let (below, above) = (values[order[place as usize]], values[order[place.ceil() as usize]]);
    if below == above { below } else { below + (above - below) * place.fract() }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The position of the first largest value.
pub fn argmax(values: &[f64]) -> usize {
    (1..values.len()).fold(0, |best, place| if values[place] > values[best] { place } else { best })
}

/// The position of the first smallest value.
pub fn argmin(values: &[f64]) -> usize {
    (1..values.len()).fold(0, |best, place| if values[place] < values[best] { place } else { best })
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
