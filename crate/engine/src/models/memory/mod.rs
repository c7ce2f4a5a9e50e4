//! Networks of binary units that settle: associative memories, Boltzmann machines and ART.

mod art;
mod bam;
mod boltzmann;
mod hopfield;
mod links;
mod patterns;
mod tour;

use crate::prelude::*;

pub static FAMILY: Family = Family {
    models: &[hopfield::MODEL, bam::MODEL, boltzmann::MODEL, art::MODEL],
    simulations: &[hopfield::RECALL, hopfield::CAPACITY, bam::RECALL, boltzmann::ANNEALING, tour::SIMULATION],
    ..Family::EMPTY
};
