//! Pawlak's rough sets.
//!
//! Rows that agree on some attributes form a block. A class's lower approximation is the blocks wholly
//! inside it, and its upper approximation the blocks that touch it. The dependency γ is the share of rows
//! in a lower approximation. A reduct keeps γ and has no attribute to spare; the core is in every reduct.

use super::base::{Rule, RuleBase};
use super::table::Table;
use crate::prelude::*;
use crate::statistics::{argmax, sorted_positions};

pub const MAX_ROWS: usize = 10_000;
const MAX_ATTRIBUTES: usize = 100;

pub fn check_size(inputs: &Matrix) -> Result<()> {
    Error::check_limit("rows", inputs.rows, MAX_ROWS)?;
    Error::check_limit("inputs", inputs.columns, MAX_ATTRIBUTES)
}

/// A decision table: its cells, and each row's class.
pub struct Decisions<'a> {
    pub table: &'a Table,
    pub classes: &'a [usize],
}

/// The attempt to do without one attribute.
pub struct Trial {
    pub attribute: usize,
    /// The rows that are still certain without it.
    pub certain: usize,
    pub dropped: bool,
}

impl Decisions<'_> {
    fn level(&self, row: usize, attribute: usize) -> u16 {
        self.table.row(row)[attribute].levels[0]
    }

    /// The rows that `attributes` cannot tell apart. Within a block they go by class.
    pub fn blocks(&self, attributes: &[usize]) -> Vec<Vec<usize>> {
        let compare = |a, b| {
            let differing = attributes.iter().find(|&&at| self.level(a, at) != self.level(b, at));
            differing.map(|&at| self.level(a, at).cmp(&self.level(b, at)))
        };
        let by_class = |a: usize, b: usize| self.classes[a].cmp(&self.classes[b]);
        let order = sorted_positions(self.classes.len(), &|a, b| compare(a, b).unwrap_or(by_class(a, b)));
        let mut blocks: Vec<Vec<usize>> = Vec::new();
        for row in order {
            match blocks.last_mut().filter(|block| compare(block[0], row).is_none()) {
                Some(block) => block.push(row),
                None => blocks.push(vec![row]),
            }
        }
        blocks
    }

    pub fn is_certain(&self, block: &[usize]) -> bool {
        self.classes[block[0]] == self.classes[block[block.len() - 1]]
    }

    /// The size of the positive region.
    pub fn certain_rows(&self, attributes: &[usize]) -> usize {
        self.blocks(attributes).iter().filter(|block| self.is_certain(block)).map(Vec::len).sum()
    }

    /// The attributes, each the one that makes the blocks purest after those before it, by Gini's measure.
    /// Dropping from the far end then leaves a short reduct.
    fn ranked(&self, attributes: &[usize], certain_with_all: usize) -> Vec<usize> {
        let (mut ranked, mut rest) = (Vec::new(), attributes.to_vec());
        while self.certain_rows(&ranked) < certain_with_all {
            let mut purities = vec![0.0; rest.len()];
            for block in self.blocks(&ranked) {
                for (purity, &attribute) in purities.iter_mut().zip(&rest) {
                    let level = |place: usize| self.level(block[place], attribute);
                    let order = sorted_positions(block.len(), &|a, b| level(a).cmp(&level(b)));
                    for part in order.chunk_by(|&a, &b| level(a) == level(b)) {
                        for run in part.chunk_by(|&a, &b| self.classes[block[a]] == self.classes[block[b]]) {
                            *purity += (run.len() * run.len()) as f64 / part.len() as f64;
                        }
                    }
                }
            }
            ranked.push(rest.remove(argmax(&purities)));
        }
        ranked.append(&mut rest);
        ranked
    }

    /// Tries to drop each of the `attributes`, the least telling first, and leaves a reduct in them.
    /// After `steps` trials it stops short.
    pub fn reduce(&self, attributes: &mut Vec<usize>, steps: usize) -> Vec<Trial> {
        let (certain_with_all, mut trials) = (self.certain_rows(attributes), Vec::new());
        for attribute in self.ranked(attributes, certain_with_all).into_iter().rev().take(steps) {
            let rest = without(attributes, attribute);
            let certain = self.certain_rows(&rest);
            trials.push(Trial { attribute, certain, dropped: certain == certain_with_all });
            if certain == certain_with_all {
                *attributes = rest;
            }
        }
        trials
    }

    /// The rows, those of the largest blocks first. Certain blocks come before all others, so that no
    /// doubtful rule takes their rows.
    pub fn by_support(&self, attributes: &[usize]) -> Vec<usize> {
        let mut sizes = vec![0; self.classes.len()];
        for block in self.blocks(attributes) {
            let size = block.len() + if self.is_certain(&block) { MAX_ROWS } else { 0 };
            block.iter().for_each(|&row| sizes[row] = size);
        }
        sorted_positions(sizes.len(), &|a, b| sizes[b].cmp(&sizes[a]))
    }

    /// The rule that `row` stands for, less each condition whose loss leaves it as certain.
    /// The condition whose loss takes in most rows goes first.
    pub fn rule(&self, base: &RuleBase, attributes: &[usize], row: usize) -> Rule {
        let (mut kept, class) = (attributes.to_vec(), self.classes[row]);
        loop {
            // [rows of the class, rows] that match; and that would, but for one attribute.
            let (mut matching, mut gained) = ([0.0; 2], vec![[0.0; 2]; kept.len()]);
            for (other, &own) in self.classes.iter().enumerate() {
                let mut differing =
                    (0..kept.len()).filter(|&at| self.level(other, kept[at]) != self.level(row, kept[at]));
                let count = match (differing.next(), differing.next()) {
                    (None, _) => &mut matching,
                    (Some(at), None) => &mut gained[at],
                    _ => continue,
                };
                *count = [count[0] + f64::from(own == class), count[1] + 1.0];
            }
            let worth = |[right, rows]: [f64; 2]| {
                if right * matching[1] >= matching[0] * rows { right } else { -1.0 }
            };
            let worths: Vec<f64> = gained.iter().copied().map(worth).collect();
            if worths.len() > 1 && worths[argmax(&worths)] >= 0.0 {
                kept.remove(argmax(&worths));
                continue;
            }
            let mut conditions = Vec::new();
            for attribute in kept {
                self.table.describe_level(
                    base,
                    attribute,
                    self.level(row, attribute).into(),
                    &mut conditions,
                );
            }
            let conclusion = self.table.conclusions[class];
            return Rule { conditions, any: false, conclusion, certainty: matching[0] / matching[1] };
        }
    }

    /// The blocks, the approximations of each class and γ, under `attributes`.
    pub fn approximate(&self, attributes: &[usize]) -> Value {
        let (blocks, mut approximations) = (self.blocks(attributes), Vec::new());
        let mut block_of = vec![0; self.classes.len()];
        for (index, block) in blocks.iter().enumerate() {
            block.iter().for_each(|&row| block_of[row] = index);
        }
        for class in 0..self.table.conclusions.len() {
            let (mut touched, mut lower, mut upper) = (vec![false; blocks.len()], Vec::new(), Vec::new());
            self.classes.iter().zip(&block_of).for_each(|(&own, &block)| touched[block] |= own == class);
            for (row, &block) in block_of.iter().enumerate().filter(|(_, block)| touched[**block]) {
                upper.push(row);
                if self.is_certain(&blocks[block]) {
                    lower.push(row);
                }
            }
            approximations.push(Value::record().with("lower", &lower[..]).with("upper", &upper[..]));
        }
        Value::record()
            .with("blocks", Value::list(blocks.iter().map(|block| &block[..])))
            .with("approximations", approximations)
            .with("dependency", self.certain_rows(attributes) as f64 / self.classes.len() as f64)
    }
}

pub fn without(attributes: &[usize], left_out: usize) -> Vec<usize> {
    attributes.iter().copied().filter(|&attribute| attribute != left_out).collect()
}
