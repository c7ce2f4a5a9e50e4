//! Feed-forward networks trained by backpropagation.

use crate::prelude::*;

pub const FAMILY: Family = Family::EMPTY;
