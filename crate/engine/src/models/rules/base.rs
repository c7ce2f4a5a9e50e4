//! A rule base: named variables, and IF–THEN rules about them.
//!
//! Whatever can hold to a degree has a slot: a plain variable has one, and a variable with fuzzy sets has
//! one for each set.

use super::sets::Set;
use crate::prelude::*;
use std::ops::Range;

pub const MAX_RULES: usize = 1000;
pub const MAX_CONDITIONS: usize = 20_000;
pub const MAX_VARIABLES: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Above,
    AtMost,
    AtLeast,
    Below,
    Equal,
}

pub const TESTS: [Test; 5] = [Test::Above, Test::AtMost, Test::AtLeast, Test::Below, Test::Equal];
pub const TEST_SIGNS: [&str; 5] = [">", "<=", ">=", "<", "="];

#[derive(Clone, Default)]
pub struct Variable {
    pub name: String,
    pub sets: Vec<Set>,
    /// An output's answer when no rule speaks.
    pub otherwise: Option<f64>,
    pub first_slot: usize,
}

impl Variable {
    pub fn slots(&self) -> Range<usize> {
        self.first_slot..self.first_slot + self.sets.len().max(1)
    }
}

/// A condition, or a conclusion.
#[derive(Clone, Copy, PartialEq)]
pub struct Term {
    pub variable: usize,
    pub slot: usize,
    /// Compares an input's value, and leaves the slot aside.
    pub test: Option<(Test, f64)>,
    pub negated: bool,
}

impl Term {
    pub fn passes(&self, row: &[f64]) -> Option<bool> {
        self.test.map(|(test, limit)| {
            let value = row[self.variable];
            match test {
                Test::Above => value > limit,
                Test::AtMost => value <= limit,
                Test::AtLeast => value >= limit,
                Test::Below => value < limit,
                Test::Equal => value == limit,
            }
        })
    }
}

#[derive(Clone)]
pub struct Rule {
    pub conditions: Vec<Term>,
    /// The conditions are joined by OR, not AND.
    pub any: bool,
    pub conclusion: Term,
    pub certainty: f64,
}

#[derive(Clone, Default)]
pub struct RuleBase {
    /// Degrees run from 0 to 1 and combine by max. Else they are certainty factors, from −1 to 1.
    pub fuzzy: bool,
    /// The inputs come first.
    pub variables: Vec<Variable>,
    pub inputs: usize,
    pub outputs: Vec<usize>,
    pub rules: Vec<Rule>,
}

impl RuleBase {
    pub fn slot_count(&self) -> usize {
        self.variables.last().map_or(0, |last| last.slots().end)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    /// Gives its position.
    pub fn add(&mut self, variable: Variable) -> Result<usize> {
        Error::check_limit("names", self.variables.len() + 1, MAX_VARIABLES)?;
        if self.find(&variable.name).is_some() {
            return Err(Error::new("repeated-name").with("name", variable.name));
        }
        self.variables.push(Variable { first_slot: self.slot_count(), ..variable });
        Ok(self.variables.len() - 1)
    }

    pub fn term(&self, variable: usize, set: usize, test: Option<(Test, f64)>) -> Term {
        Term { variable, slot: self.variables[variable].first_slot + set, test, negated: false }
    }

    /// Whatever a rule can conclude about an output.
    pub fn conclusions(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        for &output in &self.outputs {
            terms.extend((0..self.variables[output].slots().len()).map(|set| self.term(output, set, None)));
        }
        terms
    }

    pub fn check_room_for(&self, rule: &Rule) -> Result<()> {
        Error::check_limit("rules", self.rules.len() + 1, MAX_RULES)?;
        let conditions: usize = self.rules.iter().map(|rule| rule.conditions.len()).sum();
        Error::check_limit("conditions", conditions + rule.conditions.len(), MAX_CONDITIONS)
    }
}
