//! Copies of one machine at a temperature, or cooling towards it. A step updates one unit in each copy.

use super::machine::{Machine, chance_on, cooled, random_state, read_clamp};
use super::{MAX_TEMPERATURE, exact};
use crate::models::memory::links::Links;
use crate::models::memory::patterns::{self, BINARY};
use crate::prelude::*;
use crate::process::Measures;
use std::rc::Rc;

/// States are counted, and set beside the exact distribution, up to this size.
const MAX_COUNTED_UNITS: usize = 12;
const MAX_DESCENT_SWEEPS: usize = 200;

pub const ANNEALING: SimulationSpec = SimulationSpec {
    name: "annealing",
    params: &[
        Param::structured("weights").fixed(),
        Param::structured("start").fixed(),
        Param::structured("clamp").fixed(),
        Param::whole("copies", 1, 1000).or(1.0).fixed(),
        Param::number("temperature", 0.0, MAX_TEMPERATURE).or(1.0),
        Param::number("startTemperature", 0.0, MAX_TEMPERATURE).fixed(),
        Param::whole("coolingSweeps", 1, 1_000_000_000).or(100.0).fixed(),
    ],
    create: |settings, _| Ok(Box::new(Annealing::new(settings)?)),
};

#[derive(Clone, Default)]
struct Annealing {
    machine: Rc<Machine>,
    clamp: Vec<Option<f64>>,
    copies: Matrix,
    /// Where the first copy's start leads with no noise, as in a Hopfield network.
    descent: Vec<f64>,
    temperatures: [f64; 2],
    cooling_sweeps: usize,
    seed: u64,
    steps: u64,
    /// Both are empty for a large machine.
    energies: Vec<f64>,
    counts: Vec<f64>,
    /// The first copy's unit, net input, chance and random number, and the temperature.
    last: Option<(usize, [f64; 4])>,
}

impl Annealing {
    fn new(settings: &Settings) -> Result<Self> {
        let links = Links::read(settings.get("weights"), true)?;
        let units = links.units();
        let machine = Machine { links, visible: units, ..Machine::default() };
        machine.check()?;
        let clamp = read_clamp(settings.get("clamp"), units)?;
        let mut start = clamp.clone();
        if settings.get("start").given().is_some() {
            for (held, value) in
                start.iter_mut().zip(patterns::read_state(settings.values(), "start", units, BINARY)?)
            {
                held.get_or_insert(value);
            }
        }
        let (mut copies, mut random) =
            (Matrix::zeros(settings.count("copies"), units)?, Random::new(settings.seed(), 1));
        for copy in 0..copies.rows {
            copies.row_mut(copy).copy_from_slice(&random_state(&start, &mut random));
        }
        let mut descent = copies.row(0).to_vec();
        for _ in 0..MAX_DESCENT_SWEEPS {
            let before = descent.clone();
            machine.sweep(&mut descent, &clamp, 0.0, &mut random);
            if descent == before {
                break;
            }
        }
        let energies = if units <= MAX_COUNTED_UNITS { exact::energies(&machine)? } else { Vec::new() };
        let (machine, seed) = (Rc::new(machine), settings.seed());
        let mut annealing = Self { machine, clamp, copies, descent, seed, energies, ..Self::default() };
        annealing.configure(settings)?;
        Ok(annealing)
    }

    fn sweeps(&self) -> usize {
        (self.steps / self.copies.columns as u64) as usize
    }

    fn temperature(&self) -> f64 {
        cooled(self.temperatures[0], self.temperatures[1], self.sweeps(), self.cooling_sweeps)
    }

    fn exact(&self) -> Vec<f64> {
        exact::distribution(&self.energies, &self.clamp, self.temperature())
    }

    /// The total variation distance from the counts to the exact distribution.
    fn distance(&self) -> Option<f64> {
        let total: f64 = self.counts.iter().sum();
        let gap = |(count, probability): (&f64, f64)| (count / total - probability).abs() / 2.0;
        (total > 0.0).then(|| self.counts.iter().zip(self.exact()).map(gap).sum())
    }

    fn mean_energy(&self) -> f64 {
        self.copies.iter_rows().map(|state| self.machine.links.energy(state)).sum::<f64>()
            / self.copies.rows as f64
    }
}

impl Process for Annealing {
    fn step(&mut self) -> Result<Step> {
        let unit = (self.steps % self.copies.columns as u64) as usize;
        let (temperature, mut random) = (self.temperature(), Random::new(self.seed, 2 + self.steps));
        let counting = self.sweeps() >= self.cooling_sweeps && !self.counts.is_empty();
        let ended = unit + 1 == self.copies.columns;
        for copy in (0..self.copies.rows).rev() {
            let state = self.copies.row_mut(copy);
            let (net, draw) = (self.machine.net(unit, state), random.unit());
            let chance = self.clamp[unit].unwrap_or_else(|| chance_on(net, temperature, state[unit]));
            state[unit] = (draw < chance).into();
            self.last = Some((unit, [net, chance, draw, temperature]));
            if ended && counting {
                self.counts[exact::number_of(state)] += 1.0;
            }
        }
        self.steps += 1;
        Ok(Step::new(ended))
    }

    fn measure(&mut self) -> Measures {
        [self.distance(), Some(self.mean_energy()), Some(self.temperature())]
    }

    fn inspect(&self) -> Value {
        let update = self.last.map(|(unit, [net, chance, draw, temperature])| {
            let entry = Value::record().with("unit", unit).with("net", net).with("chance", chance);
            entry.with("draw", draw).with("temperature", temperature)
        });
        let listed = !self.energies.is_empty();
        Value::record()
            .with("temperature", self.temperature())
            .with("states", &self.copies)
            .with("descent", &self.descent[..])
            .with("update", update)
            .with("energies", listed.then_some(&self.energies[..]))
            .with("counts", listed.then_some(&self.counts[..]))
            .with("exact", listed.then(|| self.exact()))
            .with("distance", self.distance())
    }

    /// Counts made at another temperature say nothing of this one, so they start again.
    fn configure(&mut self, settings: &Settings) -> Result<()> {
        let (from, to) = (settings.maybe("startTemperature"), settings.number("temperature"));
        if to != self.temperatures[1] || self.counts.is_empty() {
            self.counts = vec![0.0; self.energies.len()];
        }
        self.temperatures = [from.unwrap_or(to), to];
        self.cooling_sweeps = from.map_or(0, |_| settings.count("coolingSweeps"));
        Ok(())
    }

    fn size(&self) -> usize {
        self.copies.cells.len()
    }
}
