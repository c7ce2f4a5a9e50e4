//! Growing one rule for one conclusion, a condition at a time.
//!
//! A rule's `right` is what it adds on rows that call for its conclusion, and `wrong` is its strength on
//! the others. Each condition is the one with the best m-estimate, (right + m·prior) / (right + wrong + m).
//! With m the root of the row count, that asks for purity without trusting a handful of rows.

use super::base::{RuleBase, Term, Test};
use super::sets::MAX_SETS;
use super::table::Table;

#[derive(Clone, Default)]
pub struct Candidate {
    /// Each with the level of the table that it stands for.
    pub conditions: Vec<(Term, usize)>,
    pub right: f64,
    pub wrong: f64,
    estimate: f64,
}

pub struct Search<'a> {
    pub base: &'a RuleBase,
    pub table: &'a Table,
    /// For each row, the call for the conclusion, and how far it is already met.
    pub wanted: &'a [f64],
    pub covered: &'a [f64],
}

fn add(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

impl Search<'_> {
    /// The best rule found of up to `most` conditions.
    pub fn grow(&self, most: usize) -> Candidate {
        let (mut best, mut growing) = (Candidate::default(), Candidate::default());
        for _ in 0..most {
            growing = self.extended(&growing.conditions);
            if growing.conditions.is_empty() {
                break;
            } else if growing.estimate > best.estimate {
                best = growing.clone();
            }
        }
        // Early conditions were chosen without the later ones, so each is chosen again.
        for place in (0..best.conditions.len()).rev() {
            let mut others = best.conditions.clone();
            others.remove(place.min(others.len() - 1));
            let again = self.extended(&others);
            if again.estimate > best.estimate {
                best = again;
            }
        }
        best
    }

    /// [right, wrong] of one row.
    fn tally(&self, row: usize, strength: f64) -> [f64; 2] {
        let met = if strength < self.wanted[row] { strength } else { self.wanted[row] };
        [if met > self.covered[row] { met - self.covered[row] } else { 0.0 }, strength - met]
    }

    fn strength(&self, row: usize, conditions: &[(Term, usize)]) -> f64 {
        conditions.iter().fold(1.0, |strength: f64, &(term, level)| {
            let cell = self.table.row(row)[term.variable];
            let rank = cell.levels.iter().position(|&own| usize::from(own) == level);
            strength.min(match term.test {
                Some((test, _)) => f64::from((usize::from(cell.levels[0]) > level) == (test == Test::Above)),
                None => rank.map_or(0.0, |rank| cell.degrees[rank].into()),
            })
        })
    }

    /// `conditions` with the best further one; no conditions where none is left to add.
    fn extended(&self, conditions: &[(Term, usize)]) -> Candidate {
        let Self { base, table, .. } = self;
        let levels = table.columns.iter().fold(MAX_SETS, |most, column| most.max(column.cuts.len() + 1));
        let (mut tallies, mut all) = (vec![[0.0; 2]; levels * base.inputs], [0.0; 2]);
        for row in 0..self.wanted.len() {
            all = add(all, self.tally(row, 1.0));
            let strength = self.strength(row, conditions);
            let whole = self.tally(row, strength);
            if whole == [0.0; 2] {
                continue;
            }
            for (cell, tallies) in table.row(row).iter().zip(tallies.chunks_exact_mut(levels)) {
                for rank in 0..1 + usize::from(cell.degrees[1] > 0.0) {
                    let (sum, degree) =
                        (&mut tallies[usize::from(cell.levels[rank])], cell.degrees[rank].into());
                    *sum = add(*sum, if degree < strength { self.tally(row, degree) } else { whole });
                }
            }
        }
        let (prior, doubt) = (all[0] / (all[0] + all[1]), (self.wanted.len() as f64).sqrt());
        let (mut best, mut chosen) = (Candidate::default(), None);
        for (input, tallies) in tallies.chunks_exact(levels).enumerate() {
            let mut offer = |[right, wrong]: [f64; 2], level: usize, test: Option<(Test, f64)>| {
                let estimate = (right + doubt * prior) / (right + wrong + doubt);
                if right > 1e-6 && estimate > best.estimate {
                    (best.right, best.wrong, best.estimate) = (right, wrong, estimate);
                    chosen = Some((base.term(input, if test.is_some() { 0 } else { level }, test), level));
                }
            };
            let (total, mut below) = (tallies.iter().copied().fold([0.0; 2], add), [0.0; 2]);
            for (level, &cut) in table.columns[input].cuts.iter().enumerate() {
                below = add(below, tallies[level]);
                if below != total && below != [0.0; 2] {
                    offer(below, level, Some((Test::AtMost, cut)));
                    offer([total[0] - below[0], total[1] - below[1]], level, Some((Test::Above, cut)));
                }
            }
            if conditions.iter().all(|(term, _)| term.variable != input) {
                for (set, &sum) in tallies[..base.variables[input].sets.len()].iter().enumerate() {
                    offer(sum, set, None);
                }
            }
        }
        if let Some((term, level)) = chosen {
            let kind = |term: &Term| (term.variable, term.test.map(|(test, _)| test));
            best.conditions.extend(conditions.iter().filter(|(looser, _)| kind(looser) != kind(&term)));
            best.conditions.push((term, level));
        }
        best
    }
}
