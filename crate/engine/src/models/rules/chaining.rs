//! Forward chaining, with certainty factors or fuzzy degrees.
//!
//! A premise holds as far as its weakest condition (AND) or its strongest (OR), and gives its conclusion
//! premise × CF. Fuzzy evidence combines by max. Certainty factors follow MYCIN: a rule needs a premise
//! above 0.2, and a and b make a + b − ab if both are for, a + b + ab if both are against, and else
//! (a + b) / (1 − min(|a|, |b|)).
//!
//! A rule is tried once, after the rules that it depends on. In a circle the first rule that can fire goes
//! first, and a condition that rests on the rule's own conclusion counts as unknown.

use super::base::{Rule, RuleBase, Term};
use super::sets::{centroid, fuzzify, span, union};
use crate::prelude::*;
use crate::statistics::sorted_positions;

const LEAST_PREMISE: f64 = 0.2;

fn combine(a: f64, b: f64) -> f64 {
    let weaker = a.abs().min(b.abs());
    match (a < 0.0, b < 0.0) {
        (false, false) => a + b * (1.0 - a),
        (true, true) => a + b * (1.0 + a),
        _ if weaker == 1.0 => 0.0,
        _ => (a + b) / (1.0 - weaker),
    }
}

/// Runs one rule base on one case after another.
pub struct Reasoner<'a> {
    base: &'a RuleBase,
    /// The rules that conclude each slot.
    sources: Vec<Vec<usize>>,
    /// How many slots each rule's conclusion depends on; the rules of one circle have the same.
    depths: Vec<usize>,
    in_circle: Vec<bool>,
    order: Vec<usize>,
    fired: Vec<bool>,
    row: &'a [f64],
    /// The degree of each slot.
    degrees: Vec<f64>,
}

impl<'a> Reasoner<'a> {
    pub fn new(base: &'a RuleBase) -> Self {
        let count = base.rules.len();
        let mut reasoner = Self {
            base,
            sources: vec![Vec::new(); base.slot_count()],
            depths: Vec::new(),
            in_circle: Vec::new(),
            order: Vec::new(),
            fired: vec![true; count],
            row: &[],
            degrees: vec![0.0; base.slot_count()],
        };
        for (index, rule) in base.rules.iter().enumerate() {
            reasoner.sources[rule.conclusion.slot].push(index);
        }
        let mut depth_of_slot = vec![0; base.slot_count()];
        for rule in &base.rules {
            let depth = &mut depth_of_slot[rule.conclusion.slot];
            if *depth == 0 {
                *depth = reasoner.grounds(&[rule.conclusion]).iter().filter(|&&ground| ground).count();
            }
            reasoner.depths.push(*depth);
            reasoner.in_circle.push(reasoner.grounds(&rule.conditions)[rule.conclusion.slot]);
        }
        let key = |rule: usize| 2 * reasoner.depths[rule] + usize::from(reasoner.in_circle[rule]);
        reasoner.order = sorted_positions(count, &|a, b| key(a).cmp(&key(b)));
        reasoner
    }

    /// Marks the concluded slots that `terms` rest on through the rules that have fired, their own included.
    fn grounds(&self, terms: &[Term]) -> Vec<bool> {
        let (mut marked, mut waiting) = (vec![false; self.sources.len()], terms.to_vec());
        while let Some(Term { slot, test, .. }) = waiting.pop() {
            if test.is_none() && !marked[slot] && !self.sources[slot].is_empty() {
                marked[slot] = true;
                for &rule in self.sources[slot].iter().filter(|&&rule| self.fired[rule]) {
                    waiting.extend_from_slice(&self.base.rules[rule].conditions);
                }
            }
        }
        marked
    }

    fn is_circular(&self, rule: usize, term: &Term) -> bool {
        self.in_circle[rule] && self.grounds(&[*term])[self.base.rules[rule].conclusion.slot]
    }

    fn degree(&self, rule: usize, term: &Term) -> f64 {
        let falsehood = if self.base.fuzzy { 0.0 } else { -1.0 };
        let degree = match term.passes(self.row) {
            Some(passes) => return if passes != term.negated { 1.0 } else { falsehood },
            None => self.degrees[term.slot],
        };
        let degree = match term.negated {
            false => degree,
            true if self.base.fuzzy || !self.base.variables[term.variable].sets.is_empty() => 1.0 - degree,
            true => -degree,
        };
        if degree > 0.0 && self.is_circular(rule, term) { 0.0 } else { degree }
    }

