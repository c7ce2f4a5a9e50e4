//! The Hopfield–Tank network for the travelling salesman. V[x][i] in [0, 1] says that city x is visited i-th.
//!
//! Both forms descend an energy of penalties and of the length D/2 Σ dₓᵧ Vₓᵢ (Vᵧ,ᵢ₊₁ + Vᵧ,ᵢ₋₁).
//!
//! 1985:      A/2 Σ Vₓᵢ Vₓⱼ + B/2 Σ Vₓᵢ Vᵧᵢ + C/2 (Σ V − n′)², over i ≠ j and x ≠ y,
//!            with du/dt = −u − ∂E/∂V and V = ½ (1 + tanh(u / u₀)).
//! Annealed:  A/2 Σₓ (Σᵢ Vₓᵢ − 1)² + B/2 Σᵢ (Σₓ Vₓᵢ − 1)², with V clipped to [0, 1], and a self-coupling γ.
//!            A negative γ keeps the outputs soft while the tour's outline forms; a positive one makes
//!            them choose 0 or 1.
//!
//! The tour is read off the outputs as they are, and is never repaired.

mod cities;

use crate::prelude::*;
use crate::process::{Measures, unknown_call};
use cities::Cities;
use neuroslate_kernels::add_scaled;
use std::rc::Rc;

/// u₀, the time step, and n′/n, for the 1985 form.
const GAIN_WIDTH: f64 = 0.02;
const TIME_STEP: f64 = 1e-5;
const WANTED_SHARE: f64 = 1.5;
/// The annealed form's step, as a share of the one that would just meet both penalties.
const OVER_RELAXATION: f64 = 1.4;

pub const SIMULATION: SimulationSpec = SimulationSpec {
    name: "tsp",
    params: &[
        Param::structured("cities").fixed(),
        Param::choice("energy", &["annealed", "1985"]).or_text("annealed").fixed(),
        Param::number("cityPenalty", 0.0, 1e6),
        Param::number("positionPenalty", 0.0, 1e6),
        Param::number("countPenalty", 0.0, 1e6).or(200.0),
        Param::number("distanceWeight", 0.0, 1e6),
        Param::whole("duration", 10, 1_000_000).or(1000.0).fixed(),
        Param::whole("epochs", 0, 1_000_000_000).or(2e6),
    ],
    create: |settings, data| {
        let from_table = data.map(|data| Value::from(&data.inputs));
        let cities = from_table.as_ref().map_or(settings.get("cities"), |rows| rows.named("cities"));
        Ok(Box::new(Tank::new(settings, cities)?))
    },
};

#[derive(Clone)]
struct Tank {
    cities: Rc<Cities>,
    original: bool,
    /// A, B, C and D.
    penalties: [f64; 4],
    duration: f64,
    steps: f64,
    /// One row a position, one column a city.
    outputs: Matrix,
    /// u, in the 1985 form.
    potentials: Matrix,
    random: Random,
    /// The unit that the last step moved most.
    last: Option<Move>,
}

#[derive(Clone, Copy)]
struct Move {
    city: usize,
    position: usize,
    /// What pushed it: the city's, the position's and the distance term, and the count or the self-coupling.
    forces: [f64; 4],
    before: f64,
    after: f64,
}

fn squash(potential: f64) -> f64 {
    1.0 / (1.0 + (-2.0 * potential / GAIN_WIDTH).exp())
}

