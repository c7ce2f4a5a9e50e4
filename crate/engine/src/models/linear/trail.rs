//! Where the weights have been, for the figures. It plays no part in training and is not saved.

use crate::prelude::*;

/// Only a unit small enough to draw leaves a trail.
const MOST_WEIGHTS: usize = 16;
/// The first updates are all kept. Later ones thin out, so a billion leave some 4000 points.
const KEPT_IN_FULL: u64 = 256;

#[derive(Clone, Default)]
pub struct Trail {
    /// The count of updates at each point.
    updates: Vec<f64>,
    weights: Vec<f64>,
    due: u64,
    /// Brent's cycle search: the weights that ended an earlier epoch, and that epoch.
    anchor: (Vec<f64>, u64),
    /// Two epochs that ended on the same weights.
    pub cycle: Option<[u64; 2]>,
}

impl Trail {
    pub fn note(&mut self, updates: u64, weights: &Matrix) {
        if updates >= self.due && weights.cells.len() <= MOST_WEIGHTS {
            self.updates.push(updates as f64);
            self.weights.extend_from_slice(&weights.cells);
            self.due = updates + 1 + updates / KEPT_IN_FULL;
        }
    }

    pub fn forget_cycle(&mut self) {
        (self.anchor.1, self.cycle) = (0, None);
    }

    /// With the rows in a fixed order, weights that end two epochs come round for ever.
    pub fn watch_for_cycle(&mut self, epoch: u64, weights: &Matrix) {
        let (earlier, since) = &mut self.anchor;
        if *since > 0 && *earlier == weights.cells {
            self.cycle = self.cycle.or(Some([*since, epoch]));
        } else if epoch >= 2 * *since {
            earlier.clone_from(&weights.cells);
            *since = epoch;
        }
    }

    /// The counts of updates, and a row of weights for each, ending with the present ones.
    pub fn points(&self, updates: u64, weights: &Matrix) -> (Vec<f64>, Matrix) {
        let (mut counts, mut cells) = (self.updates.clone(), self.weights.clone());
        if counts.last() != Some(&(updates as f64)) {
            counts.push(updates as f64);
            cells.extend_from_slice(&weights.cells);
        }
        (counts, Matrix::from_cells(weights.cells.len(), cells))
    }
}
