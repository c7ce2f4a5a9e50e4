//! Values across the boundary.

use crate::bulk;
use neuroslate_engine::prelude::*;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use wasm_bindgen::JsValue;

/// Deeper than any option or saved network, and what stops an object that holds itself.
const MAX_DEPTH: u8 = 24;

pub struct Failure(Error);

pub type Answer<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        to_js(&failure.0.into())
    }
}

pub fn to_js(value: &Value) -> JsValue {
    Outgoing(value).serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

pub fn from_js(value: JsValue) -> Result<Value> {
    Incoming { depth: 0 }.read(value).ok_or_else(|| Error::new("not-plain"))
}

struct Outgoing<'a>(&'a Value);

impl Serialize for Outgoing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.0 {
            Value::Null => serializer.serialize_none(),
            Value::Flag(flag) => serializer.serialize_bool(*flag),
            // Adding zero turns −0 into 0, as JSON would.
            Value::Number(number) => serializer.serialize_f64(number + 0.0),
            Value::Text(text) => serializer.serialize_str(text),
            Value::Numbers(numbers) => {
                serde_wasm_bindgen::preserve::serialize(&bulk::list_of(numbers), serializer)
            }
            Value::Pixels(pixels) => {
                serde_wasm_bindgen::preserve::serialize(&js_sys::Float32Array::from(&pixels[..]), serializer)
            }
            Value::List(items) => serializer.collect_seq(items.iter().map(Outgoing)),
            Value::Record(entries) => {
                serializer.collect_map(entries.iter().map(|(name, value)| (name.as_ref(), Outgoing(value))))
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Incoming {
    depth: u8,
}

impl Incoming {
    fn read(self, value: JsValue) -> Option<Value> {
        if let Some(text) = bulk::as_long_text(&value) {
            return bulk::text(text).map(Value::Text);
        }
        match bulk::numbers(&value)? {
            none if none.is_empty() => {
                serde_wasm_bindgen::Deserializer::from(value).deserialize_any(self).ok()
            }
            numbers => Some(Value::Numbers(numbers)),
        }
    }

    fn inner<E: de::Error>(self) -> std::result::Result<Self, E> {
        if self.depth < MAX_DEPTH { Ok(Self { depth: self.depth + 1 }) } else { Err(E::custom("too deep")) }
    }
}

impl<'de> DeserializeSeed<'de> for Incoming {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> std::result::Result<Value, D::Error> {
        self.read(serde_wasm_bindgen::preserve::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom(""))
    }
}

impl<'de> Visitor<'de> for Incoming {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("plain data")
    }

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> std::result::Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> std::result::Result<Value, E> {
        Ok((number as f64).into())
    }

    fn visit_f64<E>(self, number: f64) -> std::result::Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Value, E> {
        Ok(text.into())
    }

    fn visit_string<E>(self, text: String) -> std::result::Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> std::result::Result<Value, A::Error> {
        let (inner, mut items) = (self.inner()?, Vec::new());
        while let Some(item) = sequence.next_element_seed(inner)? {
            items.try_reserve(1).map_err(|_| de::Error::custom("too long"))?;
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Value, A::Error> {
        let (inner, mut entries) = (self.inner()?, Vec::new());
        while let Some((Value::Text(name), value)) = map.next_entry_seed(inner, inner)? {
            entries.push((name.into(), value));
        }
        Ok(Value::Record(entries))
    }
}

/// Packed rows from JavaScript. Their size is checked before they are copied in.
pub fn matrix(cells: &js_sys::Float64Array, columns: usize) -> Result<Matrix> {
    let mut matrix = Matrix::zeros((cells.length() as usize).checked_div(columns).unwrap_or(0), columns)?;
    Value::Null.named("rows").check_length(cells.length() as usize, matrix.cells.len())?;
    cells.copy_to(&mut matrix.cells);
    Ok(matrix)
}
