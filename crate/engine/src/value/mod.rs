//! The one shape in which options, snapshots and saved networks enter and leave the engine.
//! One dynamic type costs far less wasm than a serialiser for each model.

mod field;
mod packing;

pub use field::Field;

use crate::matrix::Matrix;
use std::borrow::Cow;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    /// A list of numbers only.
    Numbers(Vec<f64>),
    /// Bulk numbers for drawing. It leaves as a `Float32Array` and is never saved.
    Pixels(Vec<f32>),
    List(Vec<Value>),
    Record(Vec<(Cow<'static, str>, Value)>),
}

impl Value {
    pub const fn record() -> Self {
        Self::Record(Vec::new())
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.set(name, value.into());
        self
    }

    /// Adds or replaces an entry of a record.
    #[inline(never)]
    pub fn set(&mut self, name: &'static str, value: Value) {
        if let Self::Record(entries) = self {
            match entries.iter_mut().find(|(key, _)| key == name) {
                Some(entry) => entry.1 = value,
                None => entries.push((Cow::Borrowed(name), value)),
            }
        }
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        let mut list = Vec::new();
        for item in items {
            list.push(item.into());
        }
        Self::List(list)
    }

    pub fn pixels(numbers: &[f64]) -> Self {
        Self::Pixels(numbers.iter().map(|&number| number as f32).collect())
    }

    /// This value, to be read with errors that call it `name`.
    pub fn named<'a>(&'a self, name: &'a str) -> Field<'a> {
        Field::new(name, self)
    }

    /// An entry of a record; an absent one reads as null.
    pub fn get<'a>(&'a self, name: &'a str) -> Field<'a> {
        self.named(name).get(name)
    }
}

macro_rules! convert {
    ($($source:ty => |$name:ident| $body:expr;)*) => {
        $(impl From<$source> for Value {
            fn from($name: $source) -> Self {
                $body
            }
        })*
    };
}

convert! {
    bool => |flag| Self::Flag(flag);
    f64 => |number| Self::Number(number);
    usize => |count| Self::Number(count as f64);
    u64 => |count| Self::Number(count as f64);
    &str => |text| Self::Text(text.into());
    String => |text| Self::Text(text);
    Vec<f64> => |numbers| Self::Numbers(numbers);
    &[f64] => |numbers| Self::Numbers(numbers.to_vec());
    &[usize] => |counts| Self::Numbers(counts.iter().map(|&count| count as f64).collect());
    &[&str] => |texts| Self::list(texts.iter().copied());
    &[String] => |texts| Self::list(texts.iter().map(String::as_str));
    Vec<Value> => |items| Self::List(items);
    &Matrix => |matrix| Self::list(matrix.iter_rows());
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, Into::into)
    }
}
