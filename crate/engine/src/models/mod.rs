//! The models, a folder to a family.

pub mod bp;
pub mod evolution;
pub mod gmdh;
pub mod images;
pub mod lab;
pub mod linear;
pub mod local;
pub mod memory;
pub mod rules;
pub mod svm;
pub mod temporal;

use crate::catalogue::Family;

/// Each under its folder's name, which also names its part of the download.
pub const FAMILIES: &[(&str, &Family)] = &[
    ("bp", &bp::FAMILY),
    ("lab", &lab::FAMILY),
    ("images", &images::FAMILY),
    ("linear", &linear::FAMILY),
    ("memory", &memory::FAMILY),
    ("local", &local::FAMILY),
    ("evolution", &evolution::FAMILY),
    ("temporal", &temporal::FAMILY),
    ("gmdh", &gmdh::FAMILY),
    ("svm", &svm::FAMILY),
    ("rules", &rules::FAMILY),
];
