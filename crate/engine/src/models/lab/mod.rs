//! Calculations for the backpropagation lessons.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
