//! A network's scores beside those of guesses that need no network, in the user's units.

use crate::network::Network;
use crate::prelude::*;
use crate::statistics::{argmax, mean, squared_distance};
use std::rc::Rc;

fn root_mean_square(actual: &[f64], guesses: &[f64]) -> f64 {
    (squared_distance(actual, guesses) / actual.len() as f64).sqrt()
}

fn unscaled(scaler: &crate::data::Scaler, rows: &Matrix) -> Result<Matrix> {
    let mut rows = rows.try_clone()?;
    scaler.undo(&mut rows.cells);
    Ok(rows)
}

/// For classes: the usual scores, and the accuracy of always giving the commonest class of `train`.
/// For numbers: each target's scores, those of giving the mean of `train` or the previous row's value,
/// and at most `points` evenly spread rows to draw.
pub fn compare(
    network: &mut Network,
    train: &Rc<Dataset>,
    data: &Rc<Dataset>,
    points: Field,
) -> Result<Value> {
    let (known, samples) = (network.samples(train)?, network.samples(data)?);
    let rows = data.rows();
    if samples.class_count > 0 {
        let mut counts = vec![0.0; samples.class_count];
        known.classes.iter().for_each(|&class| counts[class] += 1.0);
        let commonest = argmax(&counts);
        let right = samples.classes.iter().filter(|&&class| class == commonest).count();
        let scores = network.evaluate(data)?.with("rows", rows).with("commonest", commonest);
        return Ok(scores.with("baseline", right as f64 / rows as f64));
    }
    let scaling = &samples.scaling;
    let outputs = network.predict(unscaled(&scaling.inputs, &samples.inputs)?)?;
    samples.check_outputs(outputs.columns)?;
    let (targets, learnt) =
        (unscaled(&scaling.targets, &samples.targets)?, unscaled(&scaling.targets, &known.targets)?);
    let stride = rows.div_ceil((points.number_or(1.0)? as usize).max(1));
    let spread = |values: &[f64]| values.iter().copied().step_by(stride).collect::<Vec<_>>();
    let target = |column| {
        let (actual, predicted) = (targets.column(column), outputs.column(column));
        let always = |guess: f64| root_mean_square(&actual, &vec![guess; rows]);
        let varies = actual.iter().any(|&value| value != actual[0]);
        let explained = |error: f64| varies.then(|| 1.0 - (error / always(mean(&actual))).powi(2));
        let (rmse, baseline) = (root_mean_square(&actual, &predicted), always(mean(&learnt.column(column))));
        let previous = (rows > 1).then(|| root_mean_square(&actual[1..], &actual[..rows - 1]));
        Value::record()
            .with("rmse", rmse)
            .with("r2", explained(rmse))
            .with("baseline", baseline)
            .with("baselineR2", explained(baseline))
            .with("previous", previous)
            .with("actual", spread(&actual))
            .with("predicted", spread(&predicted))
    };
    Ok(Value::record().with("rows", rows).with("targets", Value::list((0..targets.columns).map(target))))
}
