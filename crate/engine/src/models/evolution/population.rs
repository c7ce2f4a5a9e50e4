//! One generation, and the step to the next: the elite pass unchanged, and every other place goes to a
//! child of two selected parents, crossed and then mutated. Higher fitness is better.

use super::breeding::{Breeding, wheel};
use super::coding::Coding;
use crate::prelude::*;
use crate::statistics::{argmax, mean, sorted_positions};

/// Keeps each generation's random numbers clear of the purposes that models use.
const GENERATIONS: u64 = 1 << 58;
/// Fitness is held within this, so that a sum over the population cannot overflow.
const EXTREME: f64 = 1e300;

/// Scores what a chromosome stands for. NaN counts as the worst.
pub type Fitness<'a> = &'a mut dyn FnMut(&[f64]) -> f64;

#[derive(Clone, Default)]
struct Generation {
    chromosomes: Matrix,
    fitness: Vec<f64>,
}

/// How a child was made.
#[derive(Clone, Copy)]
struct Birth {
    parents: [usize; 2],
    crossed: bool,
    cuts: Option<[usize; 2]>,
}

#[derive(Clone)]
pub struct Population {
    pub coding: Coding,
    breeding: Breeding,
    seed: u64,
    /// Whether `inspect` shows fitness with its sign turned, as the cost that is being minimised.
    pub shows_cost: bool,
    /// Generations bred so far.
    pub generation: u64,
    members: Generation,
    parents: Generation,
    /// The size of the tournaments that picked among the parents, whatever the settings have since become.
    tournament: Option<usize>,
    /// For each member; `None` for the elite and for newcomers.
    births: Vec<Option<Birth>>,
    /// The members as they were before mutation.
    unmutated: Matrix,
}

impl Population {
    fn empty(coding: Coding, settings: &Settings) -> Result<Self> {
        Ok(Self {
            breeding: Breeding::new(settings, &coding)?,
            coding,
            seed: settings.seed(),
            shows_cost: false,
            generation: 0,
            members: Generation::default(),
            parents: Generation::default(),
            tournament: None,
            births: Vec::new(),
            unmutated: Matrix::default(),
        })
    }

    /// Draws and scores generation 0.
    pub fn start(coding: Coding, settings: &Settings, fitness: Fitness) -> Result<Self> {
        let mut population = Self::empty(coding, settings)?;
        let (size, mut random) = (population.breeding.size, Random::new(population.seed, GENERATIONS));
        population.members.chromosomes = Matrix::zeros(size, population.coding.length)?;
        for member in 0..size {
            population.coding.draw(population.members.chromosomes.row_mut(member), &mut random);
        }
        population.rescore(fitness);
        Ok(population)
    }

    /// Takes changed settings, which apply from the next generation on.
    pub fn configure(&mut self, settings: &Settings) -> Result<()> {
        self.breeding = Breeding::new(settings, &self.coding)?;
        Ok(())
    }

    fn score(&self, genes: &[f64], fitness: Fitness) -> f64 {
        let score = fitness(&self.coding.decode(genes));
        if score.is_nan() { -EXTREME } else { score.clamp(-EXTREME, EXTREME) }
    }

    /// Scores every member again, for when the problem has changed.
    pub fn rescore(&mut self, fitness: Fitness) {
        self.members.fitness =
            self.members.chromosomes.iter_rows().map(|genes| self.score(genes, fitness)).collect();
    }

    /// Puts a newcomer of `coding.length` genes in the place of `member`.
    pub fn replace(&mut self, member: usize, genes: &[f64], fitness: Fitness) {
        self.members.chromosomes.row_mut(member).copy_from_slice(genes);
        self.members.fitness[member] = self.score(genes, fitness);
        if let Some(birth) = self.births.get_mut(member) {
            *birth = None;
        }
    }

    /// Breeds and scores the next generation. The elite keep their fitness, and are not scored again.
    pub fn step(&mut self, fitness: Fitness) -> Result<()> {
        let (breeding, old) = (&self.breeding, &self.members);
        let mut random = Random::new(self.seed, GENERATIONS + self.generation + 1);
        let chromosomes = Matrix::zeros(breeding.size, self.coding.length)?;
        let (mut unmutated, mut births) = (chromosomes.try_clone()?, Vec::new());
        let mut new = Generation { chromosomes, fitness: Vec::new() };
        let ranking = sorted_positions(old.fitness.len(), &|a, b| old.fitness[b].total_cmp(&old.fitness[a]));
        for (place, &member) in ranking.iter().take(breeding.elite).enumerate() {
            new.chromosomes.row_mut(place).copy_from_slice(old.chromosomes.row(member));
            new.fitness.push(old.fitness[member]);
            births.push(None);
        }
        let wheel = wheel(&old.fitness);
        while births.len() < breeding.size {
            let first = breeding.select(&old.fitness, &wheel, &mut random);
            let second = breeding.select(&old.fitness, &wheel, &mut random);
            let crossed = random.chance(breeding.crossover_rate);
            // Both children are cut at the same places, so between them they have all their parents' genes.
            let cutting = Random::new(self.seed, GENERATIONS - 1 - random.below(1 << 31) as u64);
            for parents in [[first, second], [second, first]].into_iter().take(breeding.size - births.len()) {
                let child = new.chromosomes.row_mut(births.len());
                child.copy_from_slice(old.chromosomes.row(parents[0]));
                let mut cuts = None;
                if crossed {
                    let mate = old.chromosomes.row(parents[1]);
                    cuts = breeding.cross(&self.coding, child, mate, &mut cutting.clone());
                }
                unmutated.row_mut(births.len()).copy_from_slice(child);
                breeding.mutate(&self.coding, child, &mut random);
                new.fitness.push(self.score(child, fitness));
                births.push(Some(Birth { parents, crossed, cuts }));
            }
        }
        self.parents = std::mem::replace(&mut self.members, new);
        (self.births, self.unmutated, self.tournament) = (births, unmutated, self.breeding.tournament);
        self.generation += 1;
        Ok(())
    }

