//! Inputs derived from a point of the plane.

use super::Dataset;
use crate::error::Result;
use crate::matrix::Matrix;
use crate::value::{Field, Value};

const NAMES: [&str; 7] = ["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"];
/// Points lie in [−1, 1], where a plain sine is nearly a line; this gives it about two periods.
const FREQUENCY: f64 = 6.0;

fn feature(which: usize, x: f64, y: f64) -> f64 {
    match which {
        0 => x,
        1 => y,
        2 => x * x,
        3 => y * y,
        4 => x * y,
        5 => (FREQUENCY * x).sin(),
        _ => (FREQUENCY * y).sin(),
    }
}

pub fn expand(points: &Matrix, names: Field) -> Result<Matrix> {
    names.check_length(points.columns, 2)?;
    let names = names.items()?;
    let mut inputs = Matrix::zeros(points.rows, names.len())?;
    for (column, name) in names.iter().enumerate() {
        let which = name.choice(&NAMES)?;
        for (row, point) in points.iter_rows().enumerate() {
            inputs[(row, column)] = feature(which, point[0], point[1]);
        }
    }
    Ok(inputs)
}

/// `{ features: [names] }`.
pub fn make(recipe: &Value, points: &Dataset) -> Result<Dataset> {
    let mut columns = points.columns.clone();
    columns.input_names = recipe.get("features").texts()?;
    Dataset::new(expand(&points.inputs, recipe.get("features"))?, points.teacher.clone(), columns)
}
