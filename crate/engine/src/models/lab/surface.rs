//! The error of one neuron over its weight and its bias, and the way that training takes across it.
//!
//! Near a minimum, descent is stable only for rates below 2/λ, with λ the largest eigenvalue of the Hessian.

use super::weighing::Batch;
use crate::prelude::*;
use crate::run::Run;

const DIFFERENCE: f64 = 1e-3;
const LONGEST_PATH: usize = 10_000;

/// `errors` at the centres of `size`² cells over `{ x, y }`, from the top left, and the `curvatures` at the
/// batch's own weights, the largest first.
pub fn error_surface(input: &Value) -> Result<Value> {
    let mut batch = Batch::read(input)?;
    input.get("weights").check_length(batch.weights.len(), 2)?;
    let (x, y, size) =
        (input.get("x").exactly(2)?, input.get("y").exactly(2)?, input.get("size").whole(2, 512)?);
    let along = |from: f64, to: f64, cell: usize| from + (to - from) * (cell as f64 + 0.5) / size as f64;
    let mut errors = Vec::new();
    for cell in 0..size * size {
        errors.push(batch.error(&[along(x[0], x[1], cell % size), along(y[1], y[0], cell / size)]));
    }

    let (weight, bias) = (batch.weights[0], batch.weights[1]);
    let mut bend = |across: f64, up: f64| {
        let [before, here, after] = [-DIFFERENCE, 0.0, DIFFERENCE]
            .map(|step| batch.error(&[weight + step * across, bias + step * up]));
        (before - 2.0 * here + after) / (DIFFERENCE * DIFFERENCE)
    };
    let (across, up) = (bend(1.0, 0.0), bend(0.0, 1.0));
    let (middle, mixed) = ((across + up) / 2.0, (bend(1.0, 1.0) - across - up) / 2.0);
    let gap = ((across - middle) * (across - middle) + mixed * mixed).sqrt();
    Ok(Value::record()
        .with("errors", Value::pixels(&errors))
        .with("curvatures", vec![middle + gap, middle - gap]))
}

/// The weight and the bias of a plan's one neuron, in turn, at its start and after each epoch.
pub fn descent_path(plan: &Value) -> Result<Value> {
    let (mut run, mut path) = (Run::new(plan, &Value::Null)?, Vec::new());
    loop {
        for layer in run.query("weights", &Value::Null)?.named("weights").items()? {
            path.extend([layer.get("w").matrix_of(1, 1)?.cells[0], layer.get("b").exactly(1)?[0]]);
        }
        if run.position().get("stopped").given().is_some() || path.len() > 2 * LONGEST_PATH {
            return Ok(Value::pixels(&path));
        }
        run.advance(Limit { steps: u64::MAX, epochs: 1 }, false)?;
    }
}
