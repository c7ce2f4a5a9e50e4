//! Reasoning about one case or one decision table, at once or a step at a time.

use super::base::RuleBase;
use super::chaining::Reasoner;
use super::learner::{Learner, Method};
use super::model::MAX_OUTPUTS;
use super::naming::blank;
use super::rough::{Decisions, MAX_ROWS, check_size, without};
use super::table::Table;
use crate::data::pipeline;
use crate::prelude::*;
use crate::process::Measures;
use std::rc::Rc;

/// `{ base, row, fuzzy }`, as far as `steps` rules; and how many steps there are.
pub fn consult(question: &Value, steps: usize) -> Result<(Value, usize)> {
    let base = RuleBase::read(question.get("base"), question.get("fuzzy").flag_or(false)?)?;
    let row = question.get("row").exactly(base.inputs)?;
    Ok((Reasoner::new(&base).explain(row, steps), base.rules.len()))
}

/// `{ table, attributes }`, as far as `steps` attempts to drop an attribute; and how many there are.
/// The blocks, approximations and rules are those of the attributes still kept.
pub fn reduce(question: &Value, steps: usize) -> Result<(Value, usize)> {
    let rows = pipeline::rows(question.get("table").value, &Dataset::default())?;
    let (classes, width) = (rows.columns.classes.len(), rows.inputs.columns);
    check_size(&rows.inputs)?;
    Error::check_limit("classes", classes, MAX_OUTPUTS)?;
    let Teacher::Classes(labels) = rows.teacher else { return Err(Error::new("needs-labels")) };
    let mut data = Samples::labelled(rows.inputs, labels, classes, Scaling::default())?;
    data.columns = rows.columns;
    let mut base = blank(&data, false, 0, 0)?;
    let table = Rc::new(Table::new(&base, &data.inputs, &data.targets, MAX_ROWS)?);
    let chosen = question.get("attributes").given().map(|chosen| chosen.wholes(0, width - 1)).transpose()?;
    let all: Vec<usize> =
        (0..width).filter(|at| chosen.as_ref().is_none_or(|chosen| chosen.contains(at))).collect();
    let (decisions, mut kept) = (Decisions { table: &table, classes: &data.classes }, all.clone());
    let (certain, mut core, mut trials) = (decisions.certain_rows(&all), all.clone(), Vec::new());
    core.retain(|&attribute| decisions.certain_rows(&without(&all, attribute)) < certain);
    for trial in decisions.reduce(&mut kept, steps) {
        let entry = Value::record().with("attribute", trial.attribute).with("certain", trial.certain);
        trials.push(entry.with("dropped", trial.dropped));
    }
    let mut learner = Learner::new(&base, table.clone(), Method::Rough(kept.clone()), &data)?;
    while let Some((rule, _)) = learner.next_rule(&base, &data) {
        base.check_room_for(&rule)?;
        base.rules.push(rule);
    }
    let answer = decisions.approximate(&kept).with("certain", certain).with("core", &core[..]);
    Ok((answer.with("kept", &kept[..]).with("steps", trials).with("base", base.write()), all.len()))
}

type Reason = fn(&Value, usize) -> Result<(Value, usize)>;

/// A tool, taken one step further each time.
#[derive(Clone)]
struct Reasoning {
    reason: Reason,
    question: Rc<Value>,
    taken: usize,
    total: usize,
}

pub fn stepwise(reason: Reason, settings: &Settings) -> Result<Box<dyn Process>> {
    let question = Rc::new(settings.values().clone());
    Ok(Box::new(Reasoning { reason, taken: 0, total: reason(&question, 0)?.1, question }))
}

impl Process for Reasoning {
    fn step(&mut self) -> Result<Step> {
        let moves = self.taken < self.total;
        self.taken += usize::from(moves);
        Ok(Step::new(moves).stop_if(self.taken == self.total, Stop::Goal))
    }

    fn measure(&mut self) -> Measures {
        [None; 3]
    }

    fn inspect(&self) -> Value {
        (self.reason)(&self.question, self.taken).ok().map(|(answer, _)| answer).into()
    }
}
