//! The models, a folder to a family.

pub mod bp;
pub mod evolution;
pub mod gmdh;
pub mod lab;
pub mod linear;
pub mod local;
pub mod memory;
pub mod rules;
pub mod svm;
pub mod temporal;

use crate::catalogue::Family;

pub const FAMILIES: &[&Family] = &[
    &bp::FAMILY,
    &lab::FAMILY,
    &linear::FAMILY,
    &memory::FAMILY,
    &local::FAMILY,
    &evolution::FAMILY,
    &temporal::FAMILY,
    &gmdh::FAMILY,
    &svm::FAMILY,
    &rules::FAMILY,
];
