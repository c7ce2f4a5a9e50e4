//! Predictions and scores, in the user's units.

use super::schema::check_input_count;
use super::{Network, scores};
use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::matrix::Matrix;
use crate::value::Value;
use std::rc::Rc;

impl Network {
    fn scaled_inputs(&self, mut rows: Matrix) -> Result<Matrix> {
        let expected = self.model.input_count().ok_or_else(|| Error::new("untrained"))?;
        if rows.rows == 0 {
            rows.columns = expected;
        }
        check_input_count(rows.columns, expected)?;
        rows.check_finite("rows")?;
        if let Some(schema) = self.schema() {
            schema.scaling.inputs.apply(&mut rows.cells);
        }
        check_overflow(&rows)?;
        Ok(rows)
    }

    fn unscaled(&self, mut outputs: Matrix) -> Result<Matrix> {
        if let Some(schema) = self.schema() {
            schema.scaling.targets.undo(&mut outputs.cells);
        }
        check_overflow(&outputs)?;
        Ok(outputs)
    }

    pub fn predict(&mut self, rows: Matrix) -> Result<Matrix> {
        let inputs = self.scaled_inputs(rows)?;
        let outputs = if inputs.rows == 0 { Matrix::default() } else { self.model.predict(&inputs)? };
        self.unscaled(outputs)
    }

    /// Each row's position in the network's classes.
    pub fn classify(&mut self, rows: Matrix) -> Result<Vec<usize>> {
        let inputs = self.scaled_inputs(rows)?;
        if inputs.rows == 0 { Ok(Vec::new()) } else { self.classify_scaled(&inputs) }
    }

    fn classify_scaled(&mut self, inputs: &Matrix) -> Result<Vec<usize>> {
        let count = self.schema().map_or(0, |schema| schema.columns.classes.len());
        let classes = if count > 0 { self.model.classify(inputs)? } else { vec![0] };
        if classes.iter().any(|&class| class >= count) {
            return Err(Error::new("no-classes"));
        }
        Ok(classes)
    }

    /// The outputs of every layer; the last are in the user's units.
    pub fn layer_outputs(&mut self, rows: Matrix) -> Result<Vec<Matrix>> {
        let inputs = self.scaled_inputs(rows)?;
        let mut layers = self.model.layer_outputs(&inputs)?;
        if let Some((last, schema)) = layers.last_mut().zip(self.schema()) {
            schema.scaling.targets.undo(&mut last.cells);
        }
        Ok(layers)
    }

    pub fn evaluate(&mut self, data: &Rc<Dataset>) -> Result<Value> {
        if self.schema.is_none() {
            // Given weights can be scored as they stand; anything else has yet to learn its scaling.
            if !self.weights_given && self.settings.text("scaling") != "none"
                || self.model.input_count().is_none()
            {
                return Err(Error::new("untrained"));
            }
            return self.prepared_copy(data, &Value::Null)?.evaluate(data);
        }
        let samples = self.samples(data)?;
        if let Some(scores) = self.model.evaluate(&samples)? {
            return Ok(scores);
        }
        if samples.class_count > 0 {
            let predicted = self.classify_scaled(&samples.inputs)?;
            return scores::of_classes(&samples.classes, &predicted, samples.class_count);
        }
        let outputs = self.model.predict(&samples.inputs)?;
        samples.check_outputs(outputs.columns)?;
        let mut targets = samples.targets.try_clone()?;
        samples.scaling.targets.undo(&mut targets.cells);
        Ok(scores::of_numbers(&targets, &self.unscaled(outputs)?))
    }
}

fn check_overflow(rows: &Matrix) -> Result<()> {
    match rows.cells.iter().position(|cell| !cell.is_finite()) {
        Some(place) => Err(Error::new("overflow").with("row", place / rows.columns + 1)),
        None => Ok(()),
    }
}
