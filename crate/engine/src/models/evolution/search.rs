//! The simulation `genetic`: a population at work on one of the built-in problems. A step is a generation.

use super::coding::KINDS;
use super::problems::{NAMES, Problem};
use super::{Population, pole, with_breeding};
use crate::prelude::*;
use crate::process::{Measures, unknown_call};
use std::rc::Rc;

pub const SPEC: SimulationSpec = SimulationSpec { name: "genetic", params: PARAMS, create };

const PARAMS: &[Param] = &with_breeding::<13>(&[
    Param::choice("problem", NAMES).or_text("wave").fixed(),
    Param::structured("cities").fixed(),
    Param::choice("chromosome", KINDS.split_at(2).0).or_text("real").fixed(),
    Param::whole("bits", 1, 52).or(20.0).fixed(),
    crate::params::EPOCHS.or(300.0),
]);

#[derive(Clone)]
struct Search {
    problem: Problem,
    population: Population,
}

fn create(settings: &Settings, data: Option<Rc<Dataset>>) -> Result<Box<dyn Process>> {
    let problem = Problem::new(settings, data.as_deref())?;
    let population =
        Population::start(problem.coding(settings)?, settings, &mut |values| problem.fitness(values))?;
    Ok(Box::new(Search { problem, population }))
}

impl Search {
    fn member(&self, arguments: &Value) -> Result<usize> {
        let count = self.population.fitness().len();
        arguments.get("member").given().map_or(Ok(self.population.best()), |member| member.index(count))
    }

    fn values(&self, member: usize) -> Vec<f64> {
        self.population.coding.decode(self.population.genes(member))
    }
}

impl Process for Search {
    fn step(&mut self) -> Result<Step> {
        self.population.step(&mut |values| self.problem.fitness(values))?;
        Ok(Step::new(true))
    }

    /// The best and the mean fitness; for a tour, the best and the mean length.
    fn measure(&mut self) -> Measures {
        let mut shown = self.population.fitness().to_vec();
        if let Problem::Tour(_) = self.problem {
            shown.iter_mut().for_each(|fitness| *fitness = 1.0 / *fitness);
        }
        [Some(shown[self.population.best()]), Some(crate::statistics::mean(&shown)), None]
    }

    fn inspect(&self) -> Value {
        let members = 0..self.population.fitness().len();
        let cities = if let Problem::Tour(cities) = &self.problem { Some(cities) } else { None };
        let values = Value::list(members.map(|member| self.values(member)));
        self.population.inspect().with("values", values).with("cities", cities)
    }

    fn configure(&mut self, settings: &Settings) -> Result<()> {
        self.population.configure(settings)
    }

    fn edit(&mut self, name: &str, arguments: &Value) -> Result<()> {
        match (name, &self.problem) {
            ("cities", Problem::Tour(old)) => {
                let cities = arguments.get("cities");
                cities.check_length(cities.items()?.len(), old.rows)?;
                self.problem = Problem::tour(cities)?;
                self.population.rescore(&mut |values| self.problem.fitness(values));
            }
            ("place", _) => {
                let member = arguments.get("member").index(self.population.fitness().len())?;
                let genes = self.population.coding.encode(arguments.get("values"))?;
                self.population.replace(member, &genes, &mut |values| self.problem.fitness(values));
            }
            _ => return Err(unknown_call(name)),
        }
        Ok(())
    }

    fn query(&mut self, name: &str, arguments: &Value) -> Result<Value> {
        match (name, &self.problem) {
            ("chromosomes", _) => Ok(self.population.save().get("chromosomes").value.clone()),
            ("birth", _) => Ok(self.population.birth(self.member(arguments)?)),
            ("landscape", _) => Ok(self.problem.landscape(arguments.get("size").whole(2, 1024)?)),
            ("trial", Problem::Pole) => {
                let start = [arguments.get("place").number_or(0.0)?, arguments.get("angle").number_or(0.2)?];
                let mut ticks = Vec::new();
                pole::trial(&self.values(self.member(arguments)?), start, &mut |tick| ticks.extend(tick));
                Ok(Value::record().with("tick", pole::TICK).with("states", &Matrix::from_cells(3, ticks)))
            }
            _ => Err(unknown_call(name)),
        }
    }

    fn size(&self) -> usize {
        self.population.size()
    }
}
