//! The group method of data handling.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
