//! A state on its way to a fixed point, one update at a time.

use crate::models::memory::links::Links;
use crate::models::memory::patterns::sign;
use crate::prelude::*;

/// Only weights that are not symmetric, or that inhibit their own unit, come near this.
pub const MAX_SWEEPS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Settled,
    /// Synchronous updates swap two states for ever.
    Oscillating,
    Restless,
}

/// One asynchronous update.
#[derive(Clone, Copy)]
pub struct Update {
    pub unit: usize,
    pub net: f64,
    pub before: f64,
}

#[derive(Clone)]
pub struct Recall {
    pub state: Vec<f64>,
    pub synchronous: bool,
    pub outcome: Option<Outcome>,
    pub last: Option<Update>,
    /// The state at the start of this sweep, and at the start of the one before.
    pub earlier: [Vec<f64>; 2],
    order: Order,
    sweeps: usize,
    tolerance: f64,
}

impl Recall {
    pub fn new(state: &[f64], synchronous: bool, seed: u64, tolerance: f64) -> Self {
        let mut order = Order::new(seed);
        order.prepare(state.len(), true);
        let (state, earlier) = (state.to_vec(), [state.to_vec(), Vec::new()]);
        Self { state, synchronous, outcome: None, last: None, earlier, order, sweeps: 0, tolerance }
    }

    /// Updates one unit, or all at once, and tells whether that ended a sweep.
    pub fn step(&mut self, links: &Links) -> bool {
        if self.synchronous {
            let nets = links.nets(&self.state);
            for (value, net) in self.state.iter_mut().zip(nets) {
                *value = sign(net, *value, self.tolerance);
            }
        } else {
            let (unit, ended) = self.order.next_row();
            self.update(links, unit);
            if !ended {
                return false;
            }
        }
        self.end_sweep();
        true
    }

    pub fn sweep_in_order(&mut self, links: &Links, units: &[usize]) {
        for &unit in units {
            self.update(links, unit);
        }
        self.end_sweep();
        // The order may have left units out, so an unchanged state proves nothing.
        let rests =
            |unit| sign(links.net(unit, &self.state), self.state[unit], self.tolerance) == self.state[unit];
        self.outcome = (0..self.state.len()).all(rests).then_some(Outcome::Settled);
    }

    /// Runs to the end, and gives the state that it ends in.
    pub fn finish(&mut self, links: &Links) -> &[f64] {
        while self.outcome.is_none() {
            self.step(links);
        }
        &self.state
    }

    fn update(&mut self, links: &Links, unit: usize) {
        let (net, before) = (links.net(unit, &self.state), self.state[unit]);
        self.state[unit] = sign(net, before, self.tolerance);
        self.last = Some(Update { unit, net, before });
    }

    fn end_sweep(&mut self) {
        self.sweeps += 1;
        self.outcome = if self.state == self.earlier[0] {
            Some(Outcome::Settled)
        } else if self.synchronous && self.state == self.earlier[1] {
            Some(Outcome::Oscillating)
        } else {
            (self.sweeps >= MAX_SWEEPS).then_some(Outcome::Restless)
        };
        self.earlier.swap(0, 1);
        self.earlier[0].clone_from(&self.state);
    }
}
