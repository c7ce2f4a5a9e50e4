//! Models in which only the units near an input learn.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
