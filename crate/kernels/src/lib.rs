//! The hot loops, written once for `f32` and `f64`.
