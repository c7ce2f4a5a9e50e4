//! The models `rules` and `fuzzy`: a rule base that is given, learnt, or both.

use super::base::{MAX_RULES, RuleBase};
use super::chaining::Reasoner;
use super::learner::{Learner, Method};
use super::naming::{blank, matched};
use super::table::Table;
use crate::prelude::*;
use crate::process::unknown_call;
use std::rc::Rc;

const MAX_CELLS: usize = 5_000_000;
pub const MAX_OUTPUTS: usize = 100;

#[derive(Clone, Default)]
pub struct RuleModel {
    /// Has no inputs until it is sized.
    base: RuleBase,
    learner: Option<Learner>,
    default_rules: usize,
    /// The cover of the rule learnt last.
    last: Option<[f64; 3]>,
}

impl RuleModel {
    pub fn create(fuzzy: bool) -> Result<Box<dyn Model>> {
        Ok(Box::new(Self { base: RuleBase { fuzzy, ..RuleBase::default() }, ..Self::default() }))
    }
}

impl Model for RuleModel {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        Error::check_limit("cells", data.inputs.cells.len(), MAX_CELLS)?;
        Error::check_limit("inputs", data.inputs.columns, 2000)?;
        Error::check_limit(
            if data.class_count > 0 { "classes" } else { "targets" },
            data.targets.columns,
            MAX_OUTPUTS,
        )?;
        let count = |name, default| settings.maybe(name).map_or(default, |count| count as usize);
        let (fuzzy, labelled) = (self.base.fuzzy, data.class_count > 0);
        self.base = if self.base.inputs > 0 {
            matched(&self.base, data)?
        } else {
            let input_sets =
                if labelled || data.inputs.columns > 2 { 5 } else { 19 - 6 * data.inputs.columns };
            blank(data, fuzzy, if fuzzy { count("sets", input_sets) } else { 0 }, count("outputSets", 7))?
        };
        let rough = settings.text("method") == "rough";
        let levels = count("levels", if rough { 3 } else { 64 });
        let table = Table::new(&self.base, &data.inputs, &data.targets, levels)?;
        self.default_rules = MAX_RULES;
        let method = match settings.text("method") {
            "rough" => Method::Rough(Learner::reduct(&table, data)?),
            "wang-mendel" => Method::WangMendel,
            _ => {
                self.default_rules = table.conclusions.len() * if labelled { 3 } else { 20 };
                Method::Covering(settings.count("conditions"), vec![None; table.conclusions.len()])
            }
        };
        self.learner = Some(Learner::new(&self.base, Rc::new(table), method, data)?);
        Ok(())
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        let learner = self.learner.as_mut().ok_or_else(|| Error::new("untrained"))?;
        let Some((rule, cover)) = learner.next_rule(&self.base, data) else {
            return Ok(Step::new(false).stop_if(true, Stop::Goal));
        };
        let fits = self.base.check_room_for(&rule).is_ok();
        if fits {
            self.base.rules.push(rule);
            self.last = Some(cover);
        }
        Ok(Step::new(fits).stop_if(!fits, Stop::Stalled))
    }

    fn loss(&mut self, data: &Samples) -> Result<f64> {
        if data.class_count > 0 {
            return Ok(data.error_rate(&self.classify(&data.inputs)?));
        }
        Ok(data.mean_squared_error(&self.predict(&data.inputs)?))
    }

    fn default_epochs(&self, _: &Samples) -> u64 {
        self.default_rules.max(20) as u64
    }

    fn input_count(&self) -> Option<usize> {
        Some(self.base.inputs).filter(|&count| count > 0)
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        if self.base.outputs.is_empty() {
            return Err(Error::new("no-outputs"));
        }
        let mut answers = Matrix::zeros(inputs.rows, self.base.outputs.len())?;
        let mut reasoner = Reasoner::new(&self.base);
        for (index, row) in inputs.iter_rows().enumerate() {
            reasoner.run(row, usize::MAX, None);
            reasoner.answer(answers.row_mut(index));
        }
        Ok(answers)
    }

    fn inspect(&self) -> Value {
        let Some(([right, new, wrong], rule)) = self.last.zip(self.base.rules.last()) else {
            return Value::Null;
        };
        let learnt =
            Value::record().with("rule", self.base.write_rule(rule)).with("index", self.base.rules.len() - 1);
        learnt.with("right", right).with("newlyCovered", new).with("wrong", wrong)
    }

    fn weights(&self) -> Value {
        self.input_count().map(|_| self.base.write()).into()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        *self = Self { base: RuleBase::read(weights, self.base.fuzzy)?, ..Self::default() };
        Ok(())
    }

    fn save(&self) -> Value {
        Value::record().with("weights", self.weights())
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        saved.get("weights").given().map_or(Ok(()), |weights| self.set_weights(weights))
    }

    fn query(&mut self, name: &str, arguments: &Value, context: &Context) -> Result<Value> {
        let inputs = self.input_count().ok_or_else(|| Error::new("untrained"));
        let base = self.base.unscaled(context.scaling);
        match name {
            "rules" => inputs.map(|_| base.write()),
            "explain" => Ok(Reasoner::new(&base).explain(arguments.get("row").exactly(inputs?)?, usize::MAX)),
            _ => Err(unknown_call(name)),
        }
    }
}
