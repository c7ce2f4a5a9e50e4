//! A rule base as the user gives and gets it: `{ inputs, outputs, rules }`, with everything called by name.

use super::base::{Rule, RuleBase, TEST_SIGNS, TESTS, Term, Variable};
use super::sets::{MAX_SETS, Set};
use crate::prelude::*;

/// A name may stand alone for `{ name }`.
fn name_of(source: Field<'_>) -> Result<&str> {
    source.text().or_else(|_| source.get("name").text())
}

fn check_keys(source: Field, keys: &[&str]) -> Result<()> {
    if source.text().is_ok() { Ok(()) } else { source.only(keys).map(drop) }
}

fn list(source: Field) -> Result<Vec<Field>> {
    source.given().map_or(Ok(Vec::new()), Field::items)
}

fn read_variable(source: Field) -> Result<Variable> {
    check_keys(source, &["name", "sets", "otherwise"])?;
    let otherwise = source.get("otherwise").given().map(Field::number).transpose()?;
    let mut variable = Variable { name: name_of(source)?.into(), otherwise, ..Variable::default() };
    for set in list(source.get("sets"))? {
        let set = Set::read(set)?;
        Error::check_limit("sets", variable.sets.len() + 1, MAX_SETS)?;
        if variable.sets.iter().any(|known| known.name == set.name) {
            return Err(Error::new("repeated-name").with("name", set.name));
        }
        variable.sets.push(set);
    }
    Ok(variable)
}

pub fn write_variable(variable: &Variable) -> Value {
    let mut written = Value::record().with("name", &*variable.name);
    if !variable.sets.is_empty() {
        let set = |set: &Set| Value::record().with("name", &*set.name).with("points", &set.points[..]);
        written.set("sets", Value::list(variable.sets.iter().map(set)));
    }
    if let Some(otherwise) = variable.otherwise {
        written.set("otherwise", otherwise.into());
    }
    written
}

impl RuleBase {
    /// Without `outputs`, they are the conclusions that no rule asks about.
    pub fn read(source: Field, fuzzy: bool) -> Result<Self> {
        source.only(&["inputs", "outputs", "rules"])?;
        let mut base = Self { fuzzy, ..Self::default() };
        for input in source.get("inputs").items()? {
            base.inputs = base.add(read_variable(input)?)? + 1;
        }
        source.get("inputs").check_length(base.inputs, base.inputs.max(1))?;
        for output in list(source.get("outputs"))? {
            let output = base.add(read_variable(output)?)?;
            base.outputs.push(output);
        }
        let rules = list(source.get("rules"))?;
        Error::check_limit("rules", rules.len(), super::base::MAX_RULES)?;
        for rule in &rules {
            if let Some(name) = name_of(rule.get("then")).ok().filter(|name| base.find(name).is_none()) {
                base.add(Variable { name: name.into(), ..Variable::default() })?;
            }
        }
        for (index, &rule) in rules.iter().enumerate() {
            let at_rule = |cause: Error| Error::new("bad-rule").with("rule", index + 1).with("cause", cause);
            let rule = base.read_rule(rule).map_err(at_rule)?;
            base.check_room_for(&rule)?;
            base.rules.push(rule);
        }
        if base.outputs.is_empty() {
            let mut asked = vec![false; base.variables.len()];
            base.rules.iter().flat_map(|rule| &rule.conditions).for_each(|term| asked[term.variable] = true);
            base.outputs.extend((base.inputs..asked.len()).filter(|&variable| !asked[variable]));
        }
        Ok(base)
    }

    fn read_rule(&self, source: Field) -> Result<Rule> {
        source.only(&["if", "any", "then", "cf"])?;
        let mut conditions = Vec::new();
        for condition in source.get("if").items()? {
            conditions.push(self.read_term(condition, &["name", "is", "test", "value", "not"])?);
        }
        let least = if self.fuzzy { 0.0 } else { -1.0 };
        Ok(Rule {
            conditions,
            any: source.get("any").flag_or(false)?,
            conclusion: self.read_term(source.get("then"), &["name", "is"])?,
            certainty: source.get("cf").given().map_or(Ok(1.0), |certainty| certainty.within(least, 1.0))?,
        })
    }

    fn read_term(&self, source: Field, keys: &[&str]) -> Result<Term> {
        check_keys(source, keys)?;
        let name = name_of(source)?;
        let Some(variable) = self.find(name) else {
            let known = Value::list(self.variables.iter().map(|variable| &*variable.name));
            return Err(Error::new("unknown-name").with("name", name).with("allowed", known));
        };
        let (sets, is) = (&self.variables[variable].sets, source.get("is"));
        let mut term = self.term(variable, 0, None);
        term.negated = source.get("not").flag_or(false)?;
        if source.get("test").given().or(source.get("value").given()).is_some() {
            if variable >= self.inputs {
                return Err(Error::new("not-measured").with("name", name));
            }
            term.test = Some((TESTS[source.get("test").choice(&TEST_SIGNS)?], source.get("value").number()?));
        } else if sets.is_empty() && is.given().is_some() {
            return Err(Error::new("no-sets").with("name", name));
        } else if !sets.is_empty() {
            term.slot +=
                is.value.named(name).choice(&sets.iter().map(|set| &*set.name).collect::<Vec<_>>())?;
        }
        Ok(term)
    }

    pub fn write_term(&self, term: &Term) -> Value {
        let variable = &self.variables[term.variable];
        let mut written = Value::record().with("name", &*variable.name);
        if let Some((test, value)) = term.test {
            written = written.with("test", TEST_SIGNS[test as usize]).with("value", value);
        } else if let Some(set) = variable.sets.get(term.slot - variable.first_slot) {
            written = written.with("is", &*set.name);
        }
        if term.negated { written.with("not", true) } else { written }
    }

    pub fn write_rule(&self, rule: &Rule) -> Value {
        let written = Value::record()
            .with("if", Value::list(rule.conditions.iter().map(|term| self.write_term(term))))
            .with("then", self.write_term(&rule.conclusion))
            .with("cf", rule.certainty);
        if rule.any { written.with("any", true) } else { written }
    }

    pub fn write_rules(&self) -> Value {
        Value::list(self.rules.iter().map(|rule| self.write_rule(rule)))
    }

    pub fn write(&self) -> Value {
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        inputs.extend(self.variables[..self.inputs].iter().map(write_variable));
        outputs.extend(self.outputs.iter().map(|&output| write_variable(&self.variables[output])));
        Value::record().with("inputs", inputs).with("outputs", outputs).with("rules", self.write_rules())
    }

    /// The same rules, for values in the user's units.
    pub fn unscaled(&self, scaling: &Scaling) -> Self {
        let mut base = self.clone();
        for (index, variable) in base.variables.iter_mut().enumerate() {
            let output = self.outputs.iter().position(|&output| output == index);
            let (scaler, column) =
                output.map_or((&scaling.inputs, index), |output| (&scaling.targets, output));
            let points = variable.sets.iter_mut().flat_map(|set| &mut set.points);
            for point in points.chain(&mut variable.otherwise) {
                *point = *point * scaler.unit(column) + scaler.offset(column);
            }
        }
        for term in base.rules.iter_mut().flat_map(|rule| &mut rule.conditions) {
            if let Some((_, limit)) = &mut term.test {
                *limit = *limit * scaling.inputs.unit(term.variable) + scaling.inputs.offset(term.variable);
            }
        }
        base
    }
}
