//! Rows drawn from a known polynomial, for a network to find again.

use super::polynomial::Polynomial;
use crate::prelude::*;

/// `{ terms: [{ coefficient, factors }], inputs, count, noise, seed }`. The inputs are uniform in ±1.
pub fn make(recipe: &Value, _: &Dataset) -> Result<Dataset> {
    let (columns, count) = (recipe.get("inputs").whole(1, 100)?, recipe.get("count").whole(1, 100_000)?);
    let polynomial = Polynomial::read(recipe.get("terms"), columns)?;
    let noise = recipe.get("noise").number_or(0.0)?;
    let mut random = Random::new(recipe.get("seed").given().map_or(Ok(1), Field::counter)?, 0);
    let (mut inputs, mut targets) = (Matrix::zeros(count, columns)?, Vec::new());
    for row in 0..count {
        inputs.row_mut(row).fill_with(|| random.between(-1.0, 1.0));
        targets.push(polynomial.value(inputs.row(row)) + noise * random.normal());
    }
    Dataset::of_numbers(inputs, Matrix::from_cells(1, targets))
}
