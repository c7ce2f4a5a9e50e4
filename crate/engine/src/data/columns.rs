//! The names of a table's columns and classes.

use super::MAX_CLASSES;
use crate::error::{Error, Result};
use crate::value::{Field, Value};

/// What the labels were before they became text, so that `classify` can give them back as they came.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LabelKind {
    #[default]
    Text,
    Number,
    Flag,
}

const LABEL_KINDS: [&str; 3] = ["string", "number", "boolean"];

/// A column of words. It became one 0/1 input for each of its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextInput {
    pub name: String,
    pub values: Vec<String>,
}

impl TextInput {
    pub fn name_for(&self, value: &str) -> String {
        [&self.name, "=", value].concat()
    }
}

/// A column of the table that gave inputs. It has no `values` if it holds numbers.
pub struct Source<'a> {
    pub name: &'a str,
    pub values: &'a [String],
}

/// What a trained network remembers of its table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Columns {
    /// Empty where the columns have no names; they are then matched by position.
    pub input_names: Vec<String>,
    pub target_names: Vec<String>,
    /// Sorted: as numbers if all are numbers, else by code point.
    pub classes: Vec<String>,
    pub label_kind: LabelKind,
    pub text_inputs: Vec<TextInput>,
}

impl Columns {
    /// What stands in for the name of an input that has none.
    pub fn unnamed(place: usize) -> String {
        ["x", &(place + 1).to_string()].concat()
    }

    /// False where the only names are stand-ins, which a text column needs.
    pub fn has_names(&self) -> bool {
        let is_own = |(place, source): (usize, &Source)| source.name != Self::unnamed(place);
        !self.input_names.is_empty()
            && (!self.target_names.is_empty() || self.sources().iter().enumerate().any(is_own))
    }

    pub fn sources(&self) -> Vec<Source<'_>> {
        let (mut sources, mut texts, mut at) = (Vec::new(), &self.text_inputs[..], 0);
        while let Some(name) = self.input_names.get(at) {
            let mut source = Source { name, values: &[] };
            if let [text, later @ ..] = texts
                && text.values.first().is_some_and(|value| text.name_for(value) == *name)
            {
                (source, texts) = (Source { name: &text.name, values: &text.values }, later);
            }
            at += source.values.len().max(1);
            sources.push(source);
        }
        sources
    }

    pub fn save(&self) -> Value {
        let text_input =
            |text: &TextInput| Value::record().with("name", &*text.name).with("values", &text.values[..]);
        Value::record()
            .with("inputNames", &self.input_names[..])
            .with("targetNames", &self.target_names[..])
            .with("classes", &self.classes[..])
            .with("labelKind", LABEL_KINDS[self.label_kind as usize])
            .with("textInputs", Value::list(self.text_inputs.iter().map(text_input)))
    }

    pub fn load(saved: Field) -> Result<Self> {
        let texts = |name| saved.get(name).given().map_or(Ok(Vec::new()), Field::texts);
        let kind = saved.get("labelKind").given().map_or(Ok(0), |kind| kind.choice(&LABEL_KINDS))?;
        let classes = texts("classes")?;
        Error::check_limit("classes", classes.len(), MAX_CLASSES)?;
        let mut text_inputs = Vec::new();
        for text in saved.get("textInputs").given().map_or(Ok(Vec::new()), Field::items)? {
            text_inputs.push(TextInput {
                name: text.get("name").text()?.into(),
                values: text.get("values").texts()?,
            });
        }
        Ok(Self {
            text_inputs,
            input_names: texts("inputNames")?,
            target_names: texts("targetNames")?,
            classes,
            label_kind: [LabelKind::Text, LabelKind::Number, LabelKind::Flag][kind],
        })
    }
}
