//! Calculations for the backpropagation lessons.

mod made_up;
mod slow_motion;
mod surface;
mod weighing;

use crate::prelude::*;
use crate::statistics::quantile;

pub static FAMILY: Family = Family {
    simulations: &[slow_motion::SPEC],
    tools: &[
        Tool { name: "numerical-gradient", run: weighing::numerical_gradient },
        Tool { name: "after-step", run: weighing::after_step },
        Tool { name: "error-surface", run: surface::error_surface },
        Tool { name: "descent-path", run: surface::descent_path },
        Tool { name: "exercise", run: made_up::exercise },
        Tool { name: "spread", run: spread },
    ],
    recipes: &[Recipe { name: "measurements", make: made_up::measurements }],
    ..Family::EMPTY
};

/// The quartiles of `{ values, failures }`. A failure ranks above every value, so a quartile that falls
/// among the failures is infinite.
fn spread(input: &Value) -> Result<Value> {
    let mut values = input.get("values").numbers()?.to_vec();
    values.resize(values.len() + input.get("failures").whole(0, 1_000_000)?, f64::INFINITY);
    if values.is_empty() {
        return Err(Error::new("no-rows"));
    }
    Ok([0.25, 0.5, 0.75].map(|share| quantile(&values, share))[..].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quartiles(values: &[f64], failures: usize) -> Value {
        spread(&Value::record().with("values", values).with("failures", failures)).unwrap()
    }

    #[test]
    fn failures_rank_last_and_are_never_dropped() {
        assert_eq!(quartiles(&[30.0, 10.0, 20.0], 0), vec![15.0, 20.0, 25.0].into());
        assert_eq!(quartiles(&[30.0, 10.0, 20.0], 2), vec![20.0, 30.0, f64::INFINITY].into());
        assert_eq!(quartiles(&[10.0], 1), vec![f64::INFINITY; 3].into());
        assert_eq!(quartiles(&[], 3), vec![f64::INFINITY; 3].into());
    }
}