impl Tank {
    fn new(settings: &Settings, cities: Field) -> Result<Self> {
        let original = settings.text("energy") == "1985";
        let cities = Rc::new(Cities::read(cities, original)?);
        let (count, mut random) = (cities.count(), Random::new(settings.seed(), 1));
        let (mut outputs, mut potentials) = (Matrix::zeros(count, count)?, Matrix::zeros(count, count)?);
        // Every output starts near 1/n; the noise chooses among the 2n ways to write one tour.
        let even = -GAIN_WIDTH / 2.0 * (count as f64 - 1.0).ln();
        for (output, potential) in outputs.cells.iter_mut().zip(&mut potentials.cells) {
            *potential = even + GAIN_WIDTH * random.between(-0.1, 0.1);
            *output = squash(*potential);
        }
        let (duration, penalties) = (settings.number("duration"), [0.0; 4]);
        let mut tank = Self {
            cities,
            original,
            penalties,
            duration,
            steps: 0.0,
            outputs,
            potentials,
            random,
            last: None,
        };
        tank.configure(settings)?;
        Ok(tank)
    }

    /// γ, in units of D.
    fn coupling(&self) -> f64 {
        let done = self.steps / self.duration;
        let fourth = |share: f64| share * share * share * share;
        // A large map needs a harder shaking at first, or its outline winds round twice.
        let first = (0.6 * (self.cities.count() as f64 - 26.0)).clamp(2.5, 9.0);
        fourth(done) - first * fourth((1.0 - done).max(0.0))
    }

    fn rate(&self) -> f64 {
        let [a, b, _, d] = self.penalties;
        if self.original { TIME_STEP } else { OVER_RELAXATION / (a + b).max(4.0 * d).max(1e-9) }
    }

    /// Σᵧ dₓᵧ (Vᵧ,ᵢ₊₁ + Vᵧ,ᵢ₋₁) for each city x.
    fn detours(&self, position: usize) -> Vec<f64> {
        let count = self.cities.count();
        let [before, after] = [count - 1, 1].map(|shift| self.outputs.row((position + shift) % count));
        let mut detours = vec![0.0; count];
        for city in 0..count {
            if before[city] + after[city] > 0.0 {
                add_scaled(&mut detours, before[city] + after[city], self.cities.scaled.row(city));
            }
        }
        detours
    }

    fn visits(&self) -> Vec<f64> {
        let mut visits = vec![0.0; self.cities.count()];
        self.outputs.iter_rows().for_each(|row| add_scaled(&mut visits, 1.0, row));
        visits
    }

    /// Moves every unit once, a position at a time in random order.
    fn sweep(&mut self) {
        let (count, [a, b, c, d]) = (self.cities.count(), self.penalties);
        let (coupling, rate) = (d * self.coupling(), self.rate());
        let mut visits = self.visits();
        let (mut total, mut largest) = (visits.iter().sum::<f64>(), -1.0);
        for position in self.random.permutation(count) {
            let (detours, outputs) = (self.detours(position), self.outputs.row_mut(position));
            let mut guests: f64 = outputs.iter().sum();
            for (city, output) in outputs.iter_mut().enumerate() {
                let before = *output;
                let (wanted, own) = match before {
                    _ if self.original => (before, c * (WANTED_SHARE * count as f64 - total)),
                    _ if coupling > 0.0 => (1.0, coupling * (before - 0.5)),
                    0.0 => (1.0, 0.0),
                    // Jitter, with a mean of γV, shakes the outline out of its twists.
                    _ => (1.0, coupling * before * self.random.between(0.0, 2.0)),
                };
                let forces = [a * (wanted - visits[city]), b * (wanted - guests), -d * detours[city], own];
                let force = forces[0] + forces[1] + forces[2] + forces[3];
                let after = if self.original {
                    let potential = &mut self.potentials[(position, city)];
                    *potential += rate * (force - *potential);
                    squash(*potential)
                } else {
                    (before + rate * force).clamp(0.0, 1.0)
                };
                let change = after - before;
                (*output, visits[city], guests, total) =
                    (after, visits[city] + change, guests + change, total + change);
                if change.abs() > largest {
                    (largest, self.last) =
                        (change.abs(), Some(Move { city, position, forces, before, after }));
                }
            }
        }
    }

