//! What training minimises.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Loss {
    /// Σ(y − t)² over samples and outputs
    Sse,
    HalfSse,
    /// The mean of (y − t)² over samples and outputs
    Mse,
    /// The mean over samples of −Σ t·ln y after softmax, and of −Σ [t·ln y + (1 − t)·ln(1 − y)] after sigmoid
    /// units. It suits no other output layer.
    CrossEntropy,
}

impl Loss {
    pub const ALL: [Self; 4] = [Self::Sse, Self::HalfSse, Self::Mse, Self::CrossEntropy];
    /// In the order of `ALL`.
    pub const NAMES: &[&str] = &["sse", "half-sse", "mse", "cross-entropy"];

    /// What the plain sum over `rows` samples is multiplied by.
    #[inline]
    pub fn share(self, rows: usize, outputs: usize) -> f64 {
        match self {
            Self::Sse => 1.0,
            Self::HalfSse => 0.5,
            Self::Mse => 1.0 / (rows as f64 * outputs as f64),
            Self::CrossEntropy => 1.0 / rows as f64,
        }
    }

    /// What y − t is multiplied by in the gradient.
    #[inline]
    pub(crate) fn slope(self, rows: usize, outputs: usize) -> f64 {
        self.share(rows, outputs) * if self == Self::CrossEntropy { 1.0 } else { 2.0 }
    }
}

/// A loss, and the tricks that bend its gradient.
#[derive(Clone, Copy)]
pub struct Objective {
    pub loss: Loss,
    /// Report squared errors in the units given with the samples. The gradient is not affected.
    pub in_units: bool,
    /// Keep the slopes of sigmoid and tanh units from vanishing.
    pub output_limiting: bool,
    /// A sample teaches nothing once all its errors, in the units given with the samples, are below this.
    pub tolerance: f64,
}

impl Objective {
    pub fn plain(loss: Loss) -> Self {
        Self { loss, in_units: false, output_limiting: false, tolerance: 0.0 }
    }
}
