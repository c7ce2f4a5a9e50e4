//! Genetic algorithms.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
