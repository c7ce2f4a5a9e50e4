//! Errors are a code with named fields. The words are in the locale files, under `error.<code>`.

use crate::value::Value;

pub type Result<T> = std::result::Result<T, Error>;

/// Boxed, so that a `Result` stays one word wide on the path where nothing fails.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<(&'static str, Value)>);

impl Error {
    #[cold]
    #[inline(never)]
    pub fn new(code: &'static str) -> Self {
        Self(Box::new((code, Value::record())))
    }

    #[cold]
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.0.1.set(name, value.into());
        self
    }

    pub fn code(&self) -> &'static str {
        self.0.0
    }

    /// Refuses a `count` of `what` above `limit`. The locale files name `what` under `count.<what>`.
    pub fn check_limit(what: &'static str, count: usize, limit: usize) -> Result<()> {
        if count <= limit {
            return Ok(());
        }
        Err(Self::new("too-large").with("what", what).with("count", count).with("limit", limit))
    }
}

impl From<Error> for Value {
    fn from(error: Error) -> Self {
        let (code, fields) = *error.0;
        Value::record().with("code", code).with("fields", fields)
    }
}
