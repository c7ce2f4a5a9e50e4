//! A pole hinged on a cart, with the equations of Barto, Sutton and Anderson (1983). One neuron pushes the
//! cart. Nobody tells it the right push: a critic only says how long the pole stayed up.

use crate::statistics::dot;

/// One for each of the cart's place and speed and the pole's angle and spin, and a bias.
pub const WEIGHTS: usize = 5;
pub const TICK: f64 = 0.02;
const TICKS: usize = 500;
const GRAVITY: f64 = 9.8;
const POLE_MASS: f64 = 0.1;
const TOTAL_MASS: f64 = 1.1;
const HALF_POLE: f64 = 0.5;
const STRONGEST_PUSH: f64 = 10.0;
const TRACK_END: f64 = 2.4;
const FALLEN: f64 = 0.6;
/// The place and angle at the start of each trial.
const STARTS: [[f64; 2]; 4] = [[-1.2, -0.2], [1.2, 0.2], [-1.8, 0.3], [1.8, -0.3]];

/// Runs until the pole falls, the cart leaves the track or time is up. `watch` gets each tick's place,
/// angle and push.
pub fn trial(weights: &[f64], [mut place, mut angle]: [f64; 2], watch: &mut dyn FnMut([f64; 3])) {
    let (mut speed, mut spin) = (0.0, 0.0);
    for _ in 0..TICKS {
        if place.abs() > TRACK_END || angle.abs() > FALLEN {
            return;
        }
        let net = dot(weights, &[place / TRACK_END, speed / 2.0, angle / 0.2, spin / 2.0, 1.0]);
        let push = STRONGEST_PUSH * net.clamp(-1.0, 1.0);
        watch([place, angle, push]);
        let (sine, cosine) = (angle.sin(), angle.cos());
        let drive = (push + POLE_MASS * HALF_POLE * spin * spin * sine) / TOTAL_MASS;
        let inertia = HALF_POLE * (4.0 / 3.0 - POLE_MASS * cosine * cosine / TOTAL_MASS);
        let turning = (GRAVITY * sine - cosine * drive) / inertia;
        speed += TICK * (drive - POLE_MASS * HALF_POLE * turning * cosine / TOTAL_MASS);
        spin += TICK * turning;
        place += TICK * speed;
        angle += TICK * spin;
    }
}

/// The critic: the mean time that the pole stays up, at most 10 seconds.
pub fn seconds_balanced(weights: &[f64]) -> f64 {
    let mut ticks = 0.0;
    for start in STARTS {
        trial(weights, start, &mut |_| ticks += 1.0);
    }
    ticks * TICK / STARTS.len() as f64
}
