//! Everything that can be asked for by name.

use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::model::ModelSpec;
use crate::params::{EPOCHS, SEED, Settings};
use crate::process::SimulationSpec;
use crate::value::{Field, Value};
use crate::{data, models, network, table};
use std::cell::RefCell;
use std::hint::black_box;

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

/// What one folder offers, in a static called `FAMILY`. The build cuts the download at its function pointers.
pub struct Family {
    pub models: &'static [ModelSpec],
    pub simulations: &'static [SimulationSpec],
    pub tools: &'static [Tool],
    pub recipes: &'static [Recipe],
}

impl Family {
    pub const EMPTY: Self = Self { models: &[], simulations: &[], tools: &[], recipes: &[] };
}

thread_local! {
    static ABSENT: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Names the families whose code has not been downloaded. Calling into one of them would trap.
pub fn set_absent(families: Vec<String>) {
    ABSENT.set(families);
}

fn check_present(family: &str) -> Result<()> {
    if ABSENT.with_borrow(|absent| absent.iter().any(|name| name == family)) {
        return Err(Error::new("missing-family").with("name", family));
    }
    Ok(())
}

/// Opaque to the optimiser, which could otherwise call a family directly and so pull it into the core.
fn families() -> impl Iterator<Item = &'static (&'static str, &'static Family)> {
    const OTHERS: &[(&str, &Family)] = &[("data", &data::FAMILY), ("table", &table::FAMILY)];
    black_box(models::FAMILIES).iter().chain(black_box(OTHERS))
}

/// The families that hold a model, a simulation or a recipe of any of these names.
pub fn families_of(names: &[String]) -> Vec<&'static str> {
    let is_named = |name: &str| names.iter().any(|wanted| wanted == name);
    let holds = |family: &Family| {
        family.models.iter().any(|spec| is_named(spec.name))
            || family.simulations.iter().any(|spec| is_named(spec.name))
            || family.recipes.iter().any(|recipe| is_named(recipe.name))
    };
    families().filter(|(_, family)| holds(family)).map(|(name, _)| *name).collect()
}

fn find<T>(wanted: Field, list: fn(&Family) -> &'static [T], name: fn(&T) -> &str) -> Result<&'static T> {
    let (mut all, mut names) = (Vec::new(), Vec::new());
    for (family_name, family) in families() {
        for entry in list(family) {
            all.push((family_name, entry));
            names.push(name(entry));
        }
    }
    let (family, entry) = all[wanted.choice(&names)?];
    check_present(family).map(|()| entry)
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
    for (_, family) in families() {
        for spec in family.models {
            models.set(spec.name, network::settings(spec, &Value::Null)?.describe());
        }
        for spec in family.simulations {
            simulations.set(spec.name, simulation_settings(spec, &Value::Null)?.describe());
        }
    }
    Ok(Value::record().with("models", models).with("simulations", simulations))
}
