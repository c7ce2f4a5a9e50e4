//! The three operators: selection, crossover and mutation.

use super::coding::{Coding, Kind};
use crate::prelude::*;
use crate::statistics::argmin;

const CROSSOVERS: &[&str] = &["one-point", "two-point", "uniform", "blend", "order"];
/// How far past its parents a blended gene may fall, as a share of the gap between them.
const OVERSHOOT: f64 = 0.5;
const MOST_HALVINGS: usize = 12;

const PARAMS: [Param; 8] = [
    Param::whole("population", 2, 10_000).or(100.0),
    Param::choice("selection", &["roulette", "tournament"]).or_text("tournament"),
    Param::whole("tournamentSize", 1, 100).or(3.0),
    Param::choice("crossover", CROSSOVERS),
    Param::number("crossoverRate", 0.0, 1.0).or(0.8),
    Param::number("mutationRate", 0.0, 1.0),
    Param::number("mutationSize", 0.0, 10.0).or(0.2),
    Param::whole("elite", 0, 10_000).or(1.0),
];

/// `own` followed by the eight parameters of breeding, so `ALL` is eight more than the length of `own`.
pub const fn with_breeding<const ALL: usize>(own: &[Param]) -> [Param; ALL] {
    assert!(ALL == own.len() + PARAMS.len());
    let (mut all, mut place) = ([PARAMS[0]; ALL], 0);
    while place < ALL {
        all[place] = if place < own.len() { own[place] } else { PARAMS[place - own.len()] };
        place += 1;
    }
    all
}

#[derive(Clone, Copy, PartialEq)]
enum Crossover {
    OnePoint,
    TwoPoint,
    Uniform,
    Blend,
    Order,
}

#[derive(Clone)]
pub struct Breeding {
    pub size: usize,
    pub elite: usize,
    /// `None` for roulette.
    pub tournament: Option<usize>,
    crossover: Crossover,
    pub crossover_rate: f64,
    mutation_rate: f64,
    mutation_size: f64,
}

impl Breeding {
    pub fn new(settings: &Settings, coding: &Coding) -> Result<Self> {
        use Crossover::*;
        let per_gene = 1.0 / (coding.length as f64).max(4.0);
        let (allowed, usual, mutation_rate) = match coding.kind {
            Kind::Binary => (0..3, TwoPoint, per_gene),
            Kind::Real => (0..4, Blend, per_gene),
            Kind::Permutation => (4..5, Order, 0.25),
        };
        let crossover = match settings.get("crossover").given() {
            Some(name) => {
                let place = allowed.start + name.choice(&CROSSOVERS[allowed])?;
                [OnePoint, TwoPoint, Uniform, Blend, Order][place]
            }
            None => usual,
        };
        let size = settings.count("population");
        Error::check_limit("population-genes", size.saturating_mul(coding.length), 2_000_000)?;
        Ok(Self {
            size,
            elite: settings.get("elite").whole(0, size - 1)?,
            tournament: (settings.text("selection") != "roulette").then(|| settings.count("tournamentSize")),
            crossover,
            crossover_rate: settings.number("crossoverRate"),
            mutation_rate: settings.maybe("mutationRate").unwrap_or(mutation_rate),
            mutation_size: settings.number("mutationSize"),
        })
    }

    /// A parent's position. `wheel` is from [`wheel`].
    pub fn select(&self, fitness: &[f64], wheel: &[f64], random: &mut Random) -> usize {
        let Some(size) = self.tournament else {
            let spin = random.unit();
            return wheel.partition_point(|&edge| edge <= spin).min(wheel.len() - 1);
        };
        let mut winner = random.below(fitness.len());
        for _ in 1..size {
            let rival = random.below(fitness.len());
            if fitness[rival] > fitness[winner] {
                winner = rival;
            }
        }
        winner
    }

