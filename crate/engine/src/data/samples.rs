//! Rows as a model sees them: scaled, and with classes in the network's own order.

use super::{Columns, Scaling};
use crate::error::{Error, Result};
use crate::matrix::Matrix;
use std::sync::atomic::{AtomicU32, Ordering};

#[derive(Debug)]
pub struct Samples {
    /// Differs between any two sets, so a model can tell whether a packed copy is still good.
    pub id: u32,
    pub inputs: Matrix,
    /// Scaled numbers, one 0/1 column for each class, or no columns.
    pub targets: Matrix,
    /// Each row's class; empty for numbers.
    pub classes: Vec<usize>,
    /// Zero for numbers.
    pub class_count: usize,
    pub scaling: Scaling,
    /// The names of the inputs, targets and classes.
    pub columns: Columns,
}

impl Samples {
    pub fn new(inputs: Matrix, targets: Matrix, scaling: Scaling) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(1);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self {
            id,
            inputs,
            targets,
            classes: Vec::new(),
            class_count: 0,
            scaling,
            columns: Columns::default(),
        }
    }

    pub fn labelled(
        inputs: Matrix,
        classes: Vec<usize>,
        class_count: usize,
        scaling: Scaling,
    ) -> Result<Self> {
        let targets = one_hot(&classes, class_count)?;
        Ok(Self { classes, class_count, ..Self::new(inputs, targets, scaling) })
    }

    pub fn rows(&self) -> usize {
        self.inputs.rows
    }

    /// The mean squared error of scaled `outputs`, in the user's units.
    pub fn mean_squared_error(&self, outputs: &Matrix) -> f64 {
        let mut sum = 0.0;
        for (outputs, targets) in outputs.iter_rows().zip(self.targets.iter_rows()) {
            for (column, (output, target)) in outputs.iter().zip(targets).enumerate() {
                let error = (output - target) * self.scaling.targets.unit(column);
                sum += error * error;
            }
        }
        sum / self.targets.cells.len().max(1) as f64
    }

    /// The share of rows whose class is not the `predicted` one.
    pub fn error_rate(&self, predicted: &[usize]) -> f64 {
        predicted.iter().zip(&self.classes).filter(|(a, b)| a != b).count() as f64 / self.rows() as f64
    }

    /// Refuses targets that do not fit a model with this many outputs.
    pub fn check_outputs(&self, outputs: usize) -> Result<()> {
        if self.targets.columns == outputs {
            return Ok(());
        }
        Err(Error::new("wrong-target-count").with("found", self.targets.columns).with("expected", outputs))
    }
}

pub fn one_hot(classes: &[usize], class_count: usize) -> Result<Matrix> {
    let mut targets = Matrix::zeros(classes.len(), class_count)?;
    for (row, &class) in classes.iter().enumerate() {
        targets[(row, class)] = 1.0;
    }
    Ok(targets)
}
