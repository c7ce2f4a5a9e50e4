//! A PID controller, and a search for its best gains.
//!
//! ```text
//! u(k) = u(k−1) + Kp·(e(k) − e(k−1)) + Ki·e(k) + Kd·(e(k) − 2·e(k−1) + e(k−2))
//! ```
//!
//! In this incremental form, holding u within the actuator's reach also keeps the integral from winding up.

use super::plant::{Kind, Past};
use super::{RUN_SAMPLES, programme};

#[derive(Clone, Copy, Default)]
pub struct Pid {
    /// Kp, Ki and Kd.
    pub gains: [f64; 3],
    /// The last two, the newest first.
    errors: [f64; 2],
}

/// The search starts from the best of a grid with these gains on each side.
const GRID: [f64; 9] = [0.0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1.1, 1.6];

impl Pid {
    pub fn act(&mut self, kind: &Kind, past: Past, target: f64) -> f64 {
        let ([proportional, integral, derivative], [last, before]) = (self.gains, self.errors);
        let error = target - past.outputs[0];
        self.errors = [error, last];
        let change =
            proportional * (error - last) + integral * error + derivative * (error - 2.0 * last + before);
        (past.input + change).clamp(-kind.reach, kind.reach)
    }

    /// The gains with the least squared error on the very set-points that it will be given, on the true plant.
    pub fn tuned_gains(kind: &Kind) -> [f64; 3] {
        let mut best = ([0.0; 3], f64::INFINITY);
        let consider = |gains: [f64; 3], best: &mut ([f64; 3], f64)| {
            let cost = squared_error(kind, gains);
            if cost < best.1 {
                *best = (gains, cost);
            }
        };
        let side = GRID.len();
        for cell in 0..side * side * side {
            consider([GRID[cell % side], GRID[cell / side % side], GRID[cell / side / side]], &mut best);
        }
        let mut stride = 0.1;
        while stride > 1e-3 {
            let (centre, cost) = best;
            for neighbour in 0..27 {
                let moved = |gain: usize, place: usize| {
                    (centre[gain] + stride * ((neighbour / place % 3) as f64 - 1.0)).max(0.0)
                };
                consider([moved(0, 1), moved(1, 3), moved(2, 9)], &mut best);
            }
            if best.1 > cost * (1.0 - 1e-5) {
                stride /= 2.0;
            }
        }
        best.0
    }
}

fn squared_error(kind: &Kind, gains: [f64; 3]) -> f64 {
    let (mut pid, mut past, mut sum) = (Pid { gains, ..Pid::default() }, Past::default(), 0.0);
    for time in 0..RUN_SAMPLES {
        let target = programme(kind, time);
        let input = pid.act(kind, past, target);
        past.push(input, kind.respond(past, input, 1.0, 0.0));
        sum += (target - past.outputs[0]) * (target - past.outputs[0]);
    }
    sum
}
