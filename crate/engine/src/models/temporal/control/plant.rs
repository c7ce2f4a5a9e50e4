//! The plants. All but the last are from Narendra and Parthasarathy (1990), examples 2 to 4.
//!
//! ```text
//! second-order   y(k+1) = y(k)·y(k−1)·(y(k) + 2.5) / (1 + y(k)² + y(k−1)²) + u(k)
//! cubic          y(k+1) = y(k) / (1 + y(k)²) + u(k)³
//! third-order    y(k+1) = (y(k)·y(k−1)·y(k−2)·u(k−1)·(y(k−2) − 1) + u(k)) / (1 + y(k−1)² + y(k−2)²)
//! linear         y(k+1) = 0.7·y(k) + 0.6·u(k)
//! ```

use crate::prelude::*;
use std::f64::consts::TAU;

pub const PLANTS: &[&str] = &["second-order", "cubic", "third-order", "linear"];

/// What the next output depends on: u(k), y(k), y(k−1), y(k−2) and u(k−1).
pub type Regressors = [f64; 5];

pub struct Kind {
    law: fn(Regressors) -> f64,
    /// How many of the regressors the law reads.
    pub order: usize,
    /// The actuator gives no more than this either way.
    pub reach: f64,
    /// The set-points that the plant can hold with room to spare.
    pub span: [f64; 2],
    /// The input for a free run, which is nothing like the random one that the model learns from.
    pub test_input: fn(f64) -> f64,
}

fn wave(time: f64, period: f64) -> f64 {
    (TAU * time / period).sin()
}

static KINDS: [Kind; 4] = [
    Kind {
        law: |[u, y, before, ..]| y * before * (y + 2.5) / (1.0 + y * y + before * before) + u,
        order: 3,
        reach: 2.0,
        span: [-0.5, 2.5],
        test_input: |time| wave(time, 25.0),
    },
    Kind {
        law: |[u, y, ..]| y / (1.0 + y * y) + u * u * u,
        order: 2,
        reach: 2.0,
        span: [-2.0, 2.0],
        test_input: |time| wave(time, 25.0) + wave(time, 10.0),
    },
    Kind {
        law: |[u, y, before, earliest, last_u]| {
            (y * before * earliest * last_u * (earliest - 1.0) + u)
                / (1.0 + before * before + earliest * earliest)
        },
        order: 5,
        reach: 1.0,
        span: [-0.4, 0.4],
        test_input: |time| 0.8 * wave(time, 100.0) + 0.2 * wave(time, 25.0),
    },
    Kind {
        law: |[u, y, ..]| 0.7 * y + 0.6 * u,
        order: 2,
        reach: 2.0,
        span: [-1.5, 1.5],
        test_input: |time| wave(time, 25.0) + wave(time, 10.0),
    },
];

/// A plant's own stops, far outside its working range, which no change or disturbance can push it past.
const STOPS: f64 = 100.0;

impl Kind {
    pub fn read(settings: &Settings) -> Result<&'static Self> {
        Ok(&KINDS[settings.get("plant").choice(PLANTS)?])
    }

    /// The next output of the plant whose actuator is `gain` times as strong, under a `load`.
    pub fn respond(&self, past: Past, input: f64, gain: f64, load: f64) -> f64 {
        let mut regressors = past.with(gain * input);
        regressors[4] *= gain;
        ((self.law)(regressors) + load).clamp(-STOPS, STOPS)
    }
}

/// The last three outputs, the newest first, and the last input.
#[derive(Clone, Copy, Default)]
pub struct Past {
    pub outputs: [f64; 3],
    pub input: f64,
}

impl Past {
    pub fn with(self, input: f64) -> Regressors {
        [input, self.outputs[0], self.outputs[1], self.outputs[2], self.input]
    }

    pub fn push(&mut self, input: f64, output: f64) {
        *self = Self { outputs: [output, self.outputs[0], self.outputs[1]], input };
    }
}
