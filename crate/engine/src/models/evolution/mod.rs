//! The genetic algorithm: on built-in problems, on a network's weights, and on the user's own fitness.

mod breeding;
mod coding;
mod own_fitness;
mod pole;
mod population;
mod problems;
mod search;

pub use breeding::with_breeding;
pub use coding::Coding;
pub use population::{Fitness, Population};

use crate::prelude::*;

pub static FAMILY: Family = Family {
    simulations: &[search::SPEC],
    tools: &[Tool { name: "genetic", run: own_fitness::run }],
    ..Family::EMPTY
};
