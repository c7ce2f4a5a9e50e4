//! The quantities of the perceptron convergence proof.
//!
//! Let z = ±(x, 1), with the sign of the target. If a unit vector w* has w*·z ≥ γ > 0 for every row, and
//! no z is longer than R, then after k mistakes from zero weights cos(w, w*) ≥ √k·γ/R. So k ≤ (R/γ)².

use super::layer::{self, Transfer};
use super::learner::Learner;
use super::rule::{MAX_ANALYSED_INPUTS, Update, check_matrix_size};
use crate::linalg::least_squares;
use crate::prelude::*;
use crate::statistics::argmin;
use neuroslate_kernels::{add_scaled, dot};

/// A margin under this share of R is lost in rounding.
const THINNEST: f64 = 1e-7;

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

/// The shares, summing to 1, of the shortest vector in the affine hull of `corners`.
fn affine_shares(points: &Matrix, corners: &[usize]) -> Result<Vec<f64>> {
    let mut columns = Matrix::zeros(points.columns + 1, corners.len())?;
    columns.cells.fill(1.0);
    for (column, &corner) in corners.iter().enumerate() {
        for (axis, &value) in points.row(corner).iter().enumerate() {
            columns[(axis, column)] = value;
        }
    }
    let mut wanted = Matrix::zeros(columns.rows, 1)?;
    wanted.cells[points.columns] = 1.0;
    let mut shares = least_squares(&columns, &wanted)?.cells;
    let sum: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= sum);
    Ok(shares)
}

/// Wolfe's method for the point of the convex hull nearest the origin, which points along the best w*.
/// Gives w* and γ, or nothing where the hull holds the origin. No point is longer than 1.
fn widest_margin(points: &Matrix) -> Result<Option<(Vec<f64>, f64)>> {
    let (mut corners, mut shares, mut shortest) = (vec![0], vec![1.0], f64::INFINITY);
    loop {
        let mut nearest = vec![0.0; points.columns];
        for (&corner, &share) in corners.iter().zip(&shares) {
            add_scaled(&mut nearest, share, points.row(corner));
        }
        let distance = length(&nearest);
        if distance.is_nan() || distance < THINNEST {
            return Ok(None);
        }
        nearest.iter_mut().for_each(|part| *part /= distance);
        let margins: Vec<f64> = points.iter_rows().map(|point| dot(point, &nearest)).collect();
        let worst = argmin(&margins);
        if margins[worst] >= distance * (1.0 - 1e-9) || distance >= shortest {
            return Ok((margins[worst] > 0.0).then_some((nearest, margins[worst])));
        }
        shortest = distance;
        corners.push(worst);
        shares.push(0.0);
        loop {
            // Walk towards the affine minimum, and drop the first corner whose share runs out.
            let aims = affine_shares(points, &corners)?;
            let reach = |(&share, &aim): (&f64, &f64)| if aim < 0.0 { share / (share - aim) } else { 1.0 };
            let reaches: Vec<f64> = shares.iter().zip(&aims).map(reach).collect();
            let first = argmin(&reaches);
            for (share, aim) in shares.iter_mut().zip(aims) {
                *share += reaches[first] * (aim - *share);
            }
            if reaches[first] >= 1.0 || corners.len() == 1 {
                break;
            }
            corners.remove(first);
            shares.remove(first);
        }
    }
}

impl Learner {
    /// For the output `{ unit }`, or the first.
    pub fn proof(&self, data: &Samples, arguments: &Value) -> Result<Value> {
        if self.transfer == Transfer::Winner {
            return Err(Error::new("no-proof"));
        }
        check_matrix_size(data, MAX_ANALYSED_INPUTS)?;
        let unit = arguments.get("unit").given().map_or(Ok(0), |unit| unit.index(self.weights.rows))?;
        let mut points = layer::augmented(&data.inputs, 1.0)?;
        let normalised = self.rule.update == Update::Normalised;
        let longest = super::rule::longest_squared(&data.inputs, 1.0).sqrt();
        for row in 0..points.rows {
            let sign = if self.target(data, row, unit) > 0.0 { 1.0 } else { -1.0 };
            let factor = sign / if normalised { length(points.row(row)) } else { longest };
            points.row_mut(row).iter_mut().for_each(|part| *part *= factor);
        }
        let radius = if normalised { 1.0 } else { longest };
        let cycle = self.trail.cycle.map(|epochs| epochs.map(|epoch| epoch as f64).to_vec());
        let proof = Value::record().with("radius", radius).with("cycle", cycle);
        let Some((separator, share)) = widest_margin(&points)? else {
            return Ok(proof.with("separable", false));
        };
        let (mistakes, trail) = self.trail.points(self.updates, &self.weights);
        let cosines = trail.iter_rows().map(|weights| {
            let own = &weights[unit * points.columns..][..points.columns];
            dot(own, &separator) / length(own).max(f64::MIN_POSITIVE)
        });
        Ok(proof
            .with("separable", true)
            .with("margin", share * radius)
            .with("bound", 1.0 / (share * share))
            .with("cosines", cosines.collect::<Vec<_>>())
            .with("floors", mistakes.iter().map(|count| count.sqrt() * share).collect::<Vec<_>>())
            .with("mistakes", mistakes)
            .with("separator", separator))
    }
}
