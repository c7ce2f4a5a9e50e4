//! K(x, z): x·z, exp(−γ|x − z|²) or (γ x·z + 1)^degree.

use crate::prelude::*;
use neuroslate_kernels::{Panels, dot};

pub const KERNELS: &[&str] = &["linear", "rbf", "polynomial"];
pub const MAX_DEGREE: usize = 10;

#[derive(Clone, Copy, Default)]
pub struct Kernel {
    /// A position in `KERNELS`.
    kind: usize,
    gamma: f64,
    degree: usize,
}

impl Kernel {
    /// From `{ kernel, gamma, degree }`.
    pub fn read(source: Field, default_gamma: f64) -> Result<Self> {
        let gamma =
            source.get("gamma").given().map_or(Ok(default_gamma), |gamma| gamma.within(0.0, 1e300))?;
        let degree = source.get("degree").given().map_or(Ok(3), |degree| degree.whole(1, MAX_DEGREE))?;
        Ok(Self { kind: source.get("kernel").choice(KERNELS)?, gamma, degree })
    }

    pub fn write(self) -> Value {
        Value::record()
            .with("kernel", KERNELS[self.kind])
            .with("gamma", self.gamma)
            .with("degree", self.degree)
    }

    pub fn numbers(self) -> [f64; 3] {
        [self.kind as f64, self.gamma, self.degree as f64]
    }

    pub fn is_linear(self) -> bool {
        self.kind == 0
    }

    fn raised(self, product: f64) -> f64 {
        (0..self.degree).fold(1.0, |power, _| power * (self.gamma * product + 1.0))
    }

    /// K(x, x)
    pub fn own(self, point: &[f64]) -> f64 {
        match self.kind {
            0 => dot(point, point),
            1 => 1.0,
            _ => self.raised(dot(point, point)),
        }
    }

    /// K(x, point) for each of the `points`.
    pub fn row(self, points: &Panels, point: &[f64], out: &mut [f64]) {
        if self.kind == 1 {
            return points.gaussians(point, self.gamma, out);
        }
        points.dots(point, out);
        if self.kind == 2 {
            out.iter_mut().for_each(|product| *product = self.raised(*product));
        }
    }
}
