//! The first-order rules: how a gradient g changes a weight w.

use crate::lanes::{Double, Lanes, Real};
use crate::matrix::each_vector;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Update {
    /// w −= rate·g
    Descent,
    /// v = momentum·v − rate·g, then w += v
    Momentum,
    /// iRprop⁻: each weight has a step size, at first `rate`, that grows while g keeps its sign. When the sign
    /// turns, the step halves and the weight rests once.
    Rprop,
    /// w −= rate·m̂ / (√ŝ + 10⁻⁸), with m̂ and ŝ the running means of g and g², corrected for their zero start
    Adam,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub update: Update,
    pub rate: f64,
    pub momentum: f64,
    /// Decay adds l1·sign(w) + l2·w to the gradient. A `Stack` leaves its biases out.
    pub l1: f64,
    pub l2: f64,
    /// Updates made so far, which Adam needs. It stops counting when that no longer matters.
    pub steps: u32,
}

const RPROP_GROWTH: f64 = 1.2;
const RPROP_SHRINKAGE: f64 = 0.5;
const RPROP_STEPS: (f64, f64) = (1e-6, 50.0);
const ADAM_DECAYS: (f64, f64) = (0.9, 0.999);
const ADAM_EPSILON: f64 = 1e-8;
/// 0.999 to this power is lost in rounding.
const ADAM_SETTLED: u32 = 40_000;

/// Weights, gradient, and the rule's first and second memory, all laid out alike.
pub(crate) type Tables<T> = [*mut T; 4];

impl Rule {
    pub fn new(update: Update, rate: f64) -> Self {
        Self { update, rate, momentum: 0.0, l1: 0.0, l2: 0.0, steps: 0 }
    }

    pub(crate) fn decays(&self) -> bool {
        self.l1 != 0.0 || self.l2 != 0.0
    }

    pub(crate) fn count_step(&mut self) {
        self.steps = self.steps.saturating_add(1).min(ADAM_SETTLED);
    }

    #[inline(never)]
    pub(crate) unsafe fn add_decay<L: Lanes>(
        &self,
        weights: *const L::Real,
        gradient: *mut L::Real,
        count: usize,
    ) {
        let (l1, l2) = (L::of(self.l1), L::of(self.l2));
        each_vector::<L>(count, |at| {
            let w = L::load(weights.add(at));
            let w = w.abs().if_above(L::of(L::Real::TINY), w);
            (L::load(gradient.add(at)) + w.sign_times(l1) + l2 * w).store(gradient.add(at));
        });
    }

    /// Spends the gradient, which is left at zero.
    #[inline(never)]
    pub(crate) unsafe fn apply<L: Lanes>(&self, tables: Tables<L::Real>, count: usize) {
        let [.., first, second] = tables;
        let (rate, zero, tiny) = (L::of(self.rate), L::zero(), L::of(L::Real::TINY));
        // A memory that only decays would turn denormal, and slow everything down.
        let flushed = |value: L| value.abs().if_above(tiny, value);
        match self.update {
            Update::Descent => subtract(tables, count, |_, g: L| rate * g),
            Update::Momentum => {
                let momentum = L::of(self.momentum);
                subtract(tables, count, |at, g: L| {
                    let fall = flushed(momentum * L::load(first.add(at)) + rate * g);
                    fall.store(first.add(at));
                    fall
                });
            }
            Update::Rprop => subtract(tables, count, |at, g: L| {
                let agreement = g.sign_times(L::of(1.0)) * L::load(first.add(at));
                let growth = agreement.if_above(zero, L::of(RPROP_GROWTH - 1.0));
                let factor = L::of(1.0) + growth - zero.if_above(agreement, L::of(1.0 - RPROP_SHRINKAGE));
                let step = L::load(second.add(at));
                let step = (step + tiny.if_above(step, rate)) * factor;
                let step = step.at_least(L::of(RPROP_STEPS.0)).at_most(L::of(RPROP_STEPS.1));
                let g = g - zero.if_above(agreement, g);
                g.store(first.add(at));
                step.store(second.add(at));
                g.sign_times(step)
            }),
            Update::Adam => {
                let (fast, slow) = ADAM_DECAYS;
                // Both corrections move out of the loop, which leaves one root and one division in it.
                let root = (1.0 - power(slow, self.steps)).sqrt();
                let rate = L::of(self.rate * root / (1.0 - power(fast, self.steps)));
                let epsilon = L::of(ADAM_EPSILON * root);
                subtract(tables, count, |at, g: L| {
                    let mean = flushed(L::of(fast) * L::load(first.add(at)) + L::of(1.0 - fast) * g);
                    let square = L::of(slow) * L::load(second.add(at)) + L::of(1.0 - slow) * g * g;
                    let square = square.at_least(tiny);
                    mean.store(first.add(at));
                    square.store(second.add(at));
                    rate * mean / (square.sqrt() + epsilon)
                });
            }
        }
    }
}

#[inline(always)]
unsafe fn subtract<L: Lanes>(
    [weights, gradient, ..]: Tables<L::Real>,
    count: usize,
    fall: impl Fn(usize, L) -> L,
) {
    each_vector::<L>(count, |at| {
        (L::load(weights.add(at)) - fall(at, L::load(gradient.add(at)))).store(weights.add(at));
        L::zero().store(gradient.add(at));
    });
}

/// `powi` may round differently from one machine to the next.
fn power(mut base: f64, mut exponent: u32) -> f64 {
    let mut result = 1.0;
    while exponent > 0 && result > 1e-30 {
        if exponent & 1 == 1 {
            result *= base;
        }
        base *= base;
        exponent >>= 1;
    }
    result
}

/// The rules for a model that keeps its own flat `f64` weights.
#[derive(Clone, Default)]
pub struct Optimiser {
    /// What the rule remembers: two numbers a weight, or none before the first update. To resume a run, keep
    /// this and the rule's `steps`. Clear both when the rule changes.
    pub memory: Vec<f64>,
}

impl Optimiser {
    /// One update. The gradient is left at zero, ready for the next sum.
    pub fn update(&mut self, rule: &mut Rule, weights: &mut [f64], gradient: &mut [f64]) {
        let count = weights.len();
        assert!(gradient.len() == count);
        self.memory.resize(2 * count, 0.0);
        let (first, second) = self.memory.split_at_mut(count);
        let mut tables = [weights, gradient, first, second];
        rule.count_step();
        let run = |tables: Tables<f64>, count: usize| unsafe {
            if rule.decays() {
                rule.add_decay::<Double>(tables[0], tables[1], count);
            }
            rule.apply::<Double>(tables, count);
        };
        if count > 1 {
            run(tables.each_mut().map(|table| table.as_mut_ptr()), count & !1);
        }
        if count % 2 == 1 {
            let mut tails = tables.each_ref().map(|table| [table[count - 1], 0.0]);
            run(tails.each_mut().map(|tail| tail.as_mut_ptr()), 2);
            for (table, tail) in tables.iter_mut().zip(tails) {
                table[count - 1] = tail[0];
            }
        }
    }
}
