//! Binary patterns: checking them, damaging them, and knowing which a memory already holds.

use crate::prelude::*;
use neuroslate_kernels::dot;

const MAX_PATTERNS: usize = 2000;
/// Leaves room for the largest matrix, and for the copy that a change works on.
const MAX_STORED_CELLS: usize = 2_000_000;
/// What a unit that is off holds.
pub const BIPOLAR: f64 = -1.0;
pub const BINARY: f64 = 0.0;

/// Refuses any cell but `off` and 1.
pub fn check(field: &str, rows: &Matrix, off: f64) -> Result<()> {
    let Some(place) = rows.cells.iter().position(|&cell| cell != off && cell != 1.0) else { return Ok(()) };
    Err(Error::new("not-binary")
        .with("field", field)
        .with("row", place / rows.columns + 1)
        .with("column", place % rows.columns + 1)
        .with("value", rows.cells[place])
        .with("off", off))
}

/// The rows under `name`, of which there is at least one.
pub fn read_rows(holder: &Value, name: &'static str, off: f64) -> Result<Matrix> {
    let rows = holder.get(name).given().map_or(Ok(Matrix::default()), Field::matrix)?;
    if rows.cells.is_empty() {
        return Err(Error::new("no-patterns").with("field", name));
    }
    check(name, &rows, off)?;
    Ok(rows)
}

/// The one pattern under `name`.
pub fn read_state(holder: &Value, name: &'static str, units: usize, off: f64) -> Result<Vec<f64>> {
    let row = Matrix::from_cells(units, holder.get(name).exactly(units)?.to_vec());
    check(name, &row, off)?;
    Ok(row.cells)
}

/// The sign of `net`. On a tie the unit stays as it was, and one with no state yet turns on.
pub fn sign(net: f64, previous: f64, tolerance: f64) -> f64 {
    if net < -tolerance || net <= tolerance && previous < 0.0 { -1.0 } else { 1.0 }
}

/// Flips exactly this `share` of the ±1 units, to the nearest one.
pub fn damage(state: &mut [f64], share: f64, random: &mut Random) {
    let count = (share * state.len() as f64).round() as usize;
    for &unit in &random.permutation(state.len())[..count] {
        state[unit] = -state[unit];
    }
}

/// 1 for equal ±1 patterns, −1 for opposite ones.
pub fn overlap(a: &[f64], b: &[f64]) -> f64 {
    dot(a, b) / a.len() as f64
}

/// The share of `count` cases that pass.
pub fn share(count: usize, passes: &mut dyn FnMut(usize) -> bool) -> f64 {
    (0..count).filter(|&case| passes(case)).count() as f64 / count as f64
}

/// The patterns that a memory holds. Training twice on the same rows stores them once.
#[derive(Clone, Default)]
pub struct Store {
    pub patterns: Matrix,
    /// Rows of the data still to be stored, the next one last.
    waiting: Vec<usize>,
}

impl Store {
    /// Each stored pattern answers for one equal row; the other rows wait.
    pub fn prepare(&mut self, rows: &Matrix) -> Result<()> {
        Error::check_limit("patterns", rows.rows, MAX_PATTERNS)?;
        self.patterns.columns = rows.columns;
        let mut unclaimed: Vec<usize> = (0..self.patterns.rows).collect();
        self.waiting.clear();
        for (row, pattern) in rows.iter_rows().enumerate() {
            match unclaimed.iter().position(|&stored| self.patterns.row(stored) == pattern) {
                Some(place) => drop(unclaimed.remove(place)),
                None => self.waiting.insert(0, row),
            }
        }
        let most = (MAX_STORED_CELLS / rows.columns).min(MAX_PATTERNS);
        Error::check_limit("patterns", self.patterns.rows + self.waiting.len(), most)
    }

    /// Takes in the next waiting row, and says which it was.
    pub fn take(&mut self, rows: &Matrix) -> Option<usize> {
        let row = self.waiting.pop()?;
        self.patterns.cells.extend_from_slice(rows.row(row));
        self.patterns.rows += 1;
        Some(row)
    }

    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Refuses weights for `units` units where the stored patterns have another number.
    pub fn check_width(&self, weights: Field, units: usize) -> Result<()> {
        weights.check_length(units, if self.patterns.rows > 0 { self.patterns.columns } else { units })
    }

    pub fn restore(&mut self, saved: Field, units: usize) -> Result<()> {
        let count = saved.items()?.len();
        Error::check_limit("patterns", count, if units == 0 { 0 } else { MAX_PATTERNS })?;
        self.patterns = saved.matrix_of(count, units)?;
        check("patterns", &self.patterns, BIPOLAR)
    }
}
