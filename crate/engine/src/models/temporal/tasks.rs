//! Sequences of ±1 whose targets depend on what came before.
//!
//! ```text
//! echo     the input of `delay` moments ago
//! toggle   turns over at each +1: the running parity
//! latch    the last input that was not 0; most inputs are 0
//! ```

use crate::prelude::*;

const TASKS: [&str; 3] = ["echo", "toggle", "latch"];
const LONGEST: usize = 100_000;
const PULSE_CHANCE: f64 = 0.15;

/// `{ task, delay, length, seed }`, or `{ task, delay, inputs }` for a sequence of the user's own.
pub fn make(recipe: &Value, _: &Dataset) -> Result<Dataset> {
    let task = TASKS[recipe.get("task").choice(&TASKS)?];
    let delay = recipe.get("delay").given().map_or(Ok(1), |delay| delay.whole(0, LONGEST))?;
    let mut inputs = Vec::new();
    if let Some(given) = recipe.get("inputs").given() {
        inputs.extend_from_slice(given.numbers()?);
    } else {
        let mut random = Random::new(recipe.get("seed").given().map_or(Ok(1), Field::counter)?, 0);
        for time in 0..recipe.get("length").whole(1, LONGEST)? {
            let is_silent = task == "latch" && !random.chance(PULSE_CHANCE);
            let sign = if random.chance(0.5) { 1.0 } else { -1.0 };
            // A network meets a fresh context once an epoch, which is too seldom to learn more than one opening.
            inputs.push(if time == 0 {
                -1.0
            } else if is_silent {
                0.0
            } else {
                sign
            });
        }
    }
    let (mut targets, mut state) = (Vec::new(), -1.0);
    for (time, &input) in inputs.iter().enumerate() {
        state = match task {
            "echo" if time >= delay => inputs[time - delay],
            "toggle" if input > 0.0 => -state,
            "latch" if input != 0.0 => input,
            _ => state,
        };
        targets.push(state);
    }
    Dataset::of_numbers(Matrix::from_cells(1, inputs), Matrix::from_cells(1, targets))
}

/// The targets alone.
pub fn targets(recipe: &Value) -> Result<Value> {
    Ok(make(recipe, &Dataset::default())?.targets()?.cells.into())
}
