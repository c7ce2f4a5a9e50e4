//! A simulation with its settings: the plan `{ simulation, options, data }`.

use super::Subject;
use crate::catalogue;
use crate::data::pipeline;
use crate::error::Result;
use crate::params::Settings;
use crate::process::{Advance, Limit, Measures, Process, Step};
use crate::value::Value;

const DEFAULT_EPOCHS: f64 = 1000.0;

pub struct Simulation {
    settings: Settings,
    process: Box<dyn Process>,
}

impl Simulation {
    pub fn new(plan: &Value) -> Result<Self> {
        let spec = catalogue::simulation(plan.get("simulation"))?;
        let settings = catalogue::simulation_settings(spec, plan.get("options").value)?;
        let data = plan.get("data").given().map(pipeline::build).transpose()?;
        let mut simulation = Self { process: (spec.create)(&settings, data)?, settings };
        if let Some(tuning) = plan.get("train").given() {
            simulation.edit("configure", tuning.value)?;
        }
        Ok(simulation)
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        Self { settings: self.settings.clone(), process: self.process.fork() }
    }
}

impl Subject for Simulation {
    fn epoch_limit(&self) -> u64 {
        self.settings.maybe("epochs").unwrap_or(DEFAULT_EPOCHS) as u64
    }

    fn copy(&self) -> Box<dyn Subject> {
        Box::new(self.clone())
    }
}

impl Process for Simulation {
    fn step(&mut self) -> Result<Step> {
        self.process.step()
    }

    fn advance(&mut self, limit: Limit) -> Result<Advance> {
        self.process.advance(limit)
    }

    fn measure(&mut self) -> Measures {
        self.process.measure()
    }

    fn inspect(&self) -> Value {
        self.process.inspect()
    }

    fn edit(&mut self, name: &str, arguments: &Value) -> Result<()> {
        if name != "configure" {
            return self.process.edit(name, arguments);
        }
        self.settings = self.settings.updated(arguments)?;
        self.process.configure(&self.settings)
    }

    fn query(&mut self, name: &str, arguments: &Value) -> Result<Value> {
        match name {
            "settings" => Ok(self.settings.values().clone()),
            _ => self.process.query(name, arguments),
        }
    }

    fn size(&self) -> usize {
        self.process.size()
    }
}
