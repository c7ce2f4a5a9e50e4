//! Networks of binary units that settle: associative memories, Boltzmann machines and ART.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
