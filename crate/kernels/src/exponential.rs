//! eˣ, tanh and the sigmoid, to about the last digit and with one division each.
//!
//! Write eˣ = 2ⁿ·2ʳ with n whole and |r| ≤ ½. The Padé approximant of 2ʳ is (even + odd) / (even − odd),
//! with `even` and `odd` the two halves of one polynomial in r: of degree 3 for `f32` and 6 for `f64`.

use crate::lanes::Lanes;
use core::f64::consts::{LN_2, LOG2_E};

/// The coefficients of r¹ to r^degree; that of r⁰ is 1.
const fn pade(degree: usize) -> [f64; 6] {
    let (mut terms, mut term, mut power) = ([0.0; 6], 1.0, 0);
    while power < degree {
        term *= LN_2 * (degree - power) as f64 / ((2 * degree - power) * (power + 1)) as f64;
        terms[power] = term;
        power += 1;
    }
    terms
}

/// The constants, made once before a loop.
pub struct Exponential<L> {
    one: L,
    to_base_two: L,
    /// Powers of two stay within these, so that nothing overflows and no product turns denormal.
    lowest: L,
    highest: L,
    /// Adding this rounds to a whole number and leaves it, biased as an exponent is, in the lowest bits.
    rounder: L,
    terms: [L; 6],
}

impl<L: Lanes> Exponential<L> {
    const SINGLE: bool = L::COUNT == 4;

    /// Works on e^(factor·x).
    #[inline(always)]
    fn new(factor: f64) -> Self {
        let terms = if Self::SINGLE { const { pade(3) } } else { const { pade(6) } };
        let (limit, rounder) = if Self::SINGLE {
            (60.0, f64::from(3 << 22) + 127.0)
        } else {
            (400.0, (3u64 << 51) as f64 + 1023.0)
        };
        Self {
            one: L::of(1.0),
            to_base_two: L::of(factor * LOG2_E),
            lowest: L::of(-limit),
            highest: L::of(limit),
            rounder: L::of(rounder),
            terms: core::array::from_fn(|power| L::of(terms[power])),
        }
    }

    /// (2ⁿ, even, odd)
    #[inline(always)]
    fn parts(&self, x: L) -> (L, L, L) {
        let power = (x * self.to_base_two).at_least(self.lowest).at_most(self.highest);
        let rounded = power + self.rounder;
        let r = power - (rounded - self.rounder);
        let (square, [c1, c2, c3, c4, c5, c6]) = (r * r, self.terms);
        let (even, odd) = if Self::SINGLE {
            (self.one + c2 * square, c1 * r + c3 * r * square)
        } else {
            let fourth = square * square;
            (self.one + c2 * square + (c4 + c6 * square) * fourth, (c1 + c3 * square + c5 * fourth) * r)
        };
        (rounded.low_bits_as_exponent(), even, odd)
    }

    #[inline(always)]
    pub fn exp() -> impl Fn(L) -> L {
        let constants = Self::new(1.0);
        move |x| {
            let (scale, even, odd) = constants.parts(x);
            scale * (even + odd) / (even - odd)
        }
    }

    /// 1 / (1 + e⁻ˣ)
    #[inline(always)]
    pub fn sigmoid() -> impl Fn(L) -> L {
        let constants = Self::new(-1.0);
        move |x| {
            let (scale, even, odd) = constants.parts(x);
            (even - odd) / (even - odd + scale * (even + odd))
        }
    }

    /// (e²ˣ − 1) / (e²ˣ + 1), arranged so that nothing cancels near zero.
    #[inline(always)]
    pub fn tanh() -> impl Fn(L) -> L {
        let constants = Self::new(2.0);
        move |x| {
            let (scale, even, odd) = constants.parts(x);
            let (less, more) = (scale - constants.one, scale + constants.one);
            (less * even + more * odd) / (more * even + less * odd)
        }
    }
}
