//! Anything that moves in steps and can be watched: a network in training, a search, a simulated plant.

use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::params::{Param, Settings};
use crate::value::Value;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// The goal is met, or the model's own rule says that it has finished.
    Goal,
    Epochs,
    Validation,
    /// No further step can help.
    Stalled,
    /// A step overflowed and was taken back.
    Diverged,
}

impl From<Stop> for Value {
    fn from(stop: Stop) -> Self {
        ["goal", "epochs", "validation", "stalled", "diverged"][stop as usize].into()
    }
}

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub ended_epoch: bool,
    pub stop: Option<Stop>,
}

impl Step {
    pub fn new(ended_epoch: bool) -> Self {
        Self { ended_epoch, stop: None }
    }

    pub fn stop_if(self, condition: bool, stop: Stop) -> Self {
        Self { stop: self.stop.or(condition.then_some(stop)), ..self }
    }
}

/// An advance ends at whichever count it reaches first. Both are at least 1.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub steps: u64,
    pub epochs: u64,
}

/// What many steps did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Advance {
    pub steps: u64,
    pub epochs: u64,
    pub stop: Option<Stop>,
    /// The highest loss of any of these epochs, where training gives it for free.
    pub peak: Option<f64>,
}

impl Advance {
    pub fn by_steps(limit: Limit, step: &mut dyn FnMut() -> Result<Step>) -> Result<Self> {
        let mut done = Self::default();
        while done.is_within(limit) {
            done.add(step()?.into());
        }
        Ok(done)
    }

    pub fn is_within(&self, limit: Limit) -> bool {
        self.stop.is_none() && self.steps < limit.steps && self.epochs < limit.epochs
    }

    pub fn add(&mut self, more: Self) {
        self.steps += more.steps;
        self.epochs += more.epochs;
        self.stop = more.stop;
        self.peak = higher(self.peak, more.peak);
    }
}

pub fn higher(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.zip(b).map(|(a, b)| a.max(b)).or(a).or(b)
}

impl From<Step> for Advance {
    fn from(step: Step) -> Self {
        Self { steps: 1, epochs: step.ended_epoch.into(), stop: step.stop, peak: None }
    }
}

/// Up to three curves for the chart. A network gives its training, test and validation losses.
pub type Measures = [Option<f64>; 3];

pub trait Process: ForkProcess {
    fn step(&mut self) -> Result<Step>;

    /// Must give the same bits as `step` repeated.
    fn advance(&mut self, limit: Limit) -> Result<Advance> {
        Advance::by_steps(limit, &mut || self.step())
    }

    /// Never changes what later steps do.
    fn measure(&mut self) -> Measures;

    /// The present state, and the numbers of the last step.
    fn inspect(&self) -> Value;

    /// Takes settings that changed between steps.
    fn configure(&mut self, _settings: &Settings) -> Result<()> {
        Ok(())
    }

    /// A change by the user. It acts on a copy, so it may fail half way.
    fn edit(&mut self, name: &str, _arguments: &Value) -> Result<()> {
        Err(unknown_call(name))
    }

    fn query(&mut self, name: &str, _arguments: &Value) -> Result<Value> {
        Err(unknown_call(name))
    }

    /// Roughly how many numbers a copy holds, which bounds the checkpoints.
    fn size(&self) -> usize {
        0
    }
}

pub fn unknown_call(name: &str) -> Error {
    Error::new("unknown-call").with("name", name)
}

pub trait ForkProcess {
    fn fork(&self) -> Box<dyn Process>;
}

impl<T: Process + Clone + 'static> ForkProcess for T {
    fn fork(&self) -> Box<dyn Process> {
        Box::new(self.clone())
    }
}

pub type CreateProcess = fn(&Settings, Option<Rc<Dataset>>) -> Result<Box<dyn Process>>;

/// A process with nothing to predict. It gets `seed` and `epochs` besides its own parameters.
pub struct SimulationSpec {
    pub name: &'static str,
    pub params: &'static [Param],
    pub create: CreateProcess,
}
