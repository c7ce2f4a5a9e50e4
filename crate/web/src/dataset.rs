//! The handle behind `Dataset`.

use crate::bulk;
use crate::convert::{Answer, from_js, matrix, to_js};
use js_sys::{Float64Array, JsString};
use neuroslate_engine::data::{Dataset, pipeline, split::split};
use neuroslate_engine::{catalogue, error::Error, value::Value};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct DatasetHandle(pub(crate) Rc<Dataset>);

#[wasm_bindgen]
impl DatasetHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        inputs: &Float64Array,
        input_count: usize,
        targets: Option<Float64Array>,
        target_count: usize,
        description: JsValue,
    ) -> Answer<Self> {
        let targets = targets.map(|targets| matrix(&targets, target_count)).transpose()?;
        let description = from_js(description)?;
        let data = Dataset::described(matrix(inputs, input_count)?, targets, description.named("options"))?;
        Ok(Self(Rc::new(data)))
    }

    pub fn build(recipes: JsValue) -> Answer<Self> {
        Ok(Self(pipeline::build(from_js(recipes)?.named("recipes"))?))
    }

    pub fn read(text: &JsString, options: JsValue) -> Answer<Self> {
        let text = bulk::text(text).ok_or_else(|| Error::new("out-of-memory"))?;
        let reader = catalogue::recipe(Value::from("table").named("make"))?;
        Ok(Self(Rc::new((reader.make)(&from_js(options)?.with("text", text), &Dataset::default())?)))
    }

    /// Another handle on the same rows, for a call that consumes one.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn summary(&self) -> JsValue {
        to_js(&self.0.summary())
    }

    pub fn inputs(&self) -> Float64Array {
        self.0.inputs.cells[..].into()
    }

    pub fn targets(&self) -> Answer<Float64Array> {
        Ok(self.0.targets()?.cells[..].into())
    }

    pub fn labels(&self) -> JsValue {
        to_js(&self.0.labels().into())
    }

    pub fn split(&self, options: JsValue) -> Answer<Vec<DatasetHandle>> {
        let halves = split(&self.0, from_js(options)?.named("options"))?;
        Ok(halves.map(|half| Self(Rc::new(half))).into())
    }
}
