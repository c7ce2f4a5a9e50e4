//! Weights bred by the genetic algorithm, with −E as the fitness. A step is one generation, and the network
//! is its fittest member, so another method can take over from there.

use super::net::Net;
use crate::models::evolution::{Coding, Population};
use crate::prelude::*;
use neuroslate_kernels::{Packed, Table};

/// The first generation's weights lie within this of zero.
const SPREAD: f64 = 2.0;

#[derive(Clone)]
pub struct Evolution {
    settings: Settings,
    /// `None` before the first step, and whenever the weights have been set from outside.
    pub population: Option<Population>,
    /// Whether the members' fitness was measured on the present rows and loss.
    scored: bool,
}

impl Evolution {
    pub fn new(settings: &Settings, mut population: Option<Population>) -> Result<Self> {
        if let Some(population) = &mut population {
            population.configure(settings)?;
        }
        let mut settings = settings.clone();
        settings.forget("weights");
        Ok(Self { settings, population, scored: false })
    }

    pub fn save(&self) -> Value {
        self.population.as_ref().map(Population::save).into()
    }

    pub fn restore(&mut self, saved: Field, count: usize) -> Result<()> {
        if let Some(saved) = saved.given() {
            self.population = Some(Population::load(Coding::weights(count, SPREAD), &self.settings, saved)?);
        }
        Ok(())
    }
}

impl Net {
    pub fn breed(&mut self, packed: &Packed) -> Result<()> {
        let is_stale = !self.evolution.scored || self.plan.distortion.is_on();
        let mut population = match self.evolution.population.take() {
            Some(population) => population,
            None => {
                let (present, settings) = (self.table(Table::Weights), self.evolution.settings.clone());
                let mut population =
                    Population::start(Coding::weights(present.len(), SPREAD), &settings, &mut |_| 0.0)?;
                population.replace(0, &present, &mut |_| 0.0);
                population
            }
        };
        let fitness = &mut |weights: &[f64]| -self.error_at(packed, weights);
        if is_stale || population.generation == 0 {
            population.rescore(fitness);
        }
        let bred = population.step(fitness);
        self.stack.write(Table::Weights, population.genes(population.best()));
        (self.evolution.population, self.evolution.scored) = (Some(population), true);
        bred
    }
}
