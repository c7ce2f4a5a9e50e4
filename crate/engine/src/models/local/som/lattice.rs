//! Where the units of a map sit. Neighbours are 1 apart; on a hexagonal lattice, the odd rows are half a
//! unit to the right.

use crate::prelude::*;

pub const MAX_UNITS: usize = 40_000;
/// A share below this would not show in the digits of a weight, so its unit is skipped.
const NEGLIGIBLE: f64 = 1e-16;

#[derive(Clone, Copy, Default)]
pub struct Lattice {
    /// Zero until the map is sized.
    pub rows: usize,
    pub columns: usize,
    pub hexagonal: bool,
}

impl Lattice {
    pub fn read_grid(&mut self, grid: Field) -> Result<()> {
        grid.exactly(2)?;
        let sides = grid.wholes(1, MAX_UNITS)?;
        (self.rows, self.columns) = (sides[0], sides[1]);
        Error::check_limit("units", self.units(), MAX_UNITS)
    }

    pub fn units(&self) -> usize {
        self.rows * self.columns
    }

    pub fn place(&self, unit: usize) -> [usize; 2] {
        [unit / self.columns, unit % self.columns]
    }

    /// How far across a unit is, in halves.
    fn halves(&self, [row, column]: [usize; 2]) -> usize {
        2 * column + if self.hexagonal { row % 2 } else { 0 }
    }

    fn squared_row_gap(&self) -> f64 {
        if self.hexagonal { 0.75 } else { 1.0 }
    }

    pub fn squared_distance(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (self.place(a), self.place(b));
        let (down, across) =
            (a[0].abs_diff(b[0]) as f64, self.halves(a).abs_diff(self.halves(b)) as f64 / 2.0);
        down * down * self.squared_row_gap() + across * across
    }

    /// The eight units around one of a square lattice, or the six of a hexagonal one; fewer at an edge.
    pub fn neighbours(&self, unit: usize) -> Vec<usize> {
        let ([row, column], mut found) = (self.place(unit), Vec::new());
        for row in row.saturating_sub(1)..self.rows.min(row + 2) {
            for column in column.saturating_sub(1)..self.columns.min(column + 2) {
                let other = row * self.columns + column;
                if other != unit && self.squared_distance(unit, other) <= 2.0 {
                    found.push(other);
                }
            }
        }
        found
    }

    /// Writes `rate`·exp(−d²/2σ²) for each unit. The bell is a product of one across and one down, so a
    /// step needs two exponentials, whatever the size of the map.
    pub fn spread(
        &self,
        winner: usize,
        rate: f64,
        radius: f64,
        shares: &mut [f64],
        bells: &mut [Vec<f64>; 2],
    ) {
        let (centre, [down, across]) = (self.place(winner), bells);
        let sharpness = -0.5 / (radius * radius);
        fill_bell(down, self.rows, sharpness * self.squared_row_gap());
        fill_bell(across, 2 * self.columns, sharpness / 4.0);
        let middle = self.halves(centre);
        for (row, shares) in shares.chunks_exact_mut(self.columns).take(self.rows).enumerate() {
            let (height, mut at) = (rate * down[row.abs_diff(centre[0])], self.halves([row, 0]));
            for share in shares {
                let value = height * across[at.abs_diff(middle)];
                *share = if value > NEGLIGIBLE { value } else { 0.0 };
                at += 2;
            }
        }
    }
}

/// exp(sharpness·k²) for k below `count`, each from the one before.
fn fill_bell(bell: &mut Vec<f64>, count: usize, sharpness: f64) {
    bell.clear();
    bell.resize(count, 0.0);
    let (mut value, mut ratio) = (1.0, sharpness.exp());
    let growth = ratio * ratio;
    for height in bell {
        if value < NEGLIGIBLE {
            return;
        }
        *height = value;
        value *= ratio;
        ratio *= growth;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_follow_the_bell_on_any_lattice() {
        let mut random = Random::new(1, 0);
        for _ in 0..200 {
            let (rows, columns) = (1 + random.below(12), 1 + random.below(40));
            let lattice = Lattice { rows, columns, hexagonal: random.chance(0.5) };
            let (winner, radius) = (random.below(lattice.units()), random.between(0.05, 9.0));
            let mut shares = vec![0.0; lattice.units()];
            lattice.spread(winner, 0.4, radius, &mut shares, &mut Default::default());
            for (unit, share) in shares.iter().enumerate() {
                let expected =
                    0.4 * (-lattice.squared_distance(winner, unit) / (2.0 * radius * radius)).exp();
                assert!((share - expected).abs() < 1e-12);
            }
        }
    }
}
