//! Crisp and fuzzy rules.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
