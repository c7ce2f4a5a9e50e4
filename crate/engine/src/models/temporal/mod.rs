//! Sequences, forecasting and control.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
