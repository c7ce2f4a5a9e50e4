//! Names a state: a stored pattern, or one of the spurious kinds.

use super::recall::Recall;
use crate::models::memory::patterns::{overlap, sign};
use crate::prelude::*;
use crate::statistics::ascending;
use neuroslate_kernels::add_scaled;

/// A state this close to a pattern is that pattern with errors: at most one unit in ten differs.
const NEAR: f64 = 0.8;

pub fn overlaps(state: &[f64], patterns: &Matrix) -> Vec<f64> {
    patterns.iter_rows().map(|pattern| overlap(pattern, state)).collect()
}

/// The majority vote of the patterns, each with its weight.
pub fn blend(patterns: &Matrix, weights: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; patterns.columns];
    for (pattern, &weight) in patterns.iter_rows().zip(weights) {
        add_scaled(&mut sum, weight, pattern);
    }
    sum.iter().map(|&vote| sign(vote, 1.0, 0.0)).collect()
}

/// The kind of state, and the patterns that make it up.
fn name(state: &[f64], patterns: &Matrix, overlaps: &[f64]) -> (&'static str, Vec<usize>) {
    if let Some(equal) = overlaps.iter().position(|&overlap| overlap == 1.0) {
        return ("stored", vec![equal]);
    }
    let nearest = ascending(&overlaps.iter().map(|overlap| -overlap.abs()).collect::<Vec<_>>());
    let Some(&best) = nearest.first() else { return ("spurious", nearest) };
    if overlaps[best] == -1.0 {
        return ("inverse", vec![best]);
    }
    for count in [3, 5] {
        let Some(parts) = nearest.get(..count) else { break };
        let mut weights = vec![0.0; patterns.rows];
        for &part in parts {
            weights[part] = overlaps[part].signum();
        }
        if blend(patterns, &weights) == state {
            return ("mixture", parts.to_vec());
        }
    }
    if overlaps[best] >= NEAR { ("near", vec![best]) } else { ("spurious", Vec::new()) }
}

pub fn of(recall: &Recall, patterns: &Matrix) -> Value {
    let overlaps = overlaps(&recall.state, patterns);
    let (kind, parts) = name(&recall.state, patterns, &overlaps);
    Value::record()
        .with("state", &recall.state[..])
        .with(
            "outcome",
            recall.outcome.map(|outcome| ["settled", "oscillating", "restless"][outcome as usize]),
        )
        .with("kind", kind)
        .with("parts", &parts[..])
        .with("overlaps", overlaps)
}
