//! Support vector machines.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
