//! Long lists of fractions as `{ "float32" | "float64": base64 }`, little-endian. As decimals they would take
//! two to four times the room, and most of the time of saving and loading.

use super::{Field, Value};
use crate::error::Result;
use base64::{Engine, prelude::BASE64_STANDARD};

/// Shorter lists stay as numbers that anyone can read.
const FEWEST: usize = 256;
const SINGLE: &str = "float32";
const DOUBLE: &str = "float64";

impl Value {
    pub fn pack(&mut self) {
        match self {
            Self::Numbers(numbers) if numbers.len() >= FEWEST && numbers.iter().any(|n| n.fract() != 0.0) => {
                let is_single = numbers.iter().all(|&number| f64::from(number as f32) == number);
                let mut bytes = vec![0; numbers.len() * if is_single { 4 } else { 8 }];
                if is_single {
                    let cells = bytes.as_chunks_mut().0.iter_mut().zip(numbers);
                    cells.for_each(|(cell, number)| *cell = (*number as f32).to_le_bytes());
                } else {
                    let cells = bytes.as_chunks_mut().0.iter_mut().zip(numbers);
                    cells.for_each(|(cell, number)| *cell = number.to_le_bytes());
                }
                let name = if is_single { SINGLE } else { DOUBLE };
                *self = Self::record().with(name, BASE64_STANDARD.encode(bytes));
            }
            Self::List(items) => items.iter_mut().for_each(Self::pack),
            Self::Record(entries) => entries.iter_mut().for_each(|(_, value)| value.pack()),
            _ => {}
        }
    }
}

impl Field<'_> {
    /// A copy with each packed list as numbers again.
    pub fn unpacked(self) -> Result<Value> {
        Ok(match self.value {
            Value::Record(entries) if entries.len() == 1 && [SINGLE, DOUBLE].contains(&&*entries[0].0) => {
                let text = self.get(&entries[0].0).text()?;
                let bytes = BASE64_STANDARD.decode(text).map_err(|_| self.refuse("not-numbers"))?;
                Value::Numbers(match (&*entries[0].0, bytes.as_chunks(), bytes.as_chunks()) {
                    (SINGLE, (cells, []), _) => cells.iter().map(|&c| f32::from_le_bytes(c).into()).collect(),
                    (DOUBLE, _, (cells, [])) => cells.iter().map(|&c| f64::from_le_bytes(c)).collect(),
                    _ => return Err(self.refuse("not-numbers")),
                })
            }
            Value::Record(entries) => {
                let mut copy = Vec::new();
                for (name, value) in entries {
                    copy.push((name.clone(), value.named(name).unpacked()?));
                }
                Value::Record(copy)
            }
            Value::List(_) => {
                let mut copy = Vec::new();
                for item in self.items()? {
                    copy.push(item.unpacked()?);
                }
                Value::List(copy)
            }
            other => other.clone(),
        })
    }
}
