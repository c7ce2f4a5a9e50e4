//! A series as rows to learn from: a window of past values, and the value that follows.

use crate::prelude::*;
use std::ops::Range;

pub const MAX_LAGS: u64 = 1000;

/// For each of `times`, the `lags` values before it, the oldest first.
pub fn windows(series: &[f64], lags: usize, times: Range<usize>) -> Result<Matrix> {
    let mut rows = Matrix::zeros(times.len(), lags)?;
    for (row, time) in times.enumerate() {
        rows.row_mut(row).copy_from_slice(&series[time - lags..time]);
    }
    Ok(rows)
}

pub fn check_length(length: usize, lags: usize, needed: usize) -> Result<()> {
    if length >= needed {
        return Ok(());
    }
    Err(Error::new("short-series").with("length", length).with("lags", lags).with("needed", needed))
}

/// `{ series, lags, ahead }` gives `{ inputs, targets }`, each target `ahead` steps after its window ends.
pub fn windows_tool(arguments: &Value) -> Result<Value> {
    let series = arguments.get("series").numbers()?;
    let lags = arguments.get("lags").whole(1, MAX_LAGS as usize)?;
    let ahead = arguments.get("ahead").given().map_or(Ok(1), |ahead| ahead.whole(1, MAX_LAGS as usize))?;
    check_length(series.len(), lags, lags + ahead)?;
    Ok(Value::record()
        .with("inputs", &windows(series, lags, lags..series.len() + 1 - ahead)?)
        .with("targets", Value::list(series[lags + ahead - 1..].chunks(1))))
}