    /// Turns `child`, a copy of one parent, into a cross with `mate`. Gives the stretch of genes that the
    /// cuts mark off, where there are cuts.
    pub fn cross(
        &self,
        coding: &Coding,
        child: &mut [f64],
        mate: &[f64],
        random: &mut Random,
    ) -> Option<[usize; 2]> {
        let [from, to] = match self.crossover {
            Crossover::Uniform | Crossover::Blend => {
                for (place, (gene, &other)) in child.iter_mut().zip(mate).enumerate() {
                    if self.crossover == Crossover::Blend {
                        let share = random.between(-OVERSHOOT, 1.0 + OVERSHOOT);
                        *gene = coding.confine(place, *gene + share * (other - *gene));
                    } else if random.chance(0.5) {
                        *gene = other;
                    }
                }
                return None;
            }
            Crossover::OnePoint => [1 + random.below(child.len() - 1), child.len()],
            _ => stretch(child.len(), 1, random),
        };
        if self.crossover == Crossover::Order {
            cross_orders(child, mate, from, to);
        } else {
            child[from..to].copy_from_slice(&mate[from..to]);
        }
        Some([from, to])
    }

    /// Flips bits, adds normal noise to real genes, or reverses a stretch of a permutation.
    pub fn mutate(&self, coding: &Coding, genes: &mut [f64], random: &mut Random) {
        if coding.kind == Kind::Permutation {
            if genes.len() > 1 && random.chance(self.mutation_rate) {
                let [from, to] = stretch(genes.len(), 2, random);
                genes[from..to].reverse();
            }
            return;
        }
        for (place, gene) in genes.iter_mut().enumerate() {
            if random.chance(self.mutation_rate) {
                *gene = if coding.kind == Kind::Binary {
                    1.0 - *gene
                } else {
                    // Half are full leaps, which find other peaks. The rest are of every smaller size, to climb one.
                    let halvings = random.below(2 * MOST_HALVINGS).saturating_sub(MOST_HALVINGS - 1);
                    let spread = self.mutation_size * coding.width(place) / f64::from(1 << halvings);
                    coding.confine(place, *gene + random.normal() * spread)
                };
            }
        }
    }
}

/// The far edge of each member's slice of a wheel of length 1. A slice is in proportion to the fitness,
/// counted from the worst where that is negative.
pub fn wheel(fitness: &[f64]) -> Vec<f64> {
    let floor = fitness[argmin(fitness)].min(0.0);
    let total: f64 = fitness.iter().map(|value| value - floor).sum();
    let (mut edges, mut edge) = (Vec::new(), 0.0);
    for value in fitness {
        edge += if total > 0.0 { (value - floor) / total } else { 1.0 / fitness.len() as f64 };
        edges.push(edge);
    }
    edges
}

/// A random range of at least `shortest` genes, which is 1 or 2.
fn stretch(length: usize, shortest: usize, random: &mut Random) -> [usize; 2] {
    let room = length + 1 - shortest;
    let (a, b) = (random.below(room), random.below(room));
    [a.min(b), a.max(b) + shortest]
}

/// Davis's order crossover: the stretch comes from `mate`, and the other genes follow it in the order
/// that they had from the second cut on.
fn cross_orders(child: &mut [f64], mate: &[f64], from: usize, to: usize) {
    let (own, length) = (child.to_vec(), child.len());
    let mut taken = vec![false; length];
    for place in from..to {
        child[place] = mate[place];
        taken[mate[place] as usize] = true;
    }
    let mut free = to;
    for place in to..to + length {
        let gene = own[place % length];
        if !taken[gene as usize] {
            child[free % length] = gene;
            free += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_crossover_follows_a_case_worked_on_paper() {
        let mut child = [3., 4., 1., 0., 7., 6., 5., 8., 2.];
        cross_orders(&mut child, &[0., 1., 2., 3., 4., 5., 6., 7., 8.], 3, 7);
        assert_eq!(child, [1., 0., 7., 3., 4., 5., 6., 8., 2.]);
    }

    #[test]
    fn slices_of_the_wheel_are_in_proportion_to_fitness() {
        assert_eq!(wheel(&[1., 3., 0., 4.]), [0.125, 0.5, 0.5, 1.]);
        assert_eq!(wheel(&[-3., -2., 0.]), [0., 0.25, 1.]);
        assert_eq!(wheel(&[-2., -2.]), [0.5, 1.]);
    }
}
