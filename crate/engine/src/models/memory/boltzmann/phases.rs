//! The two phases of learning: how often each pair of units is on together, clamped and running free.

use super::exact;
use super::machine::Machine;
use crate::prelude::*;
use neuroslate_kernels::add_scaled;

pub const METHODS: &[&str] = &["annealing", "contrastive", "exact"];
/// Exact statistics visit every state at every step.
pub const MAX_EXACT_UNITS: usize = 14;
/// The sweeps at the final temperature that are counted after each annealing.
const COUNTED_SWEEPS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Method {
    /// Both phases anneal from a random state.
    #[default]
    Annealing,
    /// The free phase starts from the clamped state, and runs for a few sweeps.
    Contrastive,
    Exact,
}

#[derive(Clone, Default)]
pub struct Phase {
    /// ⟨sᵢ sⱼ⟩ for j ≤ i. The diagonal is ⟨sᵢ⟩.
    pub together: Matrix,
    /// The last state that was counted.
    pub state: Vec<f64>,
}

impl Phase {
    fn count(&mut self, machine: &Machine, state: &[f64], weight: f64) {
        for (unit, &value) in state.iter().enumerate().filter(|&(_, &value)| value != 0.0) {
            let senders = match machine.restricted {
                false => unit,
                true if unit < machine.visible => 0,
                true => machine.visible,
            };
            let row = self.together.row_mut(unit);
            add_scaled(&mut row[..senders], weight * value, state);
            row[unit] += weight * value;
        }
        self.state.clear();
        self.state.extend_from_slice(state);
    }

    pub fn to_value(&self) -> Value {
        let rows = (0..self.together.rows).map(|unit| &self.together.row(unit)[..=unit]);
        Value::record().with("together", Value::list(rows)).with("state", &self.state[..])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sampling {
    pub method: Method,
    pub start_temperature: f64,
    pub sweeps: usize,
    /// The fewest runs in each phase; a small batch is repeated to reach it.
    pub samples: usize,
}

impl Sampling {
    /// The clamped and the free phase, for the `batch` of `rows`.
    pub fn phases(
        &self,
        machine: &Machine,
        rows: &Matrix,
        batch: &[usize],
        random: &mut Random,
    ) -> Result<[Phase; 2]> {
        let units = machine.units();
        let empty = Phase { together: Matrix::zeros(units, units)?, state: Vec::new() };
        let mut phases = [empty.clone(), empty];
        if self.method == Method::Exact {
            count_exactly(machine, rows, batch, &mut phases)?;
            return Ok(phases);
        }
        let runs = self.samples.next_multiple_of(batch.len());
        let (free, weight) = (vec![None; units], 1.0 / runs as f64);
        for run in 0..runs {
            let pattern = rows.row(batch[run % batch.len()]);
            let clamp: Vec<_> = (0..units).map(|unit| pattern.get(unit).copied()).collect();
            if self.method == Method::Annealing {
                self.count_annealed(machine, &clamp, weight, &mut phases[0], random);
                self.count_annealed(machine, &free, weight, &mut phases[1], random);
                continue;
            }
            // Hidden units with no links between them need no settling.
            let settling = if machine.restricted { 0 } else { self.sweeps };
            let mut state = machine.anneal(&clamp, [1.0; 2], settling, random);
            phases[0].count(machine, &state, weight);
            for _ in 0..self.sweeps {
                machine.sweep(&mut state, &free, 1.0, random);
            }
            phases[1].count(machine, &state, weight);
        }
        Ok(phases)
    }

    fn count_annealed(
        &self,
        machine: &Machine,
        clamp: &[Option<f64>],
        weight: f64,
        phase: &mut Phase,
        random: &mut Random,
    ) {
        let mut state = machine.anneal(clamp, [self.start_temperature, 1.0], self.sweeps, random);
        for _ in 0..COUNTED_SWEEPS {
            machine.sweep(&mut state, clamp, 1.0, random);
            phase.count(machine, &state, weight / COUNTED_SWEEPS as f64);
        }
    }
}

fn count_exactly(machine: &Machine, rows: &Matrix, batch: &[usize], phases: &mut [Phase; 2]) -> Result<()> {
    let mut free = exact::energies(machine)?;
    let mut clamped = vec![0.0; free.len()];
    for &row in batch {
        let mut hidden = exact::showing(&free, rows.row(row));
        exact::normalise(&mut hidden, 1.0);
        for (number, probability) in hidden.iter().enumerate() {
            clamped[number << machine.visible | exact::number_of(rows.row(row))] +=
                probability / batch.len() as f64;
        }
    }
    exact::normalise(&mut free, 1.0);
    for (phase, probabilities) in phases.iter_mut().zip([clamped, free]) {
        for (number, &probability) in probabilities.iter().enumerate().filter(|&(_, &value)| value > 0.0) {
            phase.count(machine, &exact::state_of(number, machine.units()), probability);
        }
        phase.state = exact::state_of(crate::statistics::argmax(&probabilities), machine.units());
    }
    Ok(())
}
