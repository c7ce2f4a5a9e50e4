//! The engine: data sets, models and training. It knows nothing of wasm or the DOM.

pub mod catalogue;
pub mod data;
pub mod error;
pub mod linalg;
pub mod matrix;
pub mod model;
pub mod models;
pub mod network;
pub mod order;
pub mod params;
pub mod process;
pub mod random;
pub mod run;
pub mod statistics;
pub mod table;
pub mod value;

/// What a model's file needs, in one import.
pub mod prelude {
    pub use crate::catalogue::{Family, Recipe, Tool};
    pub use crate::data::{Dataset, Samples, Scaling, TargetRange, Teacher};
    pub use crate::error::{Error, Result};
    pub use crate::matrix::Matrix;
    pub use crate::model::{Context, Learns, Model, ModelSpec};
    pub use crate::order::Order;
    pub use crate::params::{Param, Settings};
    pub use crate::process::{Advance, Limit, Process, SimulationSpec, Step, Stop};
    pub use crate::random::Random;
    pub use crate::value::{Field, Value};
}
