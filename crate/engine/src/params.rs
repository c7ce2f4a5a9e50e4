//! Each parameter is declared once. The table checks options, and tells the page and the reference
//! what is allowed.

use crate::error::{Error, Result};
use crate::value::{Field, Value};

#[derive(Clone, Copy)]
enum Kind {
    Number(f64, f64),
    Whole(f64, f64),
    Choice(&'static [&'static str]),
    Flag,
    /// A list or record, which its model checks.
    Structured,
}

#[derive(Clone, Copy)]
enum Preset {
    /// The model chooses, or the feature is off.
    None,
    Number(f64),
    Text(&'static str),
    Flag(bool),
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    kind: Kind,
    preset: Preset,
    fixed: bool,
}

impl Param {
    const fn new(name: &'static str, kind: Kind, preset: Preset) -> Self {
        Self { name, kind, preset, fixed: false }
    }

    pub const fn number(name: &'static str, min: f64, max: f64) -> Self {
        Self::new(name, Kind::Number(min, max), Preset::None)
    }

    pub const fn whole(name: &'static str, min: u64, max: u64) -> Self {
        Self::new(name, Kind::Whole(min as f64, max as f64), Preset::None)
    }

    pub const fn choice(name: &'static str, allowed: &'static [&'static str]) -> Self {
        Self::new(name, Kind::Choice(allowed), Preset::None)
    }

    pub const fn flag(name: &'static str, default: bool) -> Self {
        Self::new(name, Kind::Flag, Preset::Flag(default))
    }

    pub const fn structured(name: &'static str) -> Self {
        Self::new(name, Kind::Structured, Preset::None)
    }

    pub const fn or(self, default: f64) -> Self {
        Self { preset: Preset::Number(default), ..self }
    }

    pub const fn or_text(self, default: &'static str) -> Self {
        Self { preset: Preset::Text(default), ..self }
    }

    /// Given to the constructor only; any other parameter may also change between steps.
    pub const fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    fn default_value(&self) -> Value {
        match self.preset {
            Preset::None => Value::Null,
            Preset::Number(number) => number.into(),
            Preset::Text(text) => text.into(),
            Preset::Flag(flag) => flag.into(),
        }
    }

    fn check(&self, field: Field) -> Result<()> {
        match self.kind {
            Kind::Number(min, max) => field.within(min, max).map(drop),
            Kind::Whole(min, max) => field.whole_within(min, max).map(drop),
            Kind::Choice(allowed) => field.choice(allowed).map(drop),
            Kind::Flag => field.flag().map(drop),
            Kind::Structured => Ok(()),
        }
    }

    fn describe(&self) -> Value {
        let entry = Value::record()
            .with("name", self.name)
            .with("default", self.default_value())
            .with("fixed", self.fixed);
        match self.kind {
            Kind::Number(min, max) => entry.with("kind", "number").with("min", min).with("max", max),
            Kind::Whole(min, max) => entry.with("kind", "whole").with("min", min).with("max", max),
            Kind::Choice(allowed) => entry.with("kind", "choice").with("allowed", allowed),
            Kind::Flag => entry.with("kind", "flag"),
            Kind::Structured => entry.with("kind", "structured"),
        }
    }
}

/// Checked values for a table of parameters, with the defaults filled in.
#[derive(Clone)]
pub struct Settings {
    params: Vec<&'static Param>,
    values: Value,
}

impl Settings {
    /// Where two tables name one parameter, the first has its way.
    pub fn new(tables: &[&'static [Param]], options: &Value) -> Result<Self> {
        let mut settings = Self { params: Vec::new(), values: Value::record() };
        for param in tables.iter().copied().flatten() {
            if settings.params.iter().all(|known| known.name != param.name) {
                settings.params.push(param);
                settings.values.set(param.name, param.default_value());
            }
        }
        settings.assign(options, true)?;
        Ok(settings)
    }

    /// These settings with `options` laid over them. Null brings a default back.
    pub fn updated(&self, options: &Value) -> Result<Self> {
        let mut next = self.clone();
        next.assign(options, false)?;
        Ok(next)
    }

    fn assign(&mut self, options: &Value, constructing: bool) -> Result<()> {
        let names: Vec<&str> = self.params.iter().map(|param| param.name).collect();
        options.named("options").only(&names)?;
        let Value::Record(entries) = options else { return Ok(()) };
        for (name, value) in entries {
            let Some(param) = self.params.iter().find(|param| param.name == name) else { continue };
            if param.fixed && !constructing {
                return Err(Error::new("fixed-option").with("field", param.name));
            }
            let checked = match value.named(name).given() {
                Some(field) => param.check(field).map(|()| value.clone())?,
                None => param.default_value(),
            };
            self.values.set(param.name, checked);
        }
        Ok(())
    }

    /// Whether `updated` would accept this option and change nothing.
    pub fn repeats(&self, name: &str, value: &Value) -> bool {
        self.params.iter().any(|param| param.name == name && !param.fixed)
            && self.values.get(name).value == value
    }

    /// Drops a value that has done its work and is too large to carry.
    pub fn forget(&mut self, name: &'static str) {
        if self.get(name).given().is_some() {
            self.values.set(name, Value::Null);
        }
    }

    pub fn values(&self) -> &Value {
        &self.values
    }

    pub fn get(&self, name: &'static str) -> Field<'_> {
        self.values.get(name)
    }

    /// `None` where the user gave nothing and the table has no default.
    pub fn maybe(&self, name: &'static str) -> Option<f64> {
        self.get(name).given().and_then(|field| field.number().ok())
    }

    /// Zero where `maybe` gives `None`.
    pub fn number(&self, name: &'static str) -> f64 {
        self.maybe(name).unwrap_or(0.0)
    }

    pub fn count(&self, name: &'static str) -> usize {
        self.number(name) as usize
    }

    pub fn flag(&self, name: &'static str) -> bool {
        matches!(self.get(name).value, Value::Flag(true))
    }

    /// Empty where the user gave nothing and the table has no default.
    pub fn text(&self, name: &'static str) -> &str {
        self.get(name).given().and_then(|field| field.text().ok()).unwrap_or("")
    }

    pub fn seed(&self) -> u64 {
        self.number("seed") as u64
    }

    pub fn describe(&self) -> Value {
        Value::list(self.params.iter().map(|param| param.describe()))
    }
}

pub const SEED: Param = Param::whole("seed", 0, (1 << 53) - 1).or(1.0).fixed();
pub const EPOCHS: Param = Param::whole("epochs", 0, 1_000_000_000);