    /// The premise, and whether it is enough to fire.
    fn premise(&self, rule: usize) -> (f64, bool) {
        let Rule { conditions, any, .. } = &self.base.rules[rule];
        let mut premise: f64 = if *any { -1.0 } else { 1.0 };
        for term in conditions {
            let degree = self.degree(rule, term);
            if (degree > premise) == *any {
                premise = degree;
            }
        }
        (premise, premise > if self.base.fuzzy { 0.0 } else { LEAST_PREMISE })
    }

    /// Tries the first `steps` rules on a case, and describes each in `trace` if there is one.
    pub fn run(&mut self, row: &'a [f64], steps: usize, mut trace: Option<&mut Vec<Value>>) {
        let (base, mut order) = (self.base, self.order.clone());
        self.row = row;
        self.fired.fill(false);
        self.degrees.fill(0.0);
        for (variable, &value) in base.variables.iter().zip(row) {
            self.degrees[variable.first_slot] = value.clamp(if base.fuzzy { 0.0 } else { -1.0 }, 1.0);
            fuzzify(&variable.sets, value, &mut self.degrees[variable.slots()]);
        }
        for place in 0..order.len().min(steps) {
            let next = order[place];
            if self.in_circle[next] {
                let mut circle =
                    order[place..].iter().take_while(|&&rule| self.depths[rule] == self.depths[next]);
                let ready = circle.position(|&rule| self.premise(rule).1);
                order.swap(place, place + ready.unwrap_or(0));
            }
            let (index, rule) = (order[place], &base.rules[order[place]]);
            let ((premise, fires), before) = (self.premise(index), self.degrees[rule.conclusion.slot]);
            let evidence = if fires { premise * rule.certainty } else { 0.0 };
            let after = if base.fuzzy { before.max(evidence) } else { combine(before, evidence) };
            if let Some(trace) = &mut trace {
                let tried = self.describe(index, fires).with("premise", premise).with("evidence", evidence);
                trace.push(tried.with("before", before).with("after", after));
            }
            (self.degrees[rule.conclusion.slot], self.fired[index]) = (after, fires);
        }
    }

    fn describe(&self, index: usize, fires: bool) -> Value {
        let rule = &self.base.rules[index];
        let circular = || rule.conditions.iter().any(|term| self.is_circular(index, term));
        let outcome = ["unmet", "circular", "fired"][if fires { 2 } else { usize::from(circular()) }];
        let degrees: Vec<f64> = rule.conditions.iter().map(|term| self.degree(index, term)).collect();
        self.base.write_rule(rule).with("rule", index).with("outcome", outcome).with("degrees", degrees)
    }

    /// Whether no output has any degree, so that the plain ones answer with their `otherwise`.
    fn is_silent(&self) -> bool {
        self.base.outputs.iter().all(|&output| self.degrees[self.base.variables[output].first_slot] == 0.0)
    }

    /// A plain output's degree, or the centroid of its sets. `None` where no rule speaks.
    fn concluded(&self, output: usize, silent: bool) -> Option<f64> {
        let variable = &self.base.variables[output];
        if variable.sets.is_empty() {
            return (!silent).then_some(self.degrees[variable.first_slot]);
        }
        centroid(&union(&variable.sets, &self.degrees[variable.slots()])).map(|(centre, _)| centre)
    }

    pub fn answer(&self, answers: &mut [f64]) {
        let silent = self.is_silent();
        for (answer, &output) in answers.iter_mut().zip(&self.base.outputs) {
            let variable = &self.base.variables[output];
            *answer = self.concluded(output, silent).or(variable.otherwise).unwrap_or_else(|| {
                let (low, high) = span(&variable.sets);
                if low < high { low / 2.0 + high / 2.0 } else { 0.0 }
            });
        }
    }

    /// The rules tried on a case, what became of every variable, and the answers.
    pub fn explain(&mut self, row: &'a [f64], steps: usize) -> Value {
        let (mut trace, mut variables, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        self.run(row, steps, Some(&mut trace));
        for (index, variable) in self.base.variables.iter().enumerate() {
            let entry = Value::record().with("name", &*variable.name).with("given", row.get(index).copied());
            variables.push(entry.with("degrees", &self.degrees[variable.slots()]));
        }
        let mut answers = vec![0.0; self.base.outputs.len()];
        self.answer(&mut answers);
        for (&output, answer) in self.base.outputs.iter().zip(answers) {
            let variable = &self.base.variables[output];
            let shape = union(&variable.sets, &self.degrees[variable.slots()]);
            outputs.push(
                Value::record()
                    .with("name", &*variable.name)
                    .with("value", answer)
                    .with("concluded", self.concluded(output, self.is_silent()).is_some())
                    .with("area", centroid(&shape).map(|(_, area)| area))
                    .with("shape", &Matrix::from_cells(2, shape)),
            );
        }
        Value::record().with("steps", trace).with("variables", variables).with("outputs", outputs)
    }
}
