//! Everything that can be asked for by name.

use crate::data::Dataset;
use crate::error::Result;
use crate::model::ModelSpec;
use crate::params::{EPOCHS, SEED, Settings};
use crate::process::SimulationSpec;
use crate::value::{Field, Value};
use crate::{data, models, network, table};

/// A calculation with no state.
pub struct Tool {
    pub name: &'static str,
    pub run: fn(&Value) -> Result<Value>,
}

/// One stage in making a data set. It gets the result of the stage before, which is empty for the first.
pub struct Recipe {
    pub name: &'static str,
    pub make: fn(&Value, &Dataset) -> Result<Dataset>,
}

/// What one folder offers.
pub struct Family {
    pub models: &'static [ModelSpec],
    pub simulations: &'static [SimulationSpec],
    pub tools: &'static [Tool],
    pub recipes: &'static [Recipe],
}

impl Family {
    pub const EMPTY: Self = Self { models: &[], simulations: &[], tools: &[], recipes: &[] };
}

fn families() -> impl Iterator<Item = &'static Family> {
    models::FAMILIES.iter().copied().chain([&data::FAMILY, &table::FAMILY])
}

fn find<T>(wanted: Field, list: fn(&Family) -> &'static [T], name: fn(&T) -> &str) -> Result<&'static T> {
    let (mut all, mut names) = (Vec::new(), Vec::new());
    for entry in families().flat_map(list) {
        all.push(entry);
        names.push(name(entry));
    }
    Ok(all[wanted.choice(&names)?])
}

pub fn model(name: Field) -> Result<&'static ModelSpec> {
    find(name, |family| family.models, |spec| spec.name)
}

pub fn simulation(name: Field) -> Result<&'static SimulationSpec> {
    find(name, |family| family.simulations, |spec| spec.name)
}

pub fn tool(name: Field) -> Result<&'static Tool> {
    find(name, |family| family.tools, |tool| tool.name)
}

pub fn recipe(name: Field) -> Result<&'static Recipe> {
    find(name, |family| family.recipes, |recipe| recipe.name)
}

pub fn simulation_settings(spec: &SimulationSpec, options: &Value) -> Result<Settings> {
    Settings::new(&[spec.params, &[SEED, EPOCHS]], options)
}

/// The parameter table of every model and simulation.
pub fn describe() -> Result<Value> {
    let (mut models, mut simulations) = (Value::record(), Value::record());
    for family in families() {
        for spec in family.models {
            models.set(spec.name, network::settings(spec, &Value::Null)?.describe());
        }
        for spec in family.simulations {
            simulations.set(spec.name, simulation_settings(spec, &Value::Null)?.describe());
        }
    }
    Ok(Value::record().with("models", models).with("simulations", simulations))
}
