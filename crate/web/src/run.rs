//! The handle that the page's runner and `Simulation` drive.

use crate::convert::{Answer, from_js, to_js};
use neuroslate_engine::process::Limit;
use neuroslate_engine::run::Run;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RunHandle(Run);

/// `Infinity` saturates to no limit.
fn limit(steps: f64, epochs: f64) -> Limit {
    Limit { steps: steps as u64, epochs: epochs as u64 }
}

#[wasm_bindgen]
impl RunHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: JsValue, edits: JsValue) -> Answer<Self> {
        Ok(Self(Run::new(&from_js(plan)?, &from_js(edits)?)?))
    }

    /// Gives the new position.
    pub fn advance(&mut self, steps: f64, epochs: f64, inspectable: bool) -> Answer<JsValue> {
        self.0.advance(limit(steps, epochs), inspectable)?;
        Ok(to_js(&self.0.position()))
    }

    pub fn rewind(&mut self, steps: f64, epochs: f64) -> Answer<JsValue> {
        self.0.rewind(limit(steps, epochs))?;
        Ok(to_js(&self.0.position()))
    }

    pub fn edit(&mut self, name: &str, arguments: JsValue, replaces: bool) -> Answer<JsValue> {
        self.0.edit(name, from_js(arguments)?, replaces)?;
        Ok(to_js(&self.0.position()))
    }

    pub fn query(&mut self, name: &str, arguments: JsValue) -> Answer<JsValue> {
        Ok(to_js(&self.0.query(name, &from_js(arguments)?)?))
    }
}
