//! Single neurons and single layers.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
