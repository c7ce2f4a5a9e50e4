//! Sequences, forecasting and control.

mod control;
mod forecast;
mod recurrent;
mod series;
mod tasks;

use crate::prelude::*;

pub static FAMILY: Family = Family {
    models: &[recurrent::ELMAN, recurrent::JORDAN],
    simulations: &[forecast::FORECAST, control::IDENTIFICATION, control::CONTROL],
    tools: &[
        Tool { name: "windows", run: series::windows_tool },
        Tool { name: "sequence", run: tasks::targets },
    ],
    recipes: &[Recipe { name: "sequence", make: tasks::make }],
};