    pub fn fitness(&self) -> &[f64] {
        &self.members.fitness
    }

    pub fn genes(&self, member: usize) -> &[f64] {
        self.members.chromosomes.row(member)
    }

    /// The position of the fittest member.
    pub fn best(&self) -> usize {
        argmax(self.fitness())
    }

    pub fn mean_fitness(&self) -> f64 {
        mean(self.fitness())
    }

    /// How many numbers a copy holds.
    pub fn size(&self) -> usize {
        3 * self.members.chromosomes.cells.len()
    }

    fn shown(&self, fitness: f64) -> f64 {
        if self.shows_cost { -fitness } else { fitness }
    }

    fn describe(&self, generation: &Generation, member: usize) -> Value {
        let genes = generation.chromosomes.row(member);
        Value::record()
            .with("member", member)
            .with("genes", genes)
            .with("values", self.coding.decode(genes))
            .with("fitness", self.shown(generation.fitness[member]))
    }

    /// The chance of each of the last generation to be picked as a parent, each time that one was picked.
    fn chances(&self) -> Vec<f64> {
        let fitness = &self.parents.fitness;
        let Some(size) = self.tournament else {
            let mut last = 0.0;
            return wheel(fitness).iter().map(|&edge| edge - std::mem::replace(&mut last, edge)).collect();
        };
        // A tournament is won by one of a tied group if all entrants are no fitter, but not all are less fit.
        let all_among =
            |count: usize| (0..size).fold(1.0, |all, _| all * count as f64 / fitness.len() as f64);
        let (mut chances, mut below) = (fitness.clone(), 0);
        for tied in crate::statistics::ascending(fitness).chunk_by(|&a, &b| fitness[a] == fitness[b]) {
            let chance = (all_among(below + tied.len()) - all_among(below)) / tied.len() as f64;
            tied.iter().for_each(|&member| chances[member] = chance);
            below += tied.len();
        }
        chances
    }

    /// A member with the story of its making: its parents, the cuts, and its genes before mutation.
    pub fn birth(&self, member: usize) -> Value {
        let child = self.describe(&self.members, member);
        let Some(Some(birth)) = self.births.get(member) else { return child };
        child
            .with("parents", Value::list(birth.parents.map(|parent| self.describe(&self.parents, parent))))
            .with("chances", self.chances())
            .with("crossed", birth.crossed)
            .with("cuts", birth.cuts.as_ref().map(|cuts| &cuts[..]))
            .with("unmutated", self.unmutated.row(member))
    }

    /// The fittest of the children that show the most operators at work.
    fn telling_child(&self) -> usize {
        let rank = |member: usize| {
            let operators = self.births.get(member).copied().flatten().map(|birth| {
                let unmutated = self.unmutated.row(member);
                let is_mixed =
                    birth.parents.iter().all(|&parent| self.parents.chromosomes.row(parent) != unmutated);
                u8::from(is_mixed) + u8::from(unmutated != self.genes(member))
            });
            (operators, self.fitness()[member])
        };
        (1..self.fitness().len())
            .fold(0, |best, member| if rank(member) > rank(best) { member } else { best })
    }

    /// The generation in brief, with the birth of one child.
    pub fn inspect(&self) -> Value {
        Value::record()
            .with("generation", self.generation)
            .with("fitness", self.fitness().iter().map(|&fitness| self.shown(fitness)).collect::<Vec<_>>())
            .with("meanFitness", self.shown(self.mean_fitness()))
            .with("best", self.describe(&self.members, self.best()))
            .with("child", self.birth(self.telling_child()))
    }

    pub fn save(&self) -> Value {
        Value::record()
            .with("generation", self.generation)
            .with("chromosomes", &self.members.chromosomes)
            .with("fitness", self.fitness())
    }

    pub fn load(coding: Coding, settings: &Settings, saved: Field) -> Result<Self> {
        let mut population = Self::empty(coding, settings)?;
        population.generation = saved.get("generation").counter()?;
        let (fitness, rows) = (saved.get("fitness").numbers()?, saved.get("chromosomes"));
        let chromosomes = rows.matrix_of(fitness.len().max(1), population.coding.length)?;
        saved.get("fitness").check_length(fitness.len(), chromosomes.rows)?;
        if let Some(genes) = chromosomes.iter_rows().find(|genes| !population.coding.allows(genes)) {
            return Err(Error::new("bad-chromosome").with("value", genes));
        }
        let fitness = fitness.iter().map(|score| score.clamp(-EXTREME, EXTREME)).collect();
        population.members = Generation { chromosomes, fitness };
        Ok(population)
    }
}
