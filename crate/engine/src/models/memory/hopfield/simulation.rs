//! One recall, watched unit by unit, in a network that may be damaged.

use super::recall::{Outcome, Recall};
use super::{Hopfield, STORAGE, verdict};
use crate::models::memory::links::Links;
use crate::models::memory::patterns::{self, BIPOLAR};
use crate::prelude::*;
use crate::process::{Measures, unknown_call};
use neuroslate_kernels::dot;
use std::rc::Rc;

const MAX_TRACE: usize = 4000;
const OSCILLATION_TRIES: usize = 200;

pub const RECALL: SimulationSpec = SimulationSpec {
    name: "recall",
    params: &[
        Param::structured("patterns").fixed(),
        STORAGE,
        super::UPDATE.fixed(),
        Param::structured("cue").fixed(),
        Param::structured("blend").fixed(),
        Param::number("noise", 0.0, 1.0).or(0.0).fixed(),
        Param::flag("seekOscillation", false).fixed(),
        Param::flag("stopOnCycle", true).fixed(),
        Param::number("cut", 0.0, 1.0).or(0.0).fixed(),
        Param::number("asymmetry", 0.0, 100.0).or(0.0).fixed(),
        Param::number("selfWeight", -100.0, 100.0).or(0.0).fixed(),
    ],
    create: |settings, _| Ok(Box::new(Watch::new(settings)?)),
};

#[derive(Clone)]
struct Watch {
    memory: Rc<Hopfield>,
    recall: Recall,
    cue: Vec<f64>,
    stops_on_cycle: bool,
    steps: usize,
    energy: f64,
    energy_change: f64,
    /// The steps that changed the energy, and what they changed it to.
    trace: [Vec<f64>; 2],
}

/// Cuts links both ways, adds an antisymmetric part, and sets the diagonal.
fn spoil(links: &mut Links, settings: &Settings) {
    let (units, cut) = (links.units(), settings.number("cut"));
    // Scaled so that `asymmetry` is the standard deviation that it adds to a net input.
    let skew = settings.number("asymmetry") * (3.0 / units as f64).sqrt();
    let (weights, mut random) = (&mut links.weights, Random::new(settings.seed(), 1));
    for unit in 0..units {
        weights[(unit, unit)] = settings.number("selfWeight");
        for other in 0..unit {
            let (kept, shift) = (f64::from(!random.chance(cut)), random.between(-skew, skew));
            weights[(unit, other)] = kept * (weights[(unit, other)] + shift);
            weights[(other, unit)] = kept * (weights[(other, unit)] - shift);
        }
    }
}

fn choose_cue(memory: &Hopfield, settings: &Settings) -> Result<Vec<f64>> {
    let stored = &memory.store.patterns;
    let mut cue = match (settings.get("cue").given(), settings.get("blend").given()) {
        (Some(_), _) => patterns::read_state(settings.values(), "cue", stored.columns, BIPOLAR)?,
        (None, Some(weights)) => verdict::blend(stored, weights.exactly(stored.rows)?),
        (None, None) => stored.row(0).to_vec(),
    };
    let (mut random, tolerance) = (Random::new(settings.seed(), 2), memory.tolerance());
    patterns::damage(&mut cue, settings.number("noise"), &mut random);
    for _ in 0..if settings.flag("seekOscillation") { OSCILLATION_TRIES } else { 0 } {
        let mut trial = Recall::new(&cue, true, 0, tolerance);
        trial.finish(&memory.links);
        if trial.outcome == Some(Outcome::Oscillating) {
            break;
        }
        patterns::damage(&mut cue, 0.5, &mut random);
    }
    Ok(cue)
}

impl Watch {
    fn new(settings: &Settings) -> Result<Self> {
        let rows = patterns::read_rows(settings.values(), "patterns", BIPOLAR)?;
        let mut memory = Hopfield::new(settings);
        memory.take_rows(&rows)?;
        while !memory.store.is_complete() {
            memory.store_next(&rows);
        }
        spoil(&mut memory.links, settings);
        let cue = choose_cue(&memory, settings)?;
        let (recall, energy) = (memory.recall(&cue, memory.tolerance()), memory.links.energy(&cue));
        let stops_on_cycle = settings.flag("stopOnCycle");
        let trace = [vec![0.0], vec![energy]];
        Ok(Self {
            memory: Rc::new(memory),
            recall,
            cue,
            stops_on_cycle,
            steps: 0,
            energy,
            energy_change: 0.0,
            trace,
        })
    }

    /// From the one unit's row and column where it can, which costs N in place of N².
    fn change_in_energy(&self) -> f64 {
        let (links, state) = (&self.memory.links, &self.recall.state);
        match self.recall.last {
            None => links.energy(state) - self.energy,
            Some(update) if update.before == state[update.unit] => 0.0,
            Some(update) => {
                let unit = update.unit;
                let both_ways = links.net(unit, state) + dot(&links.weights.column(unit), state);
                2.0 * links.weights[(unit, unit)] + update.before * both_ways
            }
        }
    }
}

impl Process for Watch {
    fn step(&mut self) -> Result<Step> {
        let ended = self.recall.step(&self.memory.links);
        self.steps += 1;
        self.energy_change = self.change_in_energy();
        self.energy += self.energy_change;
        if (self.energy_change != 0.0 || self.recall.synchronous) && self.trace[0].len() < MAX_TRACE {
            self.trace[0].push(self.steps as f64);
            self.trace[1].push(self.energy);
        }
        let outcome = self.recall.outcome;
        Ok(Step::new(ended).stop_if(outcome == Some(Outcome::Settled), Stop::Goal).stop_if(
            outcome == Some(Outcome::Restless) || outcome.is_some() && self.stops_on_cycle,
            Stop::Stalled,
        ))
    }

    fn measure(&mut self) -> Measures {
        [Some(self.energy), None, None]
    }

    fn inspect(&self) -> Value {
        let update = self.recall.last.map(|update| {
            let entry = Value::record().with("unit", update.unit).with("net", update.net);
            entry.with("before", update.before).with("weights", self.memory.links.weights.row(update.unit))
        });
        verdict::of(&self.recall, &self.memory.store.patterns)
            .with("cue", &self.cue[..])
            .with("previous", &self.recall.earlier[1][..])
            .with("update", update)
            .with("energy", self.energy)
            .with("energyChange", self.energy_change)
            .with("traceSteps", &self.trace[0][..])
            .with("traceEnergies", &self.trace[1][..])
    }

    fn query(&mut self, name: &str, _: &Value) -> Result<Value> {
        match name {
            "patterns" => Ok(self.memory.describe_patterns()),
            "weights" => Ok(self.memory.weights()),
            _ => Err(unknown_call(name)),
        }
    }
}
