//! The solvers that several models share. Least squares is our own, because nalgebra's SVD gives wrong
//! answers on some matrices with dependent columns.

mod least_squares;

pub use least_squares::{least_squares, rank};

use crate::matrix::Matrix;
use nalgebra::DMatrix;

/// Solves `a·x = b` for a symmetric `a`; `None` unless it is positive definite.
pub fn solve_positive(a: &Matrix, b: &[f64]) -> Option<Vec<f64>> {
    let factor = DMatrix::from_column_slice(a.rows, a.rows, &a.cells).cholesky()?;
    let x = factor.solve(&DMatrix::from_column_slice(b.len(), 1, b));
    x.iter().all(|value| value.is_finite()).then(|| x.as_slice().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_positive_definite_system_is_solved() {
        let solved = solve_positive(&Matrix::from_cells(2, vec![4., 1., 1., 3.]), &[6., 7.]).unwrap();
        assert!((solved[0] - 1.0).abs() < 1e-12 && (solved[1] - 2.0).abs() < 1e-12);
        assert_eq!(solve_positive(&Matrix::from_cells(2, vec![1., 2., 2., 1.]), &[1., 1.]), None);
    }
}
