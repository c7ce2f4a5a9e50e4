//! Reading tables as people save them.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