    /// The cities whose output is over a half, at each position.
    fn stops(&self) -> Vec<Vec<usize>> {
        self.outputs.iter_rows().map(|row| (0..row.len()).filter(|&city| row[city] > 0.5).collect()).collect()
    }

    /// `None` unless each position has one city and each city one position.
    fn tour(&self) -> Option<Vec<usize>> {
        let mut tour = Vec::new();
        for stop in self.stops() {
            match stop[..] {
                [city] if !tour.contains(&city) => tour.push(city),
                _ => return None,
            }
        }
        Some(tour)
    }

    fn energy(&self) -> f64 {
        let (count, [a, b, c, d]) = (self.cities.count(), self.penalties);
        let dot = neuroslate_kernels::dot;
        let (visits, own) = (self.visits(), dot(&self.outputs.cells, &self.outputs.cells));
        let (total, mut guests, mut length) = (visits.iter().sum::<f64>(), 0.0, 0.0);
        for (position, row) in self.outputs.iter_rows().enumerate() {
            guests += row.iter().sum::<f64>().powi(2);
            length += dot(row, &self.detours(position));
        }
        let (allowed, crowd) = match self.original {
            true => (own, c * (total - WANTED_SHARE * count as f64).powi(2)),
            false => (2.0 * total - count as f64, 0.0),
        };
        (a * (dot(&visits, &visits) - allowed) + b * (guests - allowed) + crowd + d * length) / 2.0
    }
}

impl Process for Tank {
    fn step(&mut self) -> Result<Step> {
        self.sweep();
        self.steps += 1.0;
        let still = self.last.is_some_and(|last| (last.after - last.before).abs() < 1e-6);
        let decided = || self.outputs.cells.iter().all(|output| (output - 0.5).abs() > 0.49);
        let ended = still && (self.original || self.coupling() > 0.0) && decided()
            || self.steps >= 2.0 * self.duration;
        Ok(Step::new(true).stop_if(ended && self.tour().is_some(), Stop::Goal).stop_if(ended, Stop::Stalled))
    }

    fn measure(&mut self) -> Measures {
        [Some(self.energy()), self.tour().map(|tour| self.cities.length(&tour)), None]
    }

    fn inspect(&self) -> Value {
        let tour = self.tour();
        let update = self.last.map(|last| {
            let entry = Value::record().with("city", last.city).with("position", last.position);
            entry
                .with("rate", self.rate())
                .with("forces", &last.forces[..])
                .with("before", last.before)
                .with("after", last.after)
        });
        Value::record()
            .with("outputs", Value::list((0..self.cities.count()).map(|city| self.outputs.column(city))))
            .with("stops", Value::list(self.stops().iter().map(|stop| &stop[..])))
            .with("route", self.cities.centres(&self.outputs))
            .with("valid", tour.is_some())
            .with("length", tour.as_ref().map(|tour| self.cities.length(tour)))
            .with("tour", tour.as_deref())
            .with("energy", self.energy())
            .with("coupling", (!self.original).then(|| self.penalties[3] * self.coupling()))
            .with("update", update)
    }

    fn configure(&mut self, settings: &Settings) -> Result<()> {
        let [penalty, distance] = if self.original { [500.0, 500.0] } else { [2.0, 1.0] };
        self.penalties = [
            settings.maybe("cityPenalty").unwrap_or(penalty),
            settings.maybe("positionPenalty").unwrap_or(penalty),
            settings.number("countPenalty"),
            settings.maybe("distanceWeight").unwrap_or(distance),
        ];
        Ok(())
    }

    fn query(&mut self, name: &str, _: &Value) -> Result<Value> {
        match name {
            "cities" => Ok((&self.cities.places).into()),
            "yardstick" => {
                let tour = self.cities.yardstick();
                Ok(Value::record().with("tour", tour).with("length", self.cities.length(tour)))
            }
            _ => Err(unknown_call(name)),
        }
    }

    fn size(&self) -> usize {
        2 * self.outputs.cells.len()
    }
}
