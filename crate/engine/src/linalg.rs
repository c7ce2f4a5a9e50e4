//! The factorisations that several models share. Only this file instantiates nalgebra.

use crate::error::{Error, Result};
use crate::matrix::Matrix;
use nalgebra::DMatrix;

/// Solves `a·x = b` for a symmetric `a`; `None` unless it is positive definite.
pub fn solve_positive(a: &Matrix, b: &[f64]) -> Option<Vec<f64>> {
    let factor = DMatrix::from_column_slice(a.rows, a.rows, &a.cells).cholesky()?;
    let x = factor.solve(&DMatrix::from_column_slice(b.len(), 1, b));
    x.iter().all(|value| value.is_finite()).then(|| x.as_slice().to_vec())
}

/// The `x` that minimises `|a·x − b|` for each column of `b`; the shortest, where columns of `a` depend
/// on each other.
pub fn least_squares(a: &Matrix, b: &Matrix) -> Result<Matrix> {
    let Singular { left, values, right } = Singular::of(a)?;
    let largest = values.iter().copied().fold(0.0, f64::max);
    let negligible = largest * f64::EPSILON * a.rows.max(a.columns) as f64;
    let mut x = Matrix::zeros(a.columns, b.columns)?;
    for (direction, &value) in values.iter().enumerate().filter(|&(_, &value)| value > negligible) {
        for column in 0..b.columns {
            let along: f64 = (0..a.rows).map(|row| left[(direction, row)] * b[(row, column)]).sum();
            for unknown in 0..a.columns {
                x[(unknown, column)] += right[(direction, unknown)] * along / value;
            }
        }
    }
    Ok(x)
}

/// `a = Σ values[k] · left[k]ᵀ · right[k]`, in no particular order. For a symmetric matrix with no
/// negative eigenvalue, these are its eigenvalues and eigenvectors.
pub struct Singular {
    /// One vector a row.
    pub left: Matrix,
    pub values: Vec<f64>,
    /// One vector a row.
    pub right: Matrix,
}

impl Singular {
    pub fn of(a: &Matrix) -> Result<Self> {
        let unsolvable = || Error::new("unsolvable");
        if a.cells.is_empty() || a.cells.iter().any(|cell| !cell.is_finite()) {
            return Err(unsolvable());
        }
        // Read by columns, our rows are the transpose, so the two sides come back swapped.
        let transposed = DMatrix::from_column_slice(a.columns, a.rows, &a.cells);
        let sweeps = 1000 + 100 * a.rows.min(a.columns);
        let svd =
            transposed.try_svd_unordered(true, true, 5.0 * f64::EPSILON, sweeps).ok_or_else(unsolvable)?;
        let (u, v_t) = svd.u.zip(svd.v_t).ok_or_else(unsolvable)?;
        Ok(Self {
            left: Matrix::from_cells(a.rows, v_t.transpose().as_slice().to_vec()),
            values: svd.singular_values.as_slice().to_vec(),
            right: Matrix::from_cells(a.columns, u.as_slice().to_vec()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(found: &[f64], expected: &[f64]) {
        assert!(
            found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
            "{found:?} is not {expected:?}"
        );
    }

    #[test]
    fn equal_columns_share_the_slope() {
        let a = Matrix::from_cells(3, vec![1., 1., 1., 2., 2., 1., 3., 3., 1., 5., 5., 1.]);
        let b = Matrix::from_cells(1, vec![5., 9., 13., 21.]);
        assert_close(&least_squares(&a, &b).unwrap().cells, &[2., 2., 1.]);
    }

    #[test]
    fn only_a_positive_definite_system_is_solved() {
        let solved = solve_positive(&Matrix::from_cells(2, vec![4., 1., 1., 3.]), &[6., 7.]).unwrap();
        assert_close(&solved, &[1., 2.]);
        assert_eq!(solve_positive(&Matrix::from_cells(2, vec![1., 2., 2., 1.]), &[1., 1.]), None);
    }
}
