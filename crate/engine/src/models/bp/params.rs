use super::plan::METHODS;
use super::start::STARTS;
use super::tricks::ESCAPES;
use crate::models::evolution::with_breeding;
use crate::params::Param;
use neuroslate_kernels::{Activation, Loss};

/// Where no default is given, `plan.rs` or `shape.rs` chooses one that suits the rest.
pub const PARAMS: &[Param] = &with_breeding::<{ OWN.len() + 8 }>(OWN);

const OWN: &[Param] = &[
    Param::structured("layers").fixed(),
    Param::structured("hidden").fixed(),
    Param::structured("activations").fixed(),
    Param::choice("activation", Activation::NAMES).fixed(),
    Param::choice("coding", &["n", "n-1"]).fixed(),
    Param::choice("start", STARTS).fixed(),
    Param::number("startRange", 0.0, 1000.0).or(1.0).fixed(),
    Param::choice("precision", &["f64", "f32"]).or_text("f64").fixed(),
    Param::choice("method", METHODS),
    Param::choice("loss", Loss::NAMES),
    Param::number("learningRate", 0.0, 1e12),
    Param::number("momentum", 0.0, 0.9999).or(0.9),
    Param::choice("momentumForm", &["plain", "matlab"]),
    Param::number("momentumGrowth", 0.0, 1.0).or(0.01),
    Param::whole("batchSize", 1, 1_000_000_000),
    Param::flag("shuffle", true),
    Param::number("l1", 0.0, 1e6).or(0.0),
    Param::number("l2", 0.0, 1e6),
    Param::flag("outputLimiting", false),
    Param::number("tolerance", 0.0, 1e300).or(0.0),
    Param::number("noise", 0.0, 1e6).or(0.0),
    Param::whole("shift", 0, 16).or(0.0),
    Param::whole("imageWidth", 1, 100_000),
    Param::choice("plateau", ESCAPES).or_text("stay"),
    Param::whole("plateauEpochs", 1, 1_000_000_000).or(200.0),
    Param::number("perturbation", 0.0, 1000.0).or(0.5),
];
