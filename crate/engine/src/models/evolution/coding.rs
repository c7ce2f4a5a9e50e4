//! What a chromosome is: a string of bits, a list of real numbers, or an order of things.
//!
//! With bounds, each run of `bits` bits codes one number: x = low + (high − low)·n / (2^bits − 1).

use crate::prelude::*;

pub const KINDS: &[&str] = &["binary", "real", "permutation"];
pub const MAX_GENES: usize = 100_000;
/// How far a network's weight may evolve from zero. Every activation has long since flattened there.
const WEIGHT_LIMIT: f64 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Binary,
    Real,
    Permutation,
}

impl Kind {
    pub fn of(settings: &Settings) -> Result<Self> {
        Ok([Self::Binary, Self::Real, Self::Permutation][settings.get("chromosome").choice(KINDS)?])
    }
}

#[derive(Clone)]
pub struct Coding {
    pub kind: Kind,
    /// Genes in a chromosome.
    pub length: usize,
    /// `[low, high]` for each number coded; none for plain bits and for permutations.
    bounds: Matrix,
    /// Whether the bounds only say where to start.
    open: bool,
}

impl Coding {
    /// Bits that stand for themselves, or an order of `0..length`.
    pub fn plain(kind: Kind, length: usize) -> Self {
        Self { kind, length, bounds: Matrix::default(), open: false }
    }

    /// Numbers within `bounds`, as real genes or as `bits` bits each.
    pub fn bounded(kind: Kind, bounds: Matrix, bits: usize) -> Self {
        let length = bounds.rows * if kind == Kind::Binary { bits } else { 1 };
        Self { kind, length, bounds, open: false }
    }

    /// A network's weights, which start within ±`spread` and may grow past it.
    pub fn weights(count: usize, spread: f64) -> Self {
        let bounds = Matrix::from_cells(2, [-spread, spread].repeat(count));
        Self { open: true, ..Self::bounded(Kind::Real, bounds, 0) }
    }

    pub fn width(&self, gene: usize) -> f64 {
        self.bounds[(gene, 1)] - self.bounds[(gene, 0)]
    }

    /// The nearest allowed value of a real gene.
    pub fn confine(&self, gene: usize, value: f64) -> f64 {
        let range = if self.open { &[-WEIGHT_LIMIT, WEIGHT_LIMIT] } else { self.bounds.row(gene) };
        value.max(range[0]).min(range[1])
    }

    pub fn draw(&self, genes: &mut [f64], random: &mut Random) {
        let order = if self.kind == Kind::Permutation { random.permutation(self.length) } else { Vec::new() };
        for (place, gene) in genes.iter_mut().enumerate() {
            *gene = match self.kind {
                Kind::Binary => random.below(2) as f64,
                Kind::Real => self.bounds[(place, 0)] + self.width(place) * random.unit(),
                Kind::Permutation => order[place] as f64,
            };
        }
    }

    /// Bits a number; zero where the genes need no decoding.
    fn bits(&self) -> usize {
        if self.kind == Kind::Binary { self.length.checked_div(self.bounds.rows).unwrap_or(0) } else { 0 }
    }

    fn largest_code(&self) -> f64 {
        ((1u64 << self.bits()) - 1) as f64
    }

    /// What the genes stand for, which is what a fitness function sees.
    pub fn decode(&self, genes: &[f64]) -> Vec<f64> {
        if self.bits() == 0 {
            return genes.to_vec();
        }
        let mut values = Vec::new();
        for (place, bits) in genes.chunks(self.bits()).enumerate() {
            let code = bits.iter().fold(0.0, |code, bit| 2.0 * code + bit);
            let value = self.bounds[(place, 0)] + self.width(place) * (code / self.largest_code());
            values.push(self.confine(place, value));
        }
        values
    }

    /// The chromosome nearest to `values`, which has a number for each bound.
    pub fn encode(&self, values: Field) -> Result<Vec<f64>> {
        let mut genes = Vec::new();
        for (place, &value) in values.exactly(self.bounds.rows)?.iter().enumerate() {
            let value = self.confine(place, value);
            let code = (value - self.bounds[(place, 0)]) / self.width(place) * self.largest_code() + 0.5;
            match self.bits() {
                0 => genes.push(value),
                bits => (0..bits).rev().for_each(|bit| genes.push((code as u64 >> bit & 1) as f64)),
            }
        }
        values.check_length(genes.len(), self.length)?;
        Ok(genes)
    }

    pub fn allows(&self, genes: &[f64]) -> bool {
        let mut seen = vec![false; self.length];
        genes.iter().enumerate().all(|(place, &gene)| match self.kind {
            Kind::Binary => gene == 0.0 || gene == 1.0,
            Kind::Real => self.open || self.confine(place, gene) == gene,
            Kind::Permutation => {
                let unseen = seen.get_mut(gene as usize).is_some_and(|seen| !std::mem::replace(seen, true));
                unseen && gene as usize as f64 == gene
            }
        })
    }
}
