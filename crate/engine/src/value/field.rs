//! Checked reading of a value. Every refusal names the field, the value and what is allowed.

use super::Value;
use crate::error::{Error, Result};
use crate::matrix::Matrix;

static NULL: Value = Value::Null;
/// Past this a double no longer holds every whole number.
const LARGEST_WHOLE: f64 = 9_007_199_254_740_991.0;

#[derive(Clone, Copy)]
pub struct Field<'a> {
    name: &'a str,
    pub value: &'a Value,
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str, value: &'a Value) -> Self {
        Self { name, value }
    }

    /// An error that already names this field and shows its value.
    #[cold]
    pub fn refuse(self, code: &'static str) -> Error {
        Error::new(code).with("field", self.name).with("value", self.value.clone())
    }

    pub fn get(self, name: &'a str) -> Self {
        let Value::Record(entries) = self.value else { return Self::new(name, &NULL) };
        Self::new(name, entries.iter().find(|(key, _)| key == name).map_or(&NULL, |(_, value)| value))
    }

    /// `None` where the field is absent or null.
    pub fn given(self) -> Option<Self> {
        (!matches!(self.value, Value::Null)).then_some(self)
    }

    /// Refuses anything but a record, or null, whose names are all `known`.
    pub fn only(self, known: &[&str]) -> Result<Self> {
        match self.value {
            Value::Null => Ok(self),
            Value::Record(entries) => match entries.iter().find(|(key, _)| !known.contains(&key.as_ref())) {
                Some((key, _)) => {
                    Err(Error::new("unknown-option").with("field", key.as_ref()).with("allowed", known))
                }
                None => Ok(self),
            },
            _ => Err(self.refuse("not-record")),
        }
    }

    /// A finite number.
    pub fn number(self) -> Result<f64> {
        match self.value {
            Value::Number(number) if number.is_finite() => Ok(*number),
            _ => Err(self.refuse("not-number")),
        }
    }

    pub fn within(self, min: f64, max: f64) -> Result<f64> {
        match self.value {
            Value::Number(number) if (min..=max).contains(number) => Ok(*number),
            _ => Err(self.refuse("out-of-range").with("min", min).with("max", max)),
        }
    }

    pub fn whole_within(self, min: f64, max: f64) -> Result<f64> {
        match self.value {
            Value::Number(number) if (min..=max).contains(number) && number.fract() == 0.0 => Ok(*number),
            _ => Err(self.refuse("not-whole").with("min", min).with("max", max)),
        }
    }

    pub fn whole(self, min: usize, max: usize) -> Result<usize> {
        Ok(self.whole_within(min as f64, max as f64)? as usize)
    }

    /// A position in something of length `count`.
    pub fn index(self, count: usize) -> Result<usize> {
        Ok(self.whole_within(0.0, count as f64 - 1.0)? as usize)
    }

    /// A seed, or a count of steps or epochs.
    pub fn counter(self) -> Result<u64> {
        Ok(self.whole_within(0.0, LARGEST_WHOLE)? as u64)
    }

    pub fn number_or(self, default: f64) -> Result<f64> {
        self.given().map_or(Ok(default), Self::number)
    }

    pub fn flag(self) -> Result<bool> {
        match self.value {
            Value::Flag(flag) => Ok(*flag),
            _ => Err(self.refuse("not-flag")),
        }
    }

    pub fn flag_or(self, default: bool) -> Result<bool> {
        self.given().map_or(Ok(default), Self::flag)
    }

    pub fn text(self) -> Result<&'a str> {
        match self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.refuse("not-text")),
        }
    }

    /// The position of this field's text among `allowed`.
    pub fn choice(self, allowed: &[&str]) -> Result<usize> {
        let found = match self.value {
            Value::Text(text) => allowed.iter().position(|name| name == text),
            _ => None,
        };
        found.ok_or_else(|| self.refuse("not-choice").with("allowed", allowed))
    }

    /// The entries of a list of records, texts or lists.
    pub fn items(self) -> Result<Vec<Self>> {
        match self.value {
            Value::List(items) => Ok(items.iter().map(|item| Self::new(self.name, item)).collect()),
            Value::Numbers(numbers) if numbers.is_empty() => Ok(Vec::new()),
            _ => Err(self.refuse("not-list")),
        }
    }

    pub fn texts(self) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for item in self.items()? {
            texts.push(item.text()?.into());
        }
        Ok(texts)
    }

    /// A list of finite numbers.
    pub fn numbers(self) -> Result<&'a [f64]> {
        match self.value {
            Value::Numbers(numbers) if numbers.iter().all(|number| number.is_finite()) => Ok(numbers),
            Value::List(items) if items.is_empty() => Ok(&[]),
            _ => Err(self.refuse("not-numbers")),
        }
    }

    /// A list of exactly `count` finite numbers.
    pub fn exactly(self, count: usize) -> Result<&'a [f64]> {
        let numbers = self.numbers()?;
        self.check_length(numbers.len(), count)?;
        Ok(numbers)
    }

    pub fn wholes(self, min: usize, max: usize) -> Result<Vec<usize>> {
        let mut wholes = Vec::new();
        for &number in self.numbers()? {
            wholes.push(Value::Number(number).named(self.name).whole(min, max)?);
        }
        Ok(wholes)
    }

    /// Rows of finite numbers, all of one length.
    pub fn matrix(self) -> Result<Matrix> {
        let rows = self.items()?;
        let columns = rows.first().map_or(Ok(0), |row| row.numbers().map(<[f64]>::len))?;
        let mut matrix = Matrix::zeros(rows.len(), columns)?;
        for (index, row) in rows.iter().enumerate() {
            matrix.row_mut(index).copy_from_slice(row.exactly(columns)?);
        }
        Ok(matrix)
    }

    pub fn matrix_of(self, rows: usize, columns: usize) -> Result<Matrix> {
        let mut matrix = self.matrix()?;
        self.check_length(matrix.rows, rows)?;
        if rows > 0 {
            self.check_length(matrix.columns, columns)?;
        }
        matrix.columns = columns;
        Ok(matrix)
    }

    pub fn check_length(self, found: usize, expected: usize) -> Result<()> {
        if found == expected {
            return Ok(());
        }
        Err(Error::new("wrong-length")
            .with("field", self.name)
            .with("found", found)
            .with("expected", expected))
    }
}
